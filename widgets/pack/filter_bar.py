"""The filters over the table of levels."""

from collections.abc import Collection, Iterable, Mapping

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QSizePolicy, QWidget

from ...core.game.interface import AnyGame
from ...core.pack import catalogue
from ...core.pack.catalogue import ANY_SPECIAL, LIMIT_FILTERS, NO_SPECIAL, TROUBLED, VERDICTS, LevelFilter
from ..common.number_boxes import WholeBox
from ..common.parts import button, column, label, row
from .search_box import SearchBox

_MOST_LABELS = 500
_KINDS: dict[str | None, str] = {"": "Any verdict", TROUBLED: "Any problem", **VERDICTS}


class _Range(QWidget):
    changed = Signal()

    def __init__(self, name: str, most: int) -> None:
        super().__init__()
        self.low, self.high = WholeBox(maximum=most), WholeBox(maximum=most)
        self.reset()
        for box, end in ((self.low, "from"), (self.high, "to")):
            box.setAccessibleName(f"{name} {end}")
            box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
            box.setFixedWidth(self.fontMetrics().horizontalAdvance(str(max(most, 100))) + 20)
            box.valueChanged.connect(self.changed)
        self.setLayout(row(label(name, "faint"), self.low, label("–", "faint"), self.high, spacing=3))

    @property
    def span(self) -> tuple[int, int] | None:
        low, high = self.low.value(), self.high.value()
        open_ended = high == self.high.maximum()
        return None if open_ended and not low else (low, 2**31 if open_ended else high)

    def reset(self) -> None:
        self.low.setValue(0)
        self.high.setValue(self.high.maximum())


def _fill(choice: QComboBox, items: Mapping[str | None, str]) -> None:
    """What is chosen stays on offer, even if no level has it any more."""
    chosen = {choice.currentData(): choice.currentText()} if choice.currentIndex() > 0 else {}
    items = {**items, **chosen}
    if list(items) != [choice.itemData(index) for index in range(choice.count())]:
        with QSignalBlocker(choice):
            choice.clear()
            for value, text in items.items():
                choice.addItem(" ".join(text[:60].split()), value)
            choice.setCurrentIndex(list(items).index(next(iter(chosen))) if chosen else 0)


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self, clear: QAction) -> None:
        super().__init__()
        self.words = SearchBox("Find levels", "Find 3, 17, 40-45, or a name, note or label")
        self.verdict, self.feature, self.label = self._choices = QComboBox(), QComboBox(), QComboBox()
        self.scores, self.colours = _Range("Score", 100), _Range("Colours", 99)
        names = {"pass": "Pass %", "fairness": "Fair %", "observed": "Observed %"}
        self.figures = {key: _Range(name, 100) for key, name in names.items()} | {"starts": _Range("Starts", 99_999)}
        self._ranges = self.scores, self.colours, *self.figures.values()
        for choice, name in zip(self._choices, ("Verdict", "Special", "Label"), strict=True):
            choice.setAccessibleName(f"{name} filter")
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choice.currentIndexChanged.connect(self.changed)
        _fill(self.verdict, _KINDS)
        for signal in (self.words.textChanged, *(each.changed for each in self._ranges)):
            signal.connect(self.changed)
        top = row(self.words, self.scores, self.colours, spacing=10)
        figures = QWidget()
        figures.setLayout(row(*self.figures.values(), None, spacing=10))
        figures.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # it must not widen the window
        self.setLayout(column(top, self.words.remark, figures, row(*self._choices, button(clear, text=True))))

    @property
    def level_filter(self) -> LevelFilter:
        words, verdict = self.words.search, self.verdict.currentData()
        feature = self.feature.currentData() or ""
        figures = tuple((key, *span) for key, each in self.figures.items() if (span := each.span))
        spans = self.scores.span, self.colours.span, figures
        return LevelFilter(words, verdict, feature, self.label.currentData(), *spans)

    def offer(self, game: AnyGame, features: Collection[str], labels: Iterable[str], used: Mapping[str, bool]) -> None:
        """`used` tells, by column, whether any level has such a figure."""
        offered = {
            catalogue.FLAGGED: used["target"] and used["fairness"],
            catalogue.MISSED: used["target"],
            catalogue.UNFAIR: used["fairness"],
            catalogue.PLAYED: used["observed"],
            catalogue.SET_ASIDE: used["observed"],
        }
        standings = {key: text for key, (text, _) in catalogue.STANDING_FILTERS.items() if offered[key]}
        further = standings | LIMIT_FILTERS if used["limit"] else standings
        _fill(self.verdict, _KINDS | further)
        for key, each in self.figures.items():
            each.setVisible(used.get(key, True) or each.span is not None)
        noun = game.wording.feature_noun
        usual = {"": "Plain or special", NO_SPECIAL: f"No {noun}s", ANY_SPECIAL: f"Any {noun}"}
        _fill(self.feature, {**usual, **{name: name for name in sorted(features)}})
        _fill(self.label, {None: "Any label", **{x: x for x in sorted(labels, key=str.casefold)[:_MOST_LABELS]}})
        self.colours.setVisible(game.colours is not None)
        self.feature.setVisible(bool(features) or self.feature.currentIndex() > 0)

    def reset(self) -> None:
        with QSignalBlocker(self):
            self.words.clear()
            for choice in self._choices:
                choice.setCurrentIndex(0)
            for each in self._ranges:
                each.reset()
        self.changed.emit()
