"""Questions about the whole pack: is every level fit to ship, which are the same, and what has changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from ...core.game.interface import AnyGame
from ...core.game.registry import game_of
from ...core.pack.model import Pack
from ...core.storage.contents import same_file
from ...solver.search.budget import BUDGET_KNOBS, Budget, Watcher
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_to_open
from ..document import Document
from ..files.file_store import FileStore
from ..importing.import_controller import LEVEL_FILES, ImportController
from ..jobs import Jobs, JobSlot
from ..preferences import Preferences
from ..verdicts import Verdicts
from ..window.main_window import Window
from .comparison_reports import comparison, comparison_with_outside_change
from .reports import Audit, Report, Steps, duplication, validation

_ACTIONS = "validate-all find-duplicates compare-saved compare"


class FindingsController(QObject):
    """A report is about the pack as it was when it was asked for, and says so once that has changed."""

    def __init__(
        self,
        window: Window,
        document: Document,
        verdicts: Verdicts,
        opening: ImportController,
        store: FileStore,
        jobs: Jobs,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._verdicts, self._opening = window, document, verdicts, opening
        self._jobs, self._preferences, self._panel = jobs, preferences, window.findings_panel
        self._store, self._slot = store, JobSlot(jobs)
        self._about: tuple[Pack, AnyGame, str] | None = None  # the report's pack, rules and summary
        window.act.on("validate-all", self._validate)
        window.act.on("find-duplicates", self._find_duplicates)
        window.act.on("compare-saved", lambda: document.path and self._compare(document.path))
        window.act.on("compare", self._ask_what_to_compare)
        window.act.on("cancel-audit", self._cancel)
        self._panel.chosen.connect(self._go_to)
        document.replaced.connect(self._cancel)
        document.changed.connect(self._show)
        document.filed.connect(self._show)

    @property
    def busy(self) -> bool:
        return self._slot.busy

    def _audit(self) -> Audit:
        budget = Budget(**self._preferences.knobs("budget", BUDGET_KNOBS))
        return Audit(self._document.game, self._document.pack, budget, self._jobs.batch_pool())

    def _start(self, doing: str, work: Callable[[Watcher, Steps], Report]) -> None:
        """The watcher is for searches, whose own progress says nothing of the whole."""
        pack, game, share = self._document.pack, self._document.game, [0.0]

        def run(watch: Watcher) -> Report:
            def step(done: float) -> None:
                share[0] = done
                watch(done)

            return work(lambda _: watch(share[0]), step)

        def done(report: Report | None) -> None:
            report = report or Report(Tone.BAD, "It failed; see the log", ())
            if game is self._document.game:
                self._verdicts.record(report.verdicts)
            self._about = pack, game, report.summary
            self._panel.show_findings(*report[:3])
            self._show()

        self._about = None
        self._window.docks.bring_up("Findings")
        self._panel.show_findings(Tone.QUIET, f"{doing}…", ())
        self._panel.progress.start(doing)
        self._slot.start(run, done, lambda done: self._panel.progress.show_share(doing, done))
        self._show()

    def _cancel(self) -> None:
        self._slot.cancel()
        self._about = None
        self._panel.reset()
        self._show()

    def _validate(self) -> None:
        self._start("Validating every level", partial(validation, self._audit(), self._verdicts.snapshot()))

    def _find_duplicates(self) -> None:
        self._start("Looking for duplicates", partial(duplication, self._audit()))

    def _ask_what_to_compare(self) -> None:
        if path := file_to_open(self._window, "Compare with an older pack", self._opening.folder(), LEVEL_FILES):
            self._compare(path)

    def _compare(self, path: Path) -> None:
        if (imported := self._opening.read(path)) is None:
            return
        old, new = imported.pack, self._document.pack
        other_game = f"it holds {game_of(old).label} levels" if old.game != new.game else ""
        if why := other_game or game_of(old).rules_fault or game_of(new).rules_fault:
            self._window.alert.say(Tone.BAD, f"{path.name} can't be compared with this pack: {why}.")
            return
        base = self._store.base if same_file(path, self._document.path) else None
        if base and base != old and base.game == old.game:
            work = partial(comparison_with_outside_change, self._audit(), base, old, path.name)
        else:
            work = partial(comparison, self._audit(), old, path.name)
        self._start(f"Comparing with {path.name}", work)

    def _go_to(self, ids: tuple[str, ...]) -> None:
        if any(each in self._document.pack.rows for each in ids):
            self._document.select(ids)
        elif ids:
            self._window.statusBar().showMessage("That level is not in the open pack.", 4000)

    def _show(self) -> None:
        act, document = self._window.act, self._document
        self._panel.progress.setVisible(self.busy)
        act.enable("cancel-audit", self.busy)
        act.enable(_ACTIONS, not self.busy)
        act.enable("compare-saved", not self.busy and document.path is not None)
        if self._about:
            pack, game, summary = self._about
            stale = pack.levels is not document.pack.levels or game is not document.game
            self._panel.summary.setText(f"The pack has changed since. {summary}." if stale else f"{summary}.")
