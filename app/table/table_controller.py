"""The table of levels: which it shows, in what order, and the edits made in it."""

import time
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence

from ...core.curve.model import Measure
from ...core.game.limits import limit_of, own_stars
from ...core.pack.bulk_edit import reordered
from ...core.pack.catalogue import FLAGGED, MISSED, UNFAIR, Entry, LevelFilter, Traits, arranged, traits_of
from ...core.pack.model import Level
from ...core.runtime.words import count
from ...widgets.common.item_views import commit_editor
from ...widgets.common.questions import ask
from ...widgets.pack.level_table import TablePanel
from ..shell.controller import Controller, Services
from ..shell.menus import LEVEL_MENU, ON_SELECTION
from ..verdicts import Backlog

_LEAST_PAUSE = 200  # ms between rearrangements as verdicts arrive; a large pack waits longer
_UNSORTED = "number", False


class TableController(Controller):
    """A selected level stays in the table when an edit makes it fail the filters, and leaves when they change."""

    toggled = Signal(bool)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        act, document = self._act, self._document
        self._standings = services.standings
        self.shown = False  # in the place of the board
        self._traits: dict[str, tuple[Level, Traits]] = {}
        self._rows: object = None  # the pack's index of rows, when they were last arranged
        self._offered: object = None
        self._backlog = Backlog()  # as of the last arranging
        self._unestimated = self._unjudged = 0  # levels still without their pass rates and their fairness, as of then
        self._unseen = False  # the filters leave no row, so the selected level is out of sight
        self._soon = QTimer(self, singleShot=True, interval=_LEAST_PAUSE)
        self._soon.timeout.connect(self._rearrange)
        buttons = act.some("keep-order bulk-edit move-to validate-all")
        self.panel = TablePanel(act["clear-filters"], buttons, self._entry)
        self._table, filters = self.panel.table, self.panel.filters
        act.add("find", "&Find levels", self._find, "magnify", QKeySequence.StandardKey.Find)
        act.add("clear-filters", "Clear the filters", filters.reset, "filter-off-outline", short="Clear")
        act.add("keep-order", "Put the pack in the table's order", self._keep_order, "sort", short="Keep this order")
        act.fill(self.panel.menu, LEVEL_MENU)
        self._table.rows.edited.connect(self._edit)
        self._table.chosen.connect(document.select)
        self._table.opened.connect(act["edit"].trigger)
        self._table.notes_wanted.connect(act["notes"].trigger)
        self._table.delete_pressed.connect(act["delete-level"].trigger)
        self._table.order_changed.connect(self._arrange)
        filters.changed.connect(self._apply_filters)
        filters.words.returnPressed.connect(self._table.setFocus)
        self._events.finish_typing.connect(lambda: commit_editor(self._table))
        document.replaced.connect(self._forget)
        document.settled.connect(self._follow)  # it may disable actions that others enable on `changed`
        for results in (self._estimates, self._fairness):  # they follow every change of a verdict too
            results.changed.connect(self._refresh)

    def _entry(self, row: int) -> Entry:
        level = self._table.rows.pack.levels[row]
        known, traits = self._traits.get(level.id, (None, None))
        if known is not level or traits is None:
            self._traits[level.id] = level, (traits := traits_of(self._document.game, level))
        verdicts = self._verdicts
        return Entry(row, level, traits, verdicts.of(level), verdicts.score_of(level), self._standings.of)

    def _forget(self) -> None:
        self._traits.clear()
        self._unseen = False
        self._table.show_pack(self._document.pack, (), ())
        self._rows = None
        self.panel.filters.reset()

    def _find(self) -> None:
        if not self.shown:
            self._act["table"].trigger()
        self.panel.filters.words.setFocus()
        self.panel.filters.words.selectAll()

    def set_shown(self, shown: bool) -> None:
        if shown == self.shown:
            return
        self.shown = shown
        self.toggled.emit(shown)
        self._estimates.want_all(self, shown)
        if self._unseen:
            self._document.select(self._document.selection)  # so that its actions are enabled again
        else:
            self._follow()

    def _follow(self) -> None:
        self._unseen = False
        pack, selection, table = self._document.pack, self._document.selection, self._table
        if not self.shown:
            if self._rows is not None:
                table.show_pack(pack, (), ())
            self._rows = None
        elif pack.rows is not self._rows and len(pack.levels) < len(table.rows.pack.levels):
            # After deleting, the next row is selected, not the pack's next level.
            self._apply_filters(max(0, table.currentIndex().row()))
        elif pack.rows is not self._rows or not all(table.shows(pack.rows[each]) for each in selection):
            self._arrange()
        else:
            table.show_pack(pack, selection)
        self._show_totals()

    def _refresh(self) -> None:
        if self.shown:
            in_sight = self._table.refresh()
            self._verdicts.prefer(in_sight)
            for results in (self._estimates, self._fairness):
                results.prefer(self, in_sight)
            if not self._soon.isActive():
                self._soon.start()

    def _rearrange(self) -> None:
        if self._table.typing:
            self._soon.start()
        elif self.shown:
            began = time.monotonic()
            self._arrange()
            self._soon.setInterval(max(_LEAST_PAUSE, round(10_000 * (time.monotonic() - began))))

    def _order(self, kept: set[str]) -> list[int] | range:
        pack, level_filter, (key, descending) = self._document.pack, self.panel.filters.level_filter, self._table.order
        self._table.rows.pack = pack
        if (level_filter, (key, descending)) == (LevelFilter(), _UNSORTED):
            return range(len(pack.levels))
        entries = [self._entry(row) for row in range(len(pack.levels))]
        return arranged(entries, level_filter, key, descending=descending, kept=kept)

    def _arrange(self) -> None:
        if self._unseen:
            self._apply_filters()
        elif self.shown:
            self._show(self._order(set(self._document.selection)))

    def _apply_filters(self, place: int = 0) -> None:
        """Select only what passes the filters, so that nothing out of sight is edited or deleted."""
        if not self.shown:
            return
        document, order = self._document, self._order(set())
        shown = {document.pack.levels[row].id for row in order}
        staying = [each for each in document.selection if each in shown]
        self._show(order)
        if not order:
            self._unseen = True
            self._act.enable(ON_SELECTION, False)
        elif self._unseen or len(staying) < len(document.selection):
            document.select(staying or [document.pack.levels[order[min(place, len(order) - 1)]].id])

    def _show(self, order: list[int] | range) -> None:
        pack = self._document.pack
        self._rows, self._backlog = pack.rows, self._verdicts.backlog()
        self._table.show_pack(pack, self._document.selection, order)
        self._unestimated, self._unjudged = self._estimates.backlog, self._fairness.backlog
        if (offered := (pack.levels, pack.curve is not None)) != self._offered:
            self._offered, game = offered, self._document.game
            features = {name for row in range(len(pack.levels)) for name in self._features(pack.levels[row])}
            labels = {label for level in pack.levels for label in level.labels}
            limited = any(limit_of(game.limits, level.puzzle) is not None for level in pack.levels)
            starred = any(own_stars(game.limits, level.puzzle) for level in pack.levels)
            longest = max((level.name for level in pack.levels), key=len, default="")
            used = {"special": bool(features), "limit": limited, "slack": limited, "stars": starred}
            hiding = any(map(self._fairness.applies_to, pack.levels))
            played = any(level.plays for level in pack.levels)
            used |= {"target": pack.curve is not None, "fairness": hiding, "observed": played, "starts": played}
            used["spares"] = any(level.spares for level in pack.levels)
            self.panel.filters.offer(game, features, labels, used)
            self._table.fit_columns(longest, used)
        self._show_totals()

    def _features(self, level: Level) -> tuple[str, ...]:
        known, traits = self._traits.get(level.id, (None, None))
        if traits and known is level:
            return traits.features
        return tuple(self._document.game.wording.features(level.puzzle))

    def _show_totals(self) -> None:
        shown, whole = len(self._table.rows.order), count(len(self._document.pack.levels), "level")
        filtered, chosen = self.panel.filters.level_filter != LevelFilter(), len(self._document.selection)
        text = (f"{shown:,} of {whole}" if filtered else whole) + (f", {chosen:,} selected" if chosen > 1 else "")
        unchecked, unscored = self._backlog
        waiting = {"check": unchecked, "score": unscored}
        if not (unchecked or unscored):
            waiting = {"simulate": self._unestimated, "test for fairness": self._unjudged}
        waits = [f"{number:,} to {verb}" for verb, number in waiting.items() if number]
        self.panel.show_total(text, f"Still {' and '.join(waits)}" if waits else "")
        self.panel.filters.words.say_lacking(self._document.pack.levels)
        self._act.enable("clear-filters", filtered)
        self._act.enable("keep-order", self.shown and self._table.order != _UNSORTED)

    def _edit(self, level_id: str, key: str, value: Any) -> None:
        if level := self._document.pack.find(level_id):
            name = ("Pin level" if value else "Unpin level") if key == "pinned" else f"Change {key}"
            self._document.change_level(name, replace(level, **{key: value}))

    def _missing(self) -> str:
        """What the order or the filters still wait for."""
        level_filter, key, (unchecked, unscored) = self.panel.filters.level_filter, self._table.order[0], self._backlog
        curve, needed = self._document.pack.curve, {key, *(each for each, *_ in level_filter.figures)}
        if curve and level_filter.verdict in (FLAGGED, MISSED):
            needed.add("pass" if curve.measure is Measure.PASS_RATE else "score")
        if self._unestimated and "pass" in needed:
            return f"{count(self._unestimated, 'level')} still to simulate"
        if self._unjudged and ("fairness" in needed or level_filter.verdict in (FLAGGED, UNFAIR)):
            return f"{count(self._unjudged, 'level')} still to test for fairness"
        if unscored and ("score" in needed or level_filter.scores):
            return f"{count(unscored, 'level')} still to score"
        if unchecked and (key in ("verdict", "moves", "slack") or level_filter.verdict):
            return f"{count(unchecked, 'level')} still to check"
        return ""

    def _keep_order(self) -> None:
        self._arrange()  # with the results that came since the table last moved
        if missing := self._missing():
            question = f"This order is not final, with {missing}."
            if ask(self._parent, "Keep this order", question, "Wait", "Keep it anyway", cancel=False) == "Wait":
                return
        self._document.change("Reorder levels", reordered(self._document.pack, self._table.rows.order))
        self._table.sortByColumn(0, self._table.horizontalHeader().sortIndicatorOrder().AscendingOrder)
