"""The marks of a trap map on the board. Each fate has a sign of its own, so colour is never the only cue."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...core.game.traps import Fate, MoveMark
from ..common.parts import Tone
from ..common.theme import current, draw_icon

SIGNS = {
    Fate.BEST: ("star", Tone.GOOD),
    Fate.SLOWER: ("plus-circle", Tone.WARNING),
    Fate.SAFE: ("check-bold", Tone.INFO),
    Fate.FATAL: ("skull", Tone.BAD),
    Fate.UNKNOWN: ("help", Tone.QUIET),
}
_LARGEST = 24  # pixels
_ORDER = list(Fate)


def draw_marks(painter: QPainter, marks: Iterable[MoveMark], perch: Callable[[Any], QRectF | None]) -> None:
    """Moves that share a perch stand side by side on it, with each fate once."""
    perches: dict[tuple[float, ...], dict[Fate, int]] = {}
    for mark in marks:
        if box := perch(mark.move):
            fates = perches.setdefault((box.x(), box.y(), box.width(), box.height()), {})
            fates[mark.fate] = min(mark.slower, fates.get(mark.fate, mark.slower))
    for (left, top, width, height), fates in perches.items():
        size = min(_LARGEST, 0.95 * height, 0.95 * width / len(fates))
        for place, fate in enumerate(sorted(fates, key=_ORDER.index)):
            across = left + width / 2 + (place - len(fates) / 2) * size
            _pill(painter, QRectF(across, top + (height - size) / 2, size, size), fate, fates[fate])


def _pill(painter: QPainter, box: QRectF, fate: Fate, slower: int) -> None:
    theme, (name, tone), size = current(), SIGNS[fate], box.width()
    painter.setPen(QPen(QColor(theme.stage_top), size / 16))
    painter.setBrush(QColor(tone.colour))
    painter.drawEllipse(box)
    if size >= 9 and fate is Fate.SLOWER:
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(round(size * (0.5 if slower < 10 else 0.38)))
        painter.setFont(font)
        painter.setPen(QColor(theme.on_accent))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, f"+{slower}")
    elif size >= 9:
        margin = size / 8
        draw_icon(painter, box.adjusted(margin, margin, -margin, -margin).toRect(), name, theme.on_accent)
