"""The Tune dock: a target score, and a card for each way that was found to reach it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QEnterEvent, QFocusEvent, QKeyEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QFrame, QSpinBox, QWidget

from ..board.skin import Hit, Scene, Skin
from ..common.painting import local, set_colours
from ..common.parts import Mark, Tone, button, clear, column, label, row, scrolling, set_tone
from ..common.progress_row import ProgressRow
from ..common.theme import current, draw_icon, icon, tint

_ZOOM = 0.6  # boards are drawn as on the canvas, and shrunk with their rings and numbers
_VEIL = 0.5
_ARROW = 16  # pixels


class Offer(NamedTuple):
    """A suggestion, as its card shows it."""

    score: str
    detail: str
    edits: Sequence[str]
    warning: str
    before: Scene
    after: Scene


class _BeforeAndAfter(QWidget):
    def __init__(self, skin: Skin, offer: Offer) -> None:
        super().__init__()
        self._skin, self._scenes = skin, (offer.before, offer.after)
        self.setAccessibleName("The board before and after")
        self.setFixedHeight(7 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = current(), (self.width() - _ARROW) / 2
        area = QRectF(0, 0, width / _ZOOM, self.height() / _ZOOM)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            arrow = QRect(round(width), (self.height() - _ARROW) // 2, _ARROW, _ARROW)
            draw_icon(painter, arrow, "chevron-right", theme.faint)
            for left, scene in zip((0, width + _ARROW), self._scenes, strict=True):
                with local(painter, QPointF(left, 0), _ZOOM):
                    set_colours(painter, theme.stage_top)
                    painter.drawRoundedRect(area, 4 / _ZOOM, 4 / _ZOOM)
                    painter.setClipRect(area)
                    self._skin.paint(painter, area, scene)
                    painter.fillPath(self._unchanged(area, scene), tint(theme.stage_top, _VEIL))

    def _unchanged(self, area: QRectF, scene: Scene) -> QPainterPath:
        """At this size a ring alone is easily missed, so all else is veiled."""
        whole, changed = QPainterPath(), QPainterPath()
        whole.addRoundedRect(area, 4 / _ZOOM, 4 / _ZOOM)
        changed.setFillRule(Qt.FillRule.WindingFill)
        for spot in scene.marked:
            if self._skin.step(scene.position, spot, 0, 0) == spot:  # or it is on the other board alone
                box = self._skin.place(area, scene, Hit(spot))
                changed.addRect(box.adjusted(-box.width() / 5, -1.5, box.width() / 5, 1.5))
        return whole.subtracted(changed)


class SuggestionCard(QFrame):
    pointed = Signal()  # by the pointer or the keyboard

    def __init__(self, skin: Skin, offer: Offer) -> None:
        super().__init__()
        self.offer, self.apply = offer, QAction(icon("check"), "Apply", self)
        self.apply.setToolTip("Make these edits, as one undo step")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(f"Suggestion: {offer.score}")
        self.setAccessibleDescription(" ".join([f"{offer.detail}.", *offer.edits, offer.warning]))
        self.button = button(self.apply, text=True)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter on the card applies it
        titles = column(label(offer.score, "headline"), label(offer.detail, "faint", wrap=True), spacing=0)
        top = row(titles, self.button, grow=titles)
        pictures = [_BeforeAndAfter(skin, offer)] if offer.after.marked else []  # a new budget changes no cell
        layout = column(top, *pictures, label("\n".join(offer.edits), wrap=True), spacing=4, margins=(8, 5, 6, 6))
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

    def __init__(self, act: Mapping[str, QAction]) -> None:
        super().__init__()
        self.cards: list[SuggestionCard] = []
        self.target = QSpinBox(maximum=100)
        self.target.setAccessibleName("Target score")
        self.target.lineEdit().returnPressed.connect(act["tune"].trigger)
        self.progress, self.summary = ProgressRow(act["cancel-tune"]), label(role="faint", wrap=True)
        self._cards, sheet = column(), QWidget()
        sheet.setLayout(column(self.summary, self._cards, None))
        self._scroller = scrolling(sheet)
        self._aiming, self._repair = QWidget(), button(act["repair"], text=True)
        steps = row(button(act["easier"]), button(act["harder"]), spacing=0)
        self._aiming.setLayout(row(label("Aim for", "faint"), self.target, button(act["tune"], text=True), None, steps))
        top = row(self._aiming, self._repair, None, spacing=0, grow=self._aiming)
        self._repair.hide()
        self.setLayout(column(top, self.progress, self._scroller, margins=(10, 4)))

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
