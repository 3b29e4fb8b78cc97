"""The Tune dock: a target score or pass rate, and a card for each way that was found to reach it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QEnterEvent, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from ...core.curve.model import Measure
from ..board.skin import Scene, Skin
from ..common.knobs import choice
from ..common.number_boxes import WholeBox
from ..common.parts import Mark, Tone, button, clear, column, label, row, scrolling, set_tone
from ..common.progress_row import ProgressRow
from ..common.theme import icon
from .before_and_after import paint_before_and_after


class Offer(NamedTuple):
    """A suggestion, as its card shows it."""

    headline: str
    detail: str
    edits: Sequence[str]
    size: str  # whether fewer edits could do
    warning: str
    before: Scene
    after: Scene


class _BeforeAndAfter(QWidget):
    def __init__(self, skin: Skin, offer: Offer) -> None:
        super().__init__()
        self._skin, self._scenes = skin, (offer.before, offer.after)
        self.setAccessibleName("The board before and after")
        self.setFixedHeight(9 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_before_and_after(painter, self.rect(), self._skin, *self._scenes, titled=True)


class SuggestionCard(QFrame):
    pointed = Signal()  # by the pointer or the keyboard

    def __init__(self, skin: Skin, offer: Offer) -> None:
        super().__init__()
        self.offer, self.apply = offer, QAction(icon("check"), "Apply", self)
        self.apply.setToolTip("Make these edits, as one undo step")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(f"Suggestion: {offer.headline}")
        self.setAccessibleDescription(" ".join([f"{offer.detail}.", *offer.edits, f"{offer.size}.", offer.warning]))
        self.button = button(self.apply, text=True)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter on the card applies it
        headline = label(offer.headline, "headline", wrap=True)
        titles = column(headline, label(offer.detail, "faint", wrap=True), spacing=0)
        top = row(titles, self.button, grow=titles)
        pictures = [_BeforeAndAfter(skin, offer)] if offer.after.marked else []  # a new budget changes no cell
        edits = [label(re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", edit), wrap=True) for edit in offer.edits]
        size = label(offer.size, "faint", wrap=True)
        layout = column(top, *pictures, *edits, size, spacing=4, margins=(8, 5, 6, 6))
        if offer.warning:
            layout.addLayout(row(Mark(16, "alert", Tone.WARNING), label(offer.warning, wrap=True)))
        self.setLayout(layout)
        set_tone(self, Tone.QUIET)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.pointed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.apply.trigger()
        else:
            super().keyPressEvent(event)


class TunePanel(QWidget):
    pointed = Signal(int)  # a card's index
    applied = Signal(int)

    def __init__(self, act: Mapping[str, QAction], selection_progress: QWidget) -> None:
        super().__init__()
        self.cards: list[SuggestionCard] = []
        self.target = WholeBox(maximum=100)
        self.target.setAccessibleName("Target")
        self.measure = choice("What to aim for", [(each, each.value.capitalize()) for each in Measure])
        self.target.lineEdit().returnPressed.connect(act["tune"].trigger)
        self.progress, self.summary = ProgressRow(act["cancel-tune"]), label(role="faint", wrap=True)
        self._cards, sheet = column(), QWidget()
        sheet.setLayout(column(self.summary, self._cards, None))
        self._scroller = scrolling(sheet)
        self._aiming, self._repair = QWidget(), button(act["repair"], text=True)
        steps = row(button(act["easier"]), button(act["harder"]), spacing=0)
        aim = row(label("Aim for", "faint"), self.measure, self.target, None, steps)
        self._aiming.setLayout(column(aim, row(*(button(act[key], text=True) for key in ("tune", "to-curve")), None)))
        top = row(self._aiming, self._repair, None, spacing=0, grow=self._aiming)
        self._repair.hide()
        self.setLayout(column(top, selection_progress, self.progress, self._scroller, margins=(10, 4)))

    def show_measure(self, measure: Measure) -> None:
        self.measure.setCurrentIndex(self.measure.findData(measure))
        if self.target.suffix() != measure.unit:
            self.target.setSuffix(measure.unit)

    def offer_repair(self, unsolvable: bool) -> None:
        """An unsolvable level has no score to aim from."""
        if unsolvable:
            self.target.clearFocus()
        going, coming = (self._aiming, self._repair) if unsolvable else (self._repair, self._aiming)
        going.hide()  # first: both at once would widen the dock for good
        coming.show()

    def show_offers(self, summary: str, skin: Skin, offers: Sequence[Offer] = ()) -> None:
        for card in self.cards:
            card.clearFocus()  # or hiding would hand the keyboard to a field, where a colour's digit does harm
        clear(self._cards)
        self.summary.setText(summary)
        self.cards = [SuggestionCard(skin, offer) for offer in offers]
        for index, card in enumerate(self.cards):
            self._cards.addWidget(card)
            card.pointed.connect(lambda index=index: self.point_at(index))
            card.apply.triggered.connect(lambda _=False, index=index: self.applied.emit(index))
        self._scroller.verticalScrollBar().setValue(0)
        if self.cards:
            self.point_at(0)

    def point_at(self, index: int) -> None:
        for number, card in enumerate(self.cards):
            set_tone(card, Tone.INFO if number == index else Tone.QUIET)
        self.pointed.emit(index)
