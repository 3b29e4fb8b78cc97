"""A sweet shop: an awning, bunting, striped paper and an iced counter."""

import math

from PySide6.QtGui import QColor

from .canvas import Canvas, curve, downwards, ramp, tint

_SWEETS = "#ff5c9d", "#ffc83d", "#4fd6c2", "#9d7bff", "#5ab8ff"


def paint(canvas: Canvas) -> None:
    height = canvas.height
    for x in canvas.across(72):
        canvas.box(x - 18, 0, 36, height, tint("white", 0.36))
        for row in range(math.ceil(height / 54)):
            canvas.disc(x + 36, 54 * row, 2.6, tint("white", 0.8))
    _bunting(canvas)
    _awning(canvas)
    counter = height - 132
    for side in canvas.both_sides():
        _lollipop(canvas, 8, counter - 34, 33, -8, _SWEETS[3 * side])
        _lollipop(canvas, 52, counter - 6, 20, 16, _SWEETS[2 - side])
    _counter(canvas, counter)


def _awning(canvas: Canvas) -> None:
    middle, fold, hem, half = canvas.width / 2, 84, 108, 30
    canvas.band(hem, hem + 80, tint("#b0407a", 0.26), tint("#b0407a", 0))
    for x in canvas.across(2 * half):
        colour = QColor("#fff6fa" if round((x - middle) / (2 * half)) % 2 else "#ff6aa6")
        left, right = x - half - 0.3, x + half + 0.3
        roof = curve(
            (left, fold), (middle + 0.86 * (left - middle), 0), (middle + 0.86 * (right - middle), 0), (right, fold)
        )
        canvas.fill(roof, downwards(0, fold, colour.darker(116), colour))
        flap = curve((left, fold), (left, hem), (left, hem + 38, right, hem + 38, right, hem), (right, fold))
        canvas.fill(flap, downwards(fold, hem + 30, colour.darker(110), colour, colour))
    for _ in canvas.both_sides():
        canvas.fill(curve((0, 0), (0.14 * middle - 30, 0), (-30, fold)), "#e85a96")
    canvas.band(fold - 2, fold + 2, tint("white", 0.55), tint("white", 0))


def _bunting(canvas: Canvas) -> None:
    for side in canvas.both_sides():
        string = curve((-10, 214), (150, 226, 250, 110))
        canvas.stroke(string, "#d98ab0", 2)
        for flag in range(6):
            share = 0.1 + 0.135 * flag
            place, colour = string.pointAtPercent(share), QColor(_SWEETS[(flag + 2 * side) % 5])
            with canvas.at(place.x(), place.y(), 1, -string.angleAtPercent(share)):
                canvas.fill(curve((-16, 3), (18, 3), (2, 39)), tint("#b0407a", 0.14))
                canvas.fill(curve((-17, -1), (17, -1), (0, 34)), downwards(0, 34, colour.lighter(118), colour))
                canvas.disc(0, 10, 3.4, tint("white", 0.85))


def _lollipop(canvas: Canvas, x: float, y: float, radius: float, turn: float, colour: str) -> None:
    with canvas.at(x, y, radius, turn):
        canvas.box(-0.09, 0, 0.18, 3, ramp((-0.09, 0), (0.09, 0), "#ffffff", "#e2c3d4"))
        canvas.disc(0, 0, 1, colour)
        swirl = [(step / 104 * math.cos(step / 6), step / 104 * math.sin(step / 6)) for step in range(92)]
        canvas.stroke(curve(*swirl), "#fff8fb", 0.15)
        canvas.disc(
            0, 0, 1, ramp((-0.6, -0.8), (0.6, 0.8), tint("white", 0.4), tint("white", 0), tint("#70204a", 0.25))
        )


def _counter(canvas: Canvas, top: float) -> None:
    height = canvas.height
    canvas.band(top + 10, height, "#eeb877", "#dc9a55")
    for x in canvas.across(34):
        for lean in (-130, 130):
            for shift in (-4, 0, 4):  # so that the waffle reaches the corners
                start = x + 34 * shift
                if shift == 0 or not -34 <= start <= canvas.width + 34:
                    canvas.stroke(curve((start, top + 10), (start + lean, top + 140)), "#d6934e", 3)
    edge = [(x, top + 34 + 20 * max(math.sin(x / 13) * math.sin(x / 47 + 1), -0.15)) for x in canvas.across(2)]
    icing = curve((edge[0][0], top + 4), *edge, (edge[-1][0], top + 4))
    for drop, fill in ((4, tint("#8a4a1e", 0.3)), (0, downwards(top, top + 50, "#ffc2dc", "#ff8fbe"))):
        canvas.fill(icing.translated(0, drop), fill)
    canvas.band(top, top + 9, "#fff0f6", "#ffbcd8")
    for number, (x, y) in enumerate(canvas.scattered(46, top + 11, top + 25)):
        with canvas.at(x, y, 1, canvas.roll(0, 180)):
            canvas.box(-4, -1.4, 8, 2.8, ("#ffffff", *_SWEETS[1:])[number % 5], 1.4)
