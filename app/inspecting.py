"""The level panel: settings in, verdict and problems out."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject

from ..core.editing import Field
from ..core.game import obstacle
from ..core.pack import Level
from ..core.verdict_text import detail, headline
from ..solver.analysis import stored_fault
from ..solver.budget import BUDGET_KNOBS, Budget
from ..widgets.knobs import KnobDialog
from .document import Document
from .preferences import Preferences
from .verdicts import Verdicts
from .window import Window

_WAITING = "Verdicts wait while the solver loads. The first launch compiles it, which takes some seconds."


class Inspecting(QObject):
    def __init__(
        self, window: Window, document: Document, verdicts: Verdicts, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._verdicts, self._preferences = (
            window,
            document,
            verdicts,
            preferences,
        )
        self._panel = panel = window.level_panel
        self._typing = object()  # keys typed into one field make one undo step
        self._adopt_game()
        panel.settings.field_edited.connect(self._edit_field)
        panel.settings.described.connect(self._describe)
        panel.settings.typing_ended.connect(self._end_typing)
        window.canvas.cursor_moved.connect(self._show_settings)
        window.act.on("validate", self._validate)
        window.act.on("cancel-validate", verdicts.cancel_validation)
        window.act.on("store", self._store)
        window.act.on("budget", self._ask_for_budget)
        document.replaced.connect(self._adopt_game)
        document.changed.connect(self._show_level)
        verdicts.changed.connect(self._show_verdict)

    def _adopt_game(self) -> None:
        self._panel.settings.set_fields(self._document.game.fields)

    def _edit_field(self, field: Field[Any], value: Any) -> None:
        if level := self._document.level:
            spot = self._window.canvas.spot
            name = f"Change {field.knob.label.format(spot.column + 1).lower()}"
            self._document.change_level(name, level.with_puzzle(field.put(level.puzzle, spot, value)))

    def _describe(self, key: str, value: Any) -> None:
        if level := self._document.level:
            gesture = self._typing, level.id, key
            self._document.change_level(f"Change {key}", replace(level, **{key: value}), gesture)

    def _end_typing(self) -> None:
        self._typing = object()

    def _validate(self) -> None:
        def progress(share: float) -> None:
            self._panel.progress.show_share("Searching", share, "at most {} left")

        def done() -> None:
            if verdict := self._verdicts.of(self._document.level):
                took = f"{verdict.nodes:,} positions in {verdict.ms:,.0f} ms"
                self._window.statusBar().showMessage(f"Validated: {headline(game, verdict)} ({took}).", 6000)

        game = self._document.game
        self._window.finish_typing()
        self._panel.progress.start("Searching")
        self._verdicts.validate(Budget(**self._preferences.knobs("budget", BUDGET_KNOBS)), progress, done)

    def _ask_for_budget(self) -> None:
        values = self._preferences.knobs("budget", BUDGET_KNOBS)
        about = "How far Validate searches before it says “not proven”."
        dialog = KnobDialog(self._window, "Validation budget", about, "Apply", BUDGET_KNOBS, values)
        dialog.accepted.connect(lambda: self._preferences.set_knobs("budget", dialog.values()))
        dialog.open()

    def _with_result(self) -> Level | None:
        """The selected level with its verdict's solution stored, if there is one to store."""
        level = self._document.level
        verdict = self._verdicts.of(level)
        return level.with_solution(verdict.plan) if level and verdict and verdict.plan else None

    def _store(self) -> None:
        if level := self._with_result():
            self._document.change_level("Store result", level)

    def _show_settings(self) -> None:
        self._panel.settings.show_level(self._document.level, self._window.canvas.spot)

    def _show_level(self) -> None:
        game, level = self._document.game, self._document.level
        self._show_settings()
        self._panel.problems.show_problems(
            game.problems(level.puzzle, self._document.pack.palette) if level else ()
        )
        if not level or not level.solution:
            self._panel.stored.setText("")
        elif obstacle(game, level.puzzle) or not stored_fault(game, level):
            self._panel.stored.setText("Stored")
        else:
            self._panel.stored.setText("Stored one fails")

    def _show_verdict(self) -> None:
        game, level, verdicts = self._document.game, self._document.level, self._verdicts
        verdict = verdicts.of(level)
        if verdict:
            more = (
                ""
                if verdict.final or obstacle(game, level and level.puzzle)
                else " Validate searches further."
            )
            self._panel.card.show_verdict(verdict, headline(game, verdict), detail(verdict) + more)
        elif level:
            self._panel.card.show_verdict(
                None, "Checking…", " " if verdicts.ready else "The solver is loading."
            )
        else:
            self._panel.card.show_verdict(None, "No level", "Add one from the Pack menu.")
        self._window.activity.setText("" if verdicts.ready else _WAITING)
        self._panel.progress.setVisible(verdicts.validating)
        self._window.act.enable("validate", level is not None and not verdicts.validating)
        self._window.act.enable("cancel-validate", verdicts.validating)
        self._window.act.enable("store", self._with_result() not in (None, level))
