"""A garden in the morning: blossom overhead, hills, a fence and flowers."""

import math

from .canvas import Canvas, curve, downwards, ramp, tint

_LEAVES = "#2f9e4f", "#4dbb58", "#7fd45e"


def paint(canvas: Canvas) -> None:
    width, height = canvas.width, canvas.height
    canvas.band(0, 280, tint("#62c8e8", 0.5), tint("#62c8e8", 0))
    canvas.rays(0.2 * width, -40, 760, 0.5)
    for x, y, scale in ((0.68 * width, 236, 0.8), (0.2 * width, 0.55 * height, 0.7), (width - 20, 0.52 * height, 1.0)):
        canvas.cloud(x, y, scale, tint("white", 0.9), tint("white", 0.35))
    far = 0.63 * height
    canvas.hill(far, 24, 700, 0.6, "#c9e6e2", "#dcf0ea")
    for x in canvas.across(118):
        x += canvas.roll(-34, 34)
        y, size = canvas.crest(x, far + 86, 26, 620, 3.4), canvas.roll(15, 25)
        canvas.box(x - 2, y - size, 4, size + 6, "#b4cfc2")
        canvas.disc(x, y - 1.5 * size, size, downwards(y - 2.6 * size, y, "#c6e6cf", "#aed6c4"), 1.15)
    canvas.hill(far + 86, 26, 620, 3.4, "#c8e8d0", "#d6eed4")
    _fence(canvas, height - 178)
    canvas.hill(height - 122, 6, 420, 1, "#8fd662", "#3c9f49")
    for x in canvas.across(7):
        y = canvas.crest(x, height - 116, 6, 420, 1)
        canvas.leaf(x, y, canvas.roll(14, 26), canvas.roll(-115, -65), "#8fd662", 0.24)
    for side in canvas.both_sides():
        _branch(canvas, side)
        for leaf in range(9):
            canvas.leaf(-4, height + 4, canvas.roll(52, 84), -92 + 11 * leaf, _LEAVES[leaf % 2])
        for x, up, colour in ((12, 150, "#ff7aa8"), (38, 122, "#ffffff"), (14, 84, "#ffd84a")):
            canvas.stroke(curve((x, height - up), (x + 6, height - up + 24, x, height - up + 46)), _LEAVES[0], 2.5)
            _flower(canvas, x, height - up + 8 * side, 13, colour)
    for x, y in canvas.scattered(16, height - 26, height - 4):
        _flower(canvas, x, y, canvas.roll(4, 6.5), "#ffffff")
    _butterfly(canvas, 0.3 * width, 206, -22, "#ff9d3c")
    _butterfly(canvas, width - 96, 252, 26, "#9d7bff")


def _fence(canvas: Canvas, top: float) -> None:
    canvas.band(top + 22, top + 32, "#f4f7f2", "#cfdcd6")
    for x in canvas.across(34):
        picket = curve((x - 11, top + 80), (x - 11, top + 12), (x, top), (x + 11, top + 12), (x + 11, top + 80))
        canvas.fill(picket.translated(2, 1), tint("#5c9a80", 0.25))
        canvas.fill(picket, ramp((x - 11, 0), (x + 11, 0), "#ffffff", "#edf3f2"))


def _branch(canvas: Canvas, side: int) -> None:
    twigs = (
        curve((-10, 6), (80, 40, 200, 4)),
        curve((-10, 40), (30, 120, 118 - 20 * side, 146)),
        curve((-6, 90), (26, 170, 18, 236 - 30 * side)),
    )
    for twig in twigs:
        canvas.stroke(twig, "#7a5236", 4.5)
        for step in range(13):
            share = step / 12
            place, turn = twig.pointAtPercent(share), (48 if step % 2 else -48) - twig.angleAtPercent(share)
            canvas.leaf(place.x(), place.y(), canvas.roll(30, 46), turn + canvas.roll(-14, 14), _LEAVES[step % 3], 0.5)
    for twig in twigs:
        for share in (0.22, 0.48, 0.7, 0.95):
            place = twig.pointAtPercent(share)
            x, y = place.x() + canvas.roll(-8, 8), place.y() + canvas.roll(-8, 8)
            _flower(canvas, x, y, canvas.roll(10, 16), "#ffb0cf" if canvas.roll(0, 1) < 0.65 else "#fff2f7")


def _flower(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    with canvas.at(x, y, radius, canvas.roll(0, 72)):
        for shift, fill in ((0.1, tint("#1e5a34", 0.16)), (0, colour)):
            for petal in range(5):
                turn = petal * math.tau / 5
                canvas.disc(0.58 * math.cos(turn), 0.58 * math.sin(turn) + shift, 0.44, fill)
        canvas.glow(0, 0, 0.8, "#f0508c", 0.5)
        canvas.disc(0, 0, 0.24, "#ffc21f")


def _butterfly(canvas: Canvas, x: float, y: float, turn: float, colour: str) -> None:
    with canvas.at(x, y, 1, turn):
        for side in (-1, 1):
            upper, lower = (8 * side, -22, 28 * side, -12, 12 * side, 1), (21 * side, 12, 5 * side, 18, 0, 2)
            canvas.fill(curve((0, 0), upper, lower), colour)
            canvas.disc(11 * side, -7, 2.8, tint("white", 0.85))
            canvas.stroke(curve((0, -6), (side, -12, 4 * side, -15)), "#4a3550", 0.9)
        canvas.box(-1.5, -7, 3, 16, "#4a3550", 1.5)
