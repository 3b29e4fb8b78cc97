"""The selected level's verdict, problems and score, with Validate and Keep solution."""

from dataclasses import replace

from ...core.curve.difficulty import empty_shares, shares
from ...core.curve.model import in_labels
from ...core.curve.targets import target_of
from ...core.game.interface import obstacle
from ...core.game.verdict import Verdict
from ...core.game.verdict_text import full_detail, headline
from ...core.pack.model import Level
from ...core.pack.play_totals import keeps_simulations
from ...core.pack.stored_players import with_simulation
from ...core.runtime.kernels import is_fetching
from ...core.runtime.words import count, sentence
from ...solver.analysis import rules_failure, stored_fault, with_result
from ...solver.search.budget import BUDGET_KNOBS, Budget
from ...widgets.common.knobs import KnobDialog
from ...widgets.common.parts import label, scrolling
from ...widgets.level.level_panel import LevelPanel
from ..shell.controller import Controller, Services
from ..shell.dock import Dock


class LevelController(Controller):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        act = self._act
        self._shown: object = None
        act.add("validate", "&Validate", self._validate, "shield-check-outline", "Ctrl+Return")
        act.add("cancel-validate", "Cancel validation", self._cancel, "stop", short="Cancel")
        keep = "&Keep the solution and score in the pack"
        act.add("store", keep, self._store, "tray-arrow-down", "Ctrl+Shift+Return", short="Keep solution")
        act.add("budget", "Validation budget…", self._ask_for_budget, "tune")
        self.panel, self.activity = LevelPanel(act), label(role="faint")  # the latter is for the status bar
        scroller = scrolling(self.panel)
        scroller.setMinimumWidth(27 * self._parent.fontMetrics().horizontalAdvance("M") + 60)
        self.dock = Dock(services, "Level", scroller)
        self.dock.visibilityChanged.connect(self._show_activity)
        self._events.cancel.connect(act["cancel-validate"].trigger)
        for results in (self._estimates, self._fairness):  # they follow every change of a verdict too
            results.changed.connect(self._show)

    def _validate(self) -> None:
        def progress(share: float) -> None:
            self.panel.progress.show_share(title, share, "at most {} left")

        def done(verdict: Verdict) -> None:
            took = f"{count(verdict.nodes, 'position')} in {verdict.ms:,.0f} ms"
            self._status.showMessage(f"{title} validated: {headline(game, verdict)} ({took}).", 6000)

        game, title = self._document.game, f"Level {self._document.row + 1}"
        self.panel.progress.start(title)
        self._verdicts.validate(Budget(**self._preferences.knobs("budget", BUDGET_KNOBS)), progress, done)

    def _cancel(self) -> None:
        self._verdicts.cancel_validation()
        self._status.showMessage("Validation cancelled.", 3000)

    def _ask_for_budget(self) -> None:
        values = self._preferences.knobs("budget", BUDGET_KNOBS)
        about = "How far Validate searches before it says “not proven”."
        dialog = KnobDialog(self._parent, "Validation budget", about, "Apply", BUDGET_KNOBS, values)
        dialog.ask(lambda: self._preferences.set("budget", dialog.values()))

    def _with_result(self, level: Level | None) -> Level | None:
        """The level with its verdict stored, if there is one to store."""
        verdict = self._verdicts.of(level)
        if not (level and verdict and verdict.plan):
            return None
        rated = replace(verdict, facts=self._verdicts.facts_of(level))
        return with_result(
            self._document.game, level, rated, self._document.pack.weights, fairness=self._fairness.of(level)
        )

    def _with_simulation(self, level: Level) -> Level:
        """As it is, if the level has not been simulated yet."""
        simulation, audience = self._estimates.simulation_of(level), self._document.pack.audience
        return with_simulation(self._document.game, level, audience, simulation) if simulation else level

    def _store(self) -> None:
        pack, selection = self._document.pack, self._document.selection
        levels = [level for level_id in selection if (level := self._with_result(pack.find(level_id)))]
        levels = [*map(self._with_simulation, levels)] if keeps_simulations(pack) else levels
        self._document.change("Keep solutions" if len(selection) > 1 else "Keep solution", pack.with_levels(levels))
        if len(selection) > 1:
            scored = sum(self._verdicts.score_of(level) is not None for level in levels)
            rest = " The others have no solution or no score yet." if scored < len(selection) else ""
            self._status.showMessage(f"Kept {scored:,} of {count(len(selection), 'solution')} in the pack.{rest}", 8000)

    def _show(self) -> None:
        pack, level, verdicts, act = self._document.pack, self._document.level, self._verdicts, self._act
        self.panel.progress.setVisible(verdicts.validating is not None)
        act.enable("validate", level is not None and verdicts.validating is None)
        act.enable("cancel-validate", verdicts.validating is not None)
        verdict = verdicts.of(level)
        settings = (
            self._document.game,
            pack.palette,
            pack.weights,
            pack.curve,
            pack.star_rule,
            self._estimates.of(level),
            self._fairness.of(level),
        )
        shown = level, self._document.row, len(self._document.selection) > 1, verdict or is_fetching(), settings
        if shown != self._shown:  # most changes are about other levels
            self._shown = shown
            self._show_verdict(level, verdict)
            self._show_score(level, verdict)
            self._show_activity()

    def _show_verdict(self, level: Level | None, verdict: Verdict | None) -> None:
        game, panel = self._document.game, self.panel
        problems = game.rules.problems(level.puzzle, self._document.pack.palette) if level else ()
        panel.problems.show_problems([*problems, *(verdict.problems if verdict else ())])
        panel.card.offer(self._act.group("commands").get(problems[0].remedy) if problems else None)
        playable = level is not None and not obstacle(game, level.puzzle)
        if level and verdict:
            more = " Validate searches further." if playable and not (verdict.final or rules_failure(verdict)) else ""
            words = full_detail(game, verdict, level.puzzle, self._document.pack.star_rule)
            panel.card.show_verdict(verdict, headline(game, verdict), words + more)
        elif level:
            loading = "The solver is loading. The first time, that takes some seconds."
            panel.card.show_verdict(None, "Checking…", loading if is_fetching() else " ")
        else:
            panel.card.show_verdict(None, "No level", "Add one from the Pack menu.")
        fails = level and playable and stored_fault(game, level)
        fresh = self._with_result(level)
        stale = level and fresh and level.difficulty and _par_and_score(level) != _par_and_score(fresh)
        stored = "Kept in the pack" if level and level.solution else ""
        panel.stored.setText("Kept, but won't win" if fails else "Kept, but outdated" if stale else stored)
        several = len(self._document.selection) > 1
        fresh = self._with_simulation(fresh) if fresh and keeps_simulations(self._document.pack) else fresh
        self._act.enable("store", several or fresh not in (None, level))

    def _show_score(self, level: Level | None, verdict: Verdict | None) -> None:
        game, pack, card = self._document.game, self._document.pack, self.panel.difficulty
        facts, score = (self._verdicts.facts_of(level), self._verdicts.score_of(level)) if level else (None, None)
        if level and facts and score is not None:
            par = len(verdict.plan if verdict else level.solution or ())
            target = target_of(pack.seating, self._document.row, score, self._estimates.of(level), par)
            aim, explained = (target.words, target.missed) if target else ("", True)
            flag = (level.origin or {}).get("flag") if facts is level.difficulty and explained else None
            note = f"{sentence(in_labels(flag, game.scoring.tier_knobs))}." if isinstance(flag, str) else ""
            card.show_score(f"Score {score:.1f}", shares(game, facts, pack.weights), aim, note)
        elif level and facts is None and (verdict is None or verdict.solvable):
            card.show_waiting(empty_shares(game, level.puzzle, pack.weights))
        elif verdict and verdict.plan:
            card.show_score("No score", (), "", "Rating ran out of budget. Validate goes further.")
        else:
            card.hide()

    def _show_activity(self) -> None:
        """With the level panel out of sight, the status bar carries the verdict."""
        hidden = self.dock.visibleRegion().isEmpty()
        self.activity.setText(self.panel.card.headline.text() if hidden else "")


def _par_and_score(level: Level) -> tuple[object, object]:
    return (level.difficulty or {}).get("optimalLength"), level.score
