"""The buttons for a game's materials."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from ...core.game.editing import Material
from ..common.parts import captioned, clear, column, row
from .skin import Skin


def material_icon(skin: Skin, brush: int) -> QIcon:
    picture = QPixmap(72, 72)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        skin.chip(painter, QRectF(picture.rect()), brush)
    return QIcon(picture)


class MaterialGrid(QWidget):
    """Those on the keys 1 to 9 are amounts of one thing, and stand in a row of their own, without names."""

    def __init__(self) -> None:
        super().__init__()
        self._named, self._amounts = row(spacing=2), row(spacing=0)
        self.setLayout(column(self._named, self._amounts, None, spacing=2))

    def set_actions(self, actions: Mapping[Material, QAction]) -> None:
        clear(self._named)
        clear(self._amounts)
        for material, action in actions.items():
            amount = material.shortcut in list("123456789")
            (self._amounts if amount else self._named).addWidget(made := captioned(action))
            if amount:
                made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
