"""The themes, as a row of pictures."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPainterPath, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from ...core.colour.palette import DEFAULT_PALETTE
from ...core.pack.style import BACKDROP, full_style
from ...core.pack.themes import THEMES
from ...core.preview.shapes import USUAL_SHAPE, shaped
from ..common.parts import row
from .backdrops.canvas import Canvas, curve, tint
from .backdrops.catalogue import SCENERIES

_SIZE = QSize(48, 80)
_SHARPER = 3  # pixels to a point of a picture
_AREA = 540, 900


class ThemePicker(QWidget):
    def __init__(self, actions: Sequence[QAction]) -> None:
        """There is an action for each theme, in their order."""
        super().__init__()
        self.buttons = [QToolButton() for _ in THEMES]
        for number, (button, action) in enumerate(zip(self.buttons, actions, strict=True)):
            action.setIcon(_picture(number))
            action.setIconVisibleInMenu(False)  # where it would hide the tick
            button.setDefaultAction(action)
            button.setIconSize(_SIZE)
            button.setProperty("compact", True)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setMinimumWidth(_SIZE.width() + 4)
        self.setLayout(row(*self.buttons, spacing=2, margins=(8, 4)))


@cache
def _picture(number: int) -> QIcon:
    values = THEMES[number].values
    style, picture = full_style([BACKDROP], values), QPixmap(_SIZE * _SHARPER)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.scale(picture.width() / _AREA[0], picture.height() / _AREA[1])
        frame = QPainterPath()
        frame.addRoundedRect(QRectF(0, 0, *_AREA), 50, 50)
        painter.setClipPath(frame)
        canvas = Canvas(painter, _AREA, style["backdropTop"], style["backdropBottom"])
        canvas.band(0, _AREA[1], canvas.top, canvas.bottom)
        SCENERIES[style["backdropScene"]](canvas)
        canvas.box(40, 676, 460, 34, values.get("shelfColor", style["accentColor"]), 14)
        for place in range(3):
            _vessel(canvas, values.get("vessel", USUAL_SHAPE), place)
            canvas.box(90 + 130 * place, 770, 100, 90, style["accentColor"], 28)
    return QIcon(picture)


def _vessel(canvas: Canvas, name: str, place: int) -> None:
    outline = curve(*((x, -y) for x, y in shaped(name, 3.2).outline))
    with canvas.at(125 + 145 * place, 670, 120):
        canvas.fill(outline, tint("#b8c8f0", 0.3))
        canvas.painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        for unit in range(3):
            canvas.box(-0.5, -0.76 * (unit + 1), 1, 0.78, DEFAULT_PALETTE[1 + (unit + place) % 3].colour)
        canvas.stroke(outline, "#94a6d0", 0.12)
