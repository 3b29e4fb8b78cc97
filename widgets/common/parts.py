"""Small pieces that the panels are built from."""

import html
from enum import StrEnum

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QLineEdit, QScrollArea, QSizePolicy, QToolButton, QWidget

from ...core.game.verdict import Status, Verdict
from . import theme


class Tone(StrEnum):
    QUIET = "quiet"
    INFO = "info"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"

    @property
    def colour(self) -> str:
        now = theme.current()
        return getattr(now, {Tone.QUIET: "faint", Tone.INFO: "accent"}.get(self, self.value))


def verdict_mark(verdict: Verdict | None) -> tuple[str, Tone]:
    """An icon and a tone. Each verdict has its own shape, so colour is never the only cue."""
    if verdict is None:
        return "dots-horizontal-circle-outline", Tone.QUIET
    if verdict.solvable:
        if not verdict.plan:
            return "minus-circle", Tone.QUIET
        return ("plus-circle", Tone.WARNING) if verdict.boosters else ("check-circle", Tone.GOOD)
    return {
        Status.UNSOLVABLE: ("close-octagon", Tone.BAD),
        Status.UNKNOWN: ("help-circle", Tone.WARNING),
        Status.INVALID: ("alert", Tone.BAD),
    }[verdict.status]


class Mark(QWidget):
    """An icon in a tone's colour."""

    def __init__(self, size: int, name: str = "circle-outline", tone: Tone = Tone.QUIET) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._name, self._tone = name, tone

    def show_mark(self, name: str, tone: Tone) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.draw_icon(painter, self.rect(), self._name, self._tone.colour)


def set_tone(widget: QWidget, tone: Tone) -> None:
    if widget.property("tone") != tone.value:
        widget.setProperty("tone", tone.value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text: Qt would otherwise take a name like `<b>` for markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # or one long word would widen the window
    return made


class ElidedLabel(QLabel):
    """One line of plain text that takes what room there is, and ends in an ellipsis if that is too little."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def tell(self, text: str) -> None:
        """With the whole of it in the tooltip."""
        self.setText(text)
        self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


def line_edit(name: str, placeholder: str) -> QLineEdit:
    made = QLineEdit(placeholderText=placeholder)
    made.setAccessibleName(name)
    return made


def tooltip(text: str) -> str:
    """Tooltips have no plain mode, so make the text into markup that shows it as typed."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def button(action: QAction, *, text: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(18, 18))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard with the board
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setProperty("framed", True)
    return made


def compact(action: QAction) -> QToolButton:
    """A word in a frame, no taller than a line of text needs."""
    made = button(action, text=True)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    made.setProperty("compact", True)
    return made


def captioned(action: QAction) -> QToolButton:
    """A large button for a row that shares out its width."""
    made = button(action)
    made.setIconSize(QSize(24, 24))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    return made


Item = QWidget | QLayout | None  # None stands for a stretch
Margins = tuple[int, int] | tuple[int, int, int, int]  # horizontal and vertical; or left, top, right and bottom


def row(*items: Item, spacing: int = 6, margins: Margins = (0, 0), grow: Item = None) -> QBoxLayout:
    """`grow` is the item that takes the spare room."""
    return _fill(QBoxLayout(QBoxLayout.Direction.LeftToRight), items, spacing, margins, grow)


def column(*items: Item, spacing: int = 6, margins: Margins = (0, 0), grow: Item = None) -> QBoxLayout:
    return _fill(QBoxLayout(QBoxLayout.Direction.TopToBottom), items, spacing, margins, grow)


def _fill(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: Margins, grow: Item) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*(margins if len(margins) == 4 else (*margins, *margins)))
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))
    return layout


def scrolling(content: QWidget | None = None) -> QScrollArea:
    """Scrolls up and down only."""
    made = QScrollArea(widgetResizable=True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content:
        made.setWidget(content)
    return made


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
