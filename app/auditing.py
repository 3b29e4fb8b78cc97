"""Questions about the whole pack: is every level fit to ship, which are the same, and what has changed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject

from ..core.clashes import Clash, clashes, colours_of, in_words
from ..core.duplicates import Seen
from ..core.game import AnyGame
from ..core.games import game_of
from ..core.pack import Level, Pack
from ..core.verdict import Status, Verdict
from ..core.words import count, sentence, spans
from ..solver import analysis, diffing
from ..solver.budget import BUDGET_KNOBS, Budget, Watcher
from ..solver.checking import faults_of
from ..solver.threads import core_count, in_order
from ..widgets.findings import Finding
from ..widgets.parts import Tone
from ..widgets.questions import file_to_open
from .document import Document
from .jobs import Jobs, Lane
from .opening import LEVEL_FILES, Opening
from .preferences import Preferences
from .verdicts import Verdicts
from .window import Window

_ACTIONS = "validate-all find-duplicates compare-saved compare"
_FAULTS = {Status.UNSOLVABLE: "unsolvable", Status.INVALID: "invalid", Status.UNKNOWN: "not proven"}


class _Report(NamedTuple):
    tone: Tone
    summary: str
    findings: Sequence[Finding]
    verdicts: Sequence[tuple[Level, Verdict]] = ()  # that were found on the way


_Steps = Callable[[float], None]  # hears the share done


class Auditing(QObject):
    """A report is about the pack as it was when it was asked for, and says so once that has changed."""

    def __init__(
        self,
        window: Window,
        document: Document,
        verdicts: Verdicts,
        opening: Opening,
        jobs: Jobs,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._verdicts, self._opening = window, document, verdicts, opening
        self._jobs, self._preferences, self._panel = jobs, preferences, window.findings_panel
        self._lane = Lane(jobs)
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
        return self._lane.busy

    @property
    def _budget(self) -> Budget:
        return Budget(**self._preferences.knobs("budget", BUDGET_KNOBS))

    def _start(self, doing: str, work: Callable[[Watcher, _Steps], _Report]) -> None:
        """The watcher is for searches, whose own progress says nothing of the whole."""
        pack, game, share = self._document.pack, self._document.game, [0.0]

        def run(watch: Watcher) -> _Report:
            def step(done: float) -> None:
                share[0] = done
                watch(done)

            return work(lambda _: watch(share[0]), step)

        def done(report: _Report | None) -> None:
            report = report or _Report(Tone.BAD, "It failed; see the log", ())
            if game is self._document.game:
                self._verdicts.record(report.verdicts)
            self._about = pack, game, report.summary
            self._panel.show_findings(*report[:3])
            self._show()

        self._about = None
        self._window.bring_up("Findings")
        self._panel.show_findings(Tone.QUIET, f"{doing}…", ())
        self._panel.progress.start(doing)
        self._lane.start(run, done, lambda done: self._panel.progress.show_share(doing, done))
        self._show()

    def _cancel(self) -> None:
        self._lane.cancel()
        self._about = None
        self._panel.reset()
        self._show()

    def _validate(self) -> None:
        pack, game, budget, pool = self._document.pack, self._document.game, self._budget, self._jobs.batch_pool()
        known = self._verdicts.snapshot()

        def work(watch: Watcher, step: _Steps) -> _Report:
            def judge(level: Level, stopped: Watcher) -> tuple[Verdict, Status, list[str], bool]:
                verdict = known.get(level.puzzle)
                fresh = verdict is None or not (verdict.final or verdict.solvable)
                if verdict is None or fresh:
                    verdict = analysis.solve(
                        game, level.puzzle, budget, lambda x: (stopped(x), watch(x))[0], pack.palette
                    )
                proved = analysis.with_stored_proof(game, level, verdict)
                return verdict, proved.status, faults_of(game, level, proved, pack.palette), fresh

            findings, found, boosted, faulty = [], [], 0, Counter[Status]()
            with closing(in_order(judge, pack.levels, core_count(), pool)) as results:
                for row, (level, (verdict, status, faults, fresh)) in enumerate(zip(pack.levels, results, strict=True)):
                    tone = Tone.WARNING if verdict.status is Status.UNKNOWN else Tone.BAD
                    findings += [Finding(tone, f"{_title(row, level)}: {fault}", (level.id,)) for fault in faults]
                    found += [(level, verdict)] * fresh
                    faulty[status] += bool(faults)
                    boosted += verdict.boosters > 0
                    step(0.8 * (row + 1) / len(pack.levels))
            findings += (groups := list(_duplicates(game, pack, lambda share: step(0.8 + 0.2 * share))))
            told = f"{count(len(pack.levels), 'level')} checked: {_tally(faulty, _repeats(groups))}"
            told += f"; {boosted:,} {'needs' if boosted == 1 else 'need'} an {game.booster}" if boosted else ""
            alike = list(_clashing(game, pack, lambda: watch(0)))
            told += f"; {sum(len(each.ids) for each in alike):,} with colours that look alike" if alike else ""
            return _Report(Tone.BAD if findings else Tone.GOOD, told, findings + alike, found)

        self._start("Validating every level", work)

    def _find_duplicates(self) -> None:
        pack, game = self._document.pack, self._document.game

        def work(_watch: Watcher, step: _Steps) -> _Report:
            findings = list(_duplicates(game, pack, step))
            repeats = _repeats(findings)
            told = f"{count(repeats, 'duplicate')} among {count(len(pack.levels), 'level')}"
            return _Report(Tone.WARNING, told, findings) if repeats else _Report(Tone.GOOD, "No duplicates", ())

        self._start("Looking for duplicates", work)

    def _ask_what_to_compare(self) -> None:
        if path := file_to_open(self._window, "Compare with an older pack", self._opening.folder(), LEVEL_FILES):
            self._compare(path)

    def _compare(self, path: Path) -> None:
        if (imported := self._opening.read(path)) is None:
            return
        old, new, budget, pool = imported.pack, self._document.pack, self._budget, self._jobs.batch_pool()
        other_game = f"it holds {game_of(old).label} levels" if old.game != new.game else ""
        if why := other_game or game_of(old).rules_fault or game_of(new).rules_fault:
            self._window.alert.say(Tone.BAD, f"{path.name} can't be compared with this pack: {why}.")
            return

        def work(watch: Watcher, step: _Steps) -> _Report:
            diff, changes = diffing.Diff(old, new), list[diffing.Change]()
            for change in diff.changes(budget, core_count(), watch, pool):
                changes.append(change)
                step(len(changes) / len(diff.pairs))
            findings = [_told(change) for change in sorted(changes, key=lambda c: not c.regression) if change.kinds]
            tone = Tone.BAD if any(change.regression for change in changes) else Tone.INFO if findings else Tone.GOOD
            return _Report(tone, f"Since {path.name}: {diffing.summary(changes).lower()}", findings)

        self._start(f"Comparing with {path.name}", work)

    def _go_to(self, ids: tuple[str, ...]) -> None:
        if any(each in self._document.pack.rows for each in ids):
            self._document.select(ids)
        else:
            self._window.statusBar().showMessage("That level is no longer in the pack.", 4000)

    def _show(self) -> None:
        act, document = self._window.act, self._document
        self._panel.progress.setVisible(self.busy)
        act.enable("cancel-audit", self.busy)
        act.enable(_ACTIONS, not self.busy)
        act.enable("compare-saved", not self.busy and document.path is not None)
        if self._about:
            pack, game, summary = self._about
            stale = pack.levels is not document.pack.levels or game is not document.game
            self._panel.summary.setText(f"{summary}." + " The pack has changed since." * stale)


def _title(row: int, level: Level) -> str:
    return f"Level {row + 1} “{level.name[:60]}”" if level.name else f"Level {row + 1}"


def _duplicates(game: AnyGame, pack: Pack, step: _Steps) -> Iterator[Finding]:
    seen, groups = Seen[int](), dict[int, list[int]]()
    for row, level in enumerate(pack.levels):
        if (first := seen.add(game, level.puzzle, row)) is not None:
            groups.setdefault(first, [first]).append(row)
        step((row + 1) / len(pack.levels))
    for rows in sorted(groups.values()):
        text = f"Levels {spans(row + 1 for row in rows)} are the same puzzle"
        yield Finding(Tone.WARNING, text, tuple(pack.levels[row].id for row in rows))


def _repeats(groups: Sequence[Finding]) -> int:
    return sum(len(group.ids) - 1 for group in groups)


def _tally(faulty: Counter[Status], repeats: int) -> str:
    """A solvable level's only fault can be its stored solution."""
    parts = [f"{faulty[status]:,} {words}" for status, words in _FAULTS.items() if faulty[status]]
    nouns = (faulty[Status.SOLVABLE], "wrong stored solution"), (repeats, "duplicate")
    return ", ".join(parts + [count(number, noun) for number, noun in nouns if number]) or "no faults"


def _clashing(game: AnyGame, pack: Pack, heed: Callable[[], None]) -> Iterator[Finding]:
    """The levels that share a worst pair of colours. That is a warning, and no fault."""
    groups: dict[Clash, list[int]] = {}
    for row, level in enumerate(pack.levels):
        heed()
        if found := clashes(colours_of(game, level.puzzle), pack.palette):
            groups.setdefault(found[0], []).append(row)
    for clash, rows in sorted(groups.items()):
        text = f"Level{'s' * (len(rows) > 1)} {spans(row + 1 for row in rows)}: {in_words([clash], pack.palette)}"
        yield Finding(Tone.WARNING, text, tuple(pack.levels[row].id for row in rows))


def _told(change: diffing.Change) -> Finding:
    side = change.new or change.old
    assert side
    name = _title(side.row, side.level)
    text = f"{name if change.new else 'Old l' + name[1:]}: {change.words}"
    return Finding(Tone.BAD if change.regression else Tone.INFO, sentence(text), (side.level.id,))
