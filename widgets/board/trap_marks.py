"""The marks of a trap map on the board. Each fate has a sign of its own, so colour is never the only cue."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...core.game.traps import MoveGrade, MoveMark
from ..common.painting import draw_text, set_colours, set_font
from ..common.parts import Tone
from ..common.theme import current, draw_icon

SIGNS = {
    MoveGrade.BEST: ("star", Tone.GOOD),
    MoveGrade.SLOWER: ("plus-circle", Tone.WARNING),
    MoveGrade.SAFE: ("check-bold", Tone.INFO),
    MoveGrade.FATAL: ("skull", Tone.BAD),
    MoveGrade.UNKNOWN: ("help", Tone.QUIET),
}
_LARGEST = 24  # pixels
_ORDER = list(MoveGrade)


def draw_marks(painter: QPainter, marks: Iterable[MoveMark], perch: Callable[[Any], QRectF | None]) -> None:
    """Moves that share a perch stand side by side on it, with each fate once."""
    perches: dict[tuple[float, ...], dict[MoveGrade, int]] = {}
    for mark in marks:
        if box := perch(mark.move):
            grades = perches.setdefault((box.x(), box.y(), box.width(), box.height()), {})
            grades[mark.grade] = min(mark.slower, grades.get(mark.grade, mark.slower))
    for (left, top, width, height), grades in perches.items():
        size = min(_LARGEST, 0.95 * height, 0.95 * width / len(grades))
        for place, grade in enumerate(sorted(grades, key=_ORDER.index)):
            across = left + width / 2 + (place - len(grades) / 2) * size
            _pill(painter, QRectF(across, top + (height - size) / 2, size, size), grade, grades[grade])


def _pill(painter: QPainter, box: QRectF, grade: MoveGrade, slower: int) -> None:
    theme, (name, tone), size = current(), SIGNS[grade], box.width()
    set_colours(painter, tone.colour, theme.stage_top, size / 16)
    painter.drawEllipse(box)
    if size >= 9 and grade is MoveGrade.SLOWER:
        set_font(painter, round(size * (0.5 if slower < 10 else 0.38)), bold=True)
        draw_text(painter, box, f"+{slower}", theme.on_accent)
    elif size >= 9:
        margin = size / 8
        draw_icon(painter, box.adjusted(margin, margin, -margin, -margin).toRect(), name, theme.on_accent)
