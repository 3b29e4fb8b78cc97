"""A night sky over mountains and pines."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from .canvas import Canvas, Colour, blend, curve, downwards, ramp, tint


def paint(canvas: Canvas) -> None:
    width, height = canvas.width, canvas.height
    canvas.glow(0.05 * width, 150, 380, "#c23fe0", 0.34)
    canvas.glow(width, 120, 400, "#2f8cff", 0.36)
    canvas.band(height - 620, height - 130, tint("#2f7bff", 0), tint("#2f7bff", 0.12), tint("#38b6ff", 0.36))
    _aurora(canvas)
    for x, y in canvas.scattered(190, 0, 1):
        down = y**1.7 * (height - 220)
        canvas.disc(x, down, canvas.roll(0.5, 1.5), tint("#eef0ff", canvas.roll(0.25, 0.95) * (1 - 0.6 * y)))
    for side in canvas.both_sides():
        for x, y, radius in ((46, 52, 9), (112, 150, 6), (26, 262, 7), (196, 214, 5)):
            canvas.twinkle(x + 22 * side, y + (46 - 0.12 * x) * side * (1 if x > 50 else -0.5), radius, "#fff3c9")
    canvas.stroke(curve((196, 150), (70, 222)), ramp((196, 150), (70, 222), tint("#9fd8ff", 0), "#ffffff"), 2.2)
    canvas.twinkle(70, 222, 7, "#ffffff")
    _moon(canvas, width - 84, 176)
    mist = blend(canvas.top, "#c9b8ff", 0.5)
    for x, y, scale in ((width - 14, 250, 0.9), (width - 160, 226, 0.5), (18, 132, 0.8)):
        canvas.cloud(x, y, scale, tint(mist, 0.95), tint(mist, 0.1))
    _mountains(canvas, height - 150, 230, 210, blend(canvas.bottom, "#3f63d8", 0.36))
    _mountains(canvas, height - 96, 160, 120, blend(canvas.bottom, "#2f46b8", 0.34))
    near = blend(canvas.bottom, "#040318", 0.45)
    canvas.hill(height - 96, 9, 520, 1.6, blend(canvas.bottom, "#1f3596", 0.4), near)
    for side in canvas.both_sides():
        for x, tall in ((0, 270), (38, 196), (76, 130), (108, 80)):
            _pine(canvas, x + 5 * side, height - 70, tall * (1 - 0.1 * side), near)
    canvas.hill(height - 66, 7, 400, 4.2, near, near)
    for x, y in canvas.scattered(14, height - 300, height - 90):
        canvas.glow(x, y, 9, "#ffe27a", 0.5)
        canvas.disc(x, y, 1.3, "#fff6c4")


def _aurora(canvas: Canvas) -> None:
    """Upright streaks of light that hang along a wave."""
    for x in canvas.across(3):
        y, strength = canvas.crest(x, 215, 34, 640, 2.6), 0.11 + 0.035 * math.sin(x / 23) + 0.016 * math.sin(x / 7)
        top = y - 150 - 26 * math.sin(x / 41)
        colours = tint("#7a6bff", 0), tint("#5a8cff", 0.3 * strength), tint("#35c8ff", 0.6 * strength)
        canvas.box(
            x - 4.5,
            top,
            9,
            y + 34 - top,
            downwards(top, y + 34, *colours, tint("#3dffd0", strength), tint("#3dffd0", 0)),
        )


def _moon(canvas: Canvas, x: float, y: float) -> None:
    canvas.glow(x, y, 150, "#ffe9b0", 0.36)
    whole, bite = QPainterPath(), QPainterPath()
    whole.addEllipse(QPointF(), 420, 420)  # large, since subtracting turns curves into short lines
    bite.addEllipse(QPointF(-190, -130), 370, 370)
    with canvas.at(x, y, 0.1):
        canvas.disc(0, 0, 420, tint("#fff3c9", 0.07))
        canvas.fill(whole.subtracted(bite), ramp((300, -300), (-100, 420), "#fffbe6", "#ffd873"))
        for across, down, radius in ((290, 40, 50), (160, 260, 38), (270, 190, 22)):
            canvas.disc(across, down, radius, tint("#e0a83c", 0.35))


def _mountains(canvas: Canvas, foot: float, pitch: float, tall: float, colour: Colour) -> None:
    """The moon lights their right sides."""
    for middle in canvas.across(pitch):
        x, peak, half = middle + canvas.roll(-30, 30), foot - tall * canvas.roll(0.65, 1.1), 0.95 * pitch
        shade = downwards(peak, foot + 30, colour, blend(colour, canvas.bottom, 0.55))
        canvas.fill(
            curve((x - half, foot + 40), (x - 0.4 * half, (peak + foot) / 2), (x, peak), (x + half, foot + 40)), shade
        )
        lit = curve((x, peak), (x + half, foot + 40), (x + 26, foot + 40), (x - 4, peak + 58), (x + 12, peak + 34))
        canvas.fill(lit, downwards(peak, foot, tint("#c8dcff", 0.26), tint("#c8dcff", 0)))


def _pine(canvas: Canvas, x: float, foot: float, tall: float, colour: Colour) -> None:
    with canvas.at(x, foot, tall):
        for tier in range(5):
            top, half = -1 + 0.17 * tier, 0.09 + 0.042 * tier
            low = top + 0.3
            sides = (0.3 * half, low - 0.09, half, low), (0, low + 0.03, -half, low), (-0.3 * half, low - 0.09, 0, top)
            canvas.fill(curve((0, top), *sides), colour)
        canvas.box(-0.025, -0.1, 0.05, 0.25, colour)
