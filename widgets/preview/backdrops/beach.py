"""A sunny beach under palms."""

import math

from .canvas import Canvas, curve, downwards, ramp, tint


def paint(canvas: Canvas) -> None:
    width, height = canvas.width, canvas.height
    canvas.band(0, 300, tint("#1fa4ff", 0.75), tint("#45b8ff", 0.26), tint("#45b8ff", 0))
    sun = width - 128, 172
    canvas.rays(*sun, 520, 0.34)
    canvas.glow(*sun, 150, "#fff7c2", 0.95)
    canvas.disc(*sun, 44, tint("#fffbe0", 0.6))
    canvas.disc(*sun, 36, downwards(136, 208, "#fff59a", "#ffc93c"))
    for x, y, scale in ((width - 62, 226, 0.85), (96, 250, 1.0), (0.42 * width, 186, 0.45)):
        canvas.cloud(x, y, scale, "#ffffff", "#e0f1ff")
    for x, y, scale in ((0.5 * width, 226, 1), (0.5 * width + 34, 208, 0.7)):
        with canvas.at(x, y, scale, -8):
            canvas.stroke(curve((-13, 0), (-6, -8, 0, 1), (6, -8, 13, 0)), "#5d8fc0", 2)
    _sea(canvas, 0.56 * height - 10, height - 205)
    for side in canvas.both_sides():
        for turn, length, colour in (
            (78, 190, "#13894f"),
            (-2, 190, "#13894f"),
            (50, 205, "#2db45c"),
            (22, 170, "#5fd068"),
        ):
            _frond(canvas, turn + 4 * side, length * (1 - 0.14 * side), colour)
        for x, y in ((12, 26), (34, 8)):
            canvas.disc(x, y, 16, ramp((x - 10, y + 14), (x + 8, y - 12), "#5e3a1e", "#a5703c"))
    for x, y in canvas.scattered(130, height - 140, height):
        canvas.disc(x, y, canvas.roll(0.7, 1.7), tint("#c48d4a", 0.35))
    _starfish(canvas, 26, height - 140)
    _shell(canvas, width - 24, height - 22)
    _shell(canvas, 0.28 * width, height - 12)


def _sea(canvas: Canvas, horizon: float, shore: float) -> None:
    width = canvas.width
    for x, scale in ((30, 1.5), (0.4 * width, 0.8), (width - 60, 1.2)):
        canvas.cloud(x, horizon + 2, scale, tint("white", 0.75), tint("white", 0.15))
    canvas.fill(
        curve((-20, horizon), (30, horizon - 46, 80, horizon - 16), (120, horizon - 24, 160, horizon)), "#b2dcea"
    )
    with canvas.at(width - 110, horizon + 1):
        canvas.fill(curve((0, -42), (16, -26, 19, -8), (0, -8)), "#ffffff")
        canvas.fill(curve((-3, -34), (-3, -8), (-17, -8)), "#ffc2b8")
        canvas.fill(curve((-20, -5), (22, -5), (15, 2), (-14, 2)), "#8fb4d6")
    canvas.band(horizon, shore + 40, "#a6daf6", "#bdebf6", "#cdf4f2")
    for x, y in canvas.scattered(34, horizon + 10, shore - 10):
        reach = 6 + 18 * (y - horizon) / (shore - horizon)
        canvas.stroke(curve((x - reach, y), (x, y + 3, x + reach, y)), tint("white", 0.6), 1.8)
    canvas.hill(shore - 22, 6, 230, 2, tint("white", 0.5), tint("white", 0.5))
    canvas.hill(shore - 17, 7, 230, 2.2, "#c2f0f0", "#c2f0f0")
    canvas.hill(shore + 6, 9, 300, 0.4, "#ffffff", "#ffffff")
    canvas.hill(shore + 19, 10, 300, 0.7, "#ecd0a8", "#ecd0a8")
    canvas.hill(shore + 42, 9, 380, 1.2, "#fbe2b4", "#f6c987")
    canvas.hill(canvas.height - 52, 9, 600, 4, tint("#ffe9bd", 0.6), tint("#ffe9bd", 0))


def _frond(canvas: Canvas, turn: float, length: float, colour: str) -> None:
    stem = curve((0, 0), (0.55 * length, -0.14 * length, length, 0.12 * length))
    with canvas.at(-8, -6, 1, turn):
        for step in range(3, 20):
            share = step / 19
            place, along = stem.pointAtPercent(share), -stem.angleAtPercent(share)
            for side in (-1, 1):
                size = length * (0.1 + 0.17 * math.sin(math.pi * share**0.8))
                canvas.leaf(place.x(), place.y(), size, along + side * (62 - 42 * share), colour, 0.22)
        canvas.stroke(stem, "#0f7040", 2)


def _starfish(canvas: Canvas, x: float, y: float) -> None:
    points = [
        (radius * math.sin(n * math.pi / 5), -radius * math.cos(n * math.pi / 5))
        for n, radius in enumerate((19, 7) * 5)
    ]
    body = curve(points[-1], *points)
    for drop, colour in ((3, "#d9a765"), (0, "#ff7a59")):
        with canvas.at(x, y + drop, 1, 18):
            canvas.fill(body, colour)
            canvas.stroke(body, colour, 6)
            for across, down in points[::2]:
                for share in (0.35, 0.7):
                    canvas.disc(share * across, share * down, 1.4, "#ffd9c2")


def _shell(canvas: Canvas, x: float, y: float) -> None:
    canvas.disc(x, y + 3, 15, tint("#c48d4a", 0.35), 0.35)
    for rib in (-3, 3, -2, 2, -1, 1, 0):
        with canvas.at(x, y + 3, 1, 19 * rib - 12):
            canvas.disc(0, -11, 4.6, "#ffb3bd" if rib % 2 else "#fff0ee", 2.5)
