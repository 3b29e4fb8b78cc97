"""A vaulted stone cellar, lit by lanterns and candles."""

import math

from PySide6.QtGui import QColor

from .canvas import Canvas, blend, curve, downwards, ramp, tint

_STONE = 92, 46


def paint(canvas: Canvas) -> None:
    width, height = canvas.width, canvas.height
    floor = height - 128
    _wall(canvas, floor)
    _arch(canvas)
    _floor(canvas, floor)
    for side in canvas.both_sides():
        canvas.box(0, 0, 110, height, ramp((0, 0), (110, 0), tint("#05030c", 0.5), tint("#05030c", 0)))
        _lantern(canvas, 58 + 6 * side, 186 - 26 * side)
        for x, tall in ((14, 52), (36, 30)):
            _candle(canvas, x, floor + 14 + 0.2 * x, tall - 8 * side)
    _cobweb(canvas)
    canvas.glow(width / 2, height + 40, 300, "#3ddc97", 0.24)
    for x, y in canvas.scattered(26, 100, height):
        canvas.glow(x, y, canvas.roll(3, 7), "#ffcf7a", canvas.roll(0.15, 0.5))


def _wall(canvas: Canvas, floor: float) -> None:
    wide, high = _STONE
    canvas.band(0, floor, tint("black", 0.3), tint("black", 0.3))
    for course in range(math.ceil(floor / high)):
        y = floor - (course + 1) * high
        for middle in canvas.across(wide):
            x, light = middle + course % 2 * wide / 2, canvas.roll(0.05, 0.13)
            face = downwards(y, y + high, tint("#b7a6e8", light + 0.03), tint("#b7a6e8", light - 0.02))
            canvas.box(x + 2, y + 2, wide - 4, high - 4, face, 7)
            canvas.box(x + 8, y + 3, wide - 16, 1.6, tint("#e6dcff", 0.08), 1)
            if light < 0.065:
                canvas.stroke(curve((x + 60, y + 3), (x + 53, y + 15), (x + 59, y + 22)), tint("black", 0.3), 1.3)


def _arch(canvas: Canvas) -> None:
    middle, spring = canvas.width / 2, 300
    across, up, stones = middle + 44, 290, 2 * round(canvas.width / 160) + 9

    def place(turn: float, out: float) -> tuple[float, float]:
        return middle - (across + out) * math.cos(turn), spring - (up + out) * math.sin(turn)

    inner = [place(math.pi * step / 60, 0) for step in range(61)]
    canvas.stroke(curve(*inner), tint("black", 0.25), 70)
    canvas.fill(curve((-50, -10), *inner, (canvas.width + 50, -10)), blend(canvas.top, "#05030c", 0.55))
    for stone in range(stones):
        start, end = (math.pi * (stone + share) / stones for share in (0.07, 0.93))
        block = curve(place(start, -16), place(end, -16), place(end, 28), place(start, 28), place(start, -16))
        colour = blend(canvas.top, "#9b8cc8", canvas.roll(0.22, 0.36))
        canvas.stroke(block.translated(0, 3), colour.darker(190), 6)
        canvas.fill(block, colour)
        canvas.stroke(block, colour, 5)


def _floor(canvas: Canvas, floor: float) -> None:
    height, middle = canvas.height, canvas.width / 2
    canvas.band(floor - 50, floor, tint("black", 0), tint("black", 0.4))
    canvas.band(floor, height, "#3a2220", "#4d2d20", "#24130f")
    for x in canvas.across(52):
        canvas.stroke(curve((x, floor), (middle + 1.7 * (x - middle), height)), tint("black", 0.35), 2)
    canvas.band(floor - 8, floor + 2, "#5a3a2c", "#24130f")


def _lantern(canvas: Canvas, x: float, y: float) -> None:
    iron = "#17101f"
    canvas.glow(x, y, 270, "#ff9433", 0.42)
    for link in range(math.ceil((y - 40) / 11)):
        canvas.box(x - 1.5 - 1.5 * (link % 2), y - 54 - 11 * link, 3 + 3 * (link % 2), 13, iron, 3)
    with canvas.at(x, y):
        pane = curve((-20, -22), (20, -22), (15, 25), (-15, 25), (-20, -22))
        canvas.fill(pane, downwards(-22, 25, "#ff9d2e", "#ffd978"))
        canvas.glow(0, 6, 30, "#fffbe0", 1)
        _flame(canvas, 0, 18, 1.3)
        canvas.stroke(pane, iron, 4)
        for side in (-1, 1):
            canvas.stroke(curve((9 * side, -22), (7 * side, 25)), iron, 1.8)
        canvas.fill(curve((-27, -20), (-9, -30, -5, -43), (5, -43), (9, -30, 27, -20)), iron)
        canvas.box(-19, 24, 38, 7, iron, 3)
        canvas.disc(0, 34, 4, iron)
    canvas.glow(x, y, 70, "#ffc266", 0.3)


def _candle(canvas: Canvas, x: float, foot: float, tall: float) -> None:
    top = foot - tall
    canvas.glow(x, top - 8, 80, "#ffa640", 0.35)
    canvas.disc(x, foot, 13, "#cdb48c", 0.3)
    canvas.box(x - 8, top, 16, tall, downwards(top, foot, "#fff0c4", "#c9a877"), 3)
    for across, drip in ((-8.5, 15), (-3, 9), (3, 19)):
        canvas.box(x + across, top, 5, drip, "#fff8dc", 2.5)
    _flame(canvas, x, top - 1, 1)


def _flame(canvas: Canvas, x: float, y: float, scale: float) -> None:
    for size, colour in ((1, "#ffab2e"), (0.6, "#fffbe6")):
        with canvas.at(x, y, scale * size):
            canvas.fill(curve((0, 0), (-9, -2, -4, -12, 1, -20), (3, -12, 9, -2, 0, 0)), colour)


def _cobweb(canvas: Canvas) -> None:
    silk, turns = QColor(230, 222, 255, 70), [math.radians(degrees) for degrees in (0, 22, 45, 68, 90)]
    for turn in turns:
        canvas.stroke(curve((0, 0), (128 * math.cos(turn), 128 * math.sin(turn))), silk, 1)
    for out in (34, 60, 86, 112):
        sags = [
            (
                0.84 * out * math.cos(turn - 0.2),
                0.84 * out * math.sin(turn - 0.2),
                out * math.cos(turn),
                out * math.sin(turn),
            )
            for turn in turns[1:]
        ]
        canvas.stroke(curve((out, 0), *sags), silk, 1)
