"""Reports on a whole pack: its faults, its duplicates and its differences from a file. They are made on a worker."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, NamedTuple

from ...core.colour.clashes import Clash, clashes, colours_of, in_words
from ...core.game.fairness import Fairness, minimum_at
from ...core.game.interface import AnyGame
from ...core.game.verdict import Verdict
from ...core.pack.duplicates import Seen
from ...core.pack.model import Level, Pack, SpareKind, as_played
from ...core.pack.spares import named_boards
from ...core.runtime.words import count, numbered, sentence, some_names
from ...solver import analysis
from ...solver.reports import diffing
from ...solver.reports.checking import Fault, FaultKind, level_faults, pack_faults
from ...solver.reports.spare_checks import spare_faults, spare_warnings
from ...solver.search.budget import Budget, Watcher
from ...solver.search.threads import core_count, in_order
from ...widgets.common.parts import Tone
from ...widgets.pack.findings import Finding

_REMEDIES = {FaultKind.STORED_RATING: ". Keep solution corrects it", FaultKind.MISSPELT_KEY: ", in a text editor"}

Steps = Callable[[float], None]  # hears the share done


class Audit(NamedTuple):
    game: AnyGame
    pack: Pack
    budget: Budget
    pool: Executor


class Report(NamedTuple):
    tone: Tone
    summary: str
    findings: Sequence[Finding]
    verdicts: Sequence[tuple[Level, Verdict]] = ()  # that were found on the way


def validation(
    audit: Audit, known: Mapping[Any, Verdict], fair: Mapping[Any, Fairness | None], watch: Watcher, step: Steps
) -> Report:
    """`known` and `fair` are the services' snapshots. What their searches have settled is not worked out again."""
    game, pack, budget, pool = audit
    unsuited: dict[str, list[str]] = {}  # by the level's id

    def judge(level: Level, watch: Watcher) -> tuple[Verdict, list[Fault], Fairness | None, bool]:
        verdict = known.get(as_played(level.puzzle))
        fresh = verdict is None or not (verdict.searched if verdict.solvable else verdict.final)
        if verdict is None or fresh:
            verdict = analysis.solve(game, level.puzzle, budget, watch, pack.palette)
        proved = analysis.with_stored_proof(game, level, verdict)
        least = minimum_at(pack.seating, pack.rows[level.id])
        fairness = fair.get((as_played(level.puzzle), proved.plan))
        fairness = fairness or analysis.screened_fairness(game, level, proved, Budget(), least, watch)
        faults = [*level_faults(pack, level, proved, budget, watch), *spare_faults(pack, level, budget, watch)]
        unsuited[level.id] = spare_warnings(pack, pack.rows[level.id], proved, watch)
        return verdict, faults, fairness, fresh

    of_pack = [Finding(Tone.BAD, sentence(fault), ()) for fault in pack_faults(pack)]
    findings, found, boosted, faulty = list(of_pack), [], 0, Counter[FaultKind]()
    by_colours, unfair = dict[str, list[int]](), list[Finding]()
    with closing(in_order(judge, pack.levels, core_count(), pool, watch)) as results:
        for row, (level, (verdict, faults, fairness, fresh)) in enumerate(zip(pack.levels, results, strict=True)):
            for kind, text in faults:
                if kind is FaultKind.COLOURS:  # one pair in the palette may fail every level
                    by_colours.setdefault(text, []).append(row)
                    continue
                of_spare = kind is FaultKind.STORED_RATING and text.startswith(tuple(SpareKind))
                tone = Tone.WARNING if kind is FaultKind.UNPROVEN else Tone.BAD
                words = f"{level_title(row, level)}: {text}{'' if of_spare else _REMEDIES.get(kind, '')}"
                findings.append(Finding(tone, words, (level.id,)))
            if fairness and (warning := fairness.warning(minimum_at(pack.seating, row))):
                unfair.append(Finding(Tone.WARNING, f"{level_title(row, level)}: {warning}", (level.id,)))
            if fresh:
                found.append((level, verdict))
            faulty.update({fault.kind for fault in faults})
            boosted += verdict.boosters > 0
            step(0.8 * (row + 1) / len(pack.levels))
    for text, rows in by_colours.items():
        ids = tuple(pack.levels[row].id for row in rows)
        findings.append(Finding(Tone.BAD, f"{numbered('Level', (row + 1 for row in rows))}: {text}", ids))
    findings += (groups := list(_duplicates(game, pack, lambda share: step(0.8 + 0.2 * share))))
    told = f"{count(len(pack.levels), 'level')} checked: {_tally(faulty, _repeats(groups), len(of_pack))}"
    told += f"; {boosted:,} {'needs' if boosted == 1 else 'need'} an {game.wording.booster_noun}" if boosted else ""
    told += f"; {len(unfair):,} unfair" if unfair else ""
    flagged = [
        Finding(Tone.WARNING, f"{level_title(row, level)}: {text}", (level.id,))
        for row, level in enumerate(pack.levels)
        for text in unsuited[level.id]
    ]
    told += f"; {count(len(flagged), 'spare')} flagged" if flagged else ""
    alike = list(_clashing(game, pack, lambda: watch(0)))
    told += f"; {sum(len(each.ids) for each in alike):,} with colours that look alike" if alike else ""
    tone = Tone.BAD if findings else Tone.WARNING if unfair or flagged else Tone.GOOD
    return Report(tone, told, findings + unfair + flagged + alike, found)


def duplication(audit: Audit, _watch: Watcher, step: Steps) -> Report:
    findings = list(_duplicates(audit.game, audit.pack, step))
    repeats = _repeats(findings)
    told = f"{count(repeats, 'duplicate')} among {count(len(audit.pack.levels), 'level')}"
    return Report(Tone.WARNING, told, findings) if repeats else Report(Tone.GOOD, "No duplicates", ())


def level_title(row: int, level: Level) -> str:
    return f"Level {row + 1} “{level.name[:60]}”" if level.name else f"Level {row + 1}"


def _duplicates(game: AnyGame, pack: Pack, step: Steps) -> Iterator[Finding]:
    seen, groups = Seen[tuple[int, str]](), dict[tuple[int, str], list[tuple[int, str]]]()
    for row, level in enumerate(pack.levels):
        for name, board in named_boards(level):
            if first := seen.add(game, board.puzzle, (row, name)):
                groups.setdefault(first, [first]).append((row, name))
        step((row + 1) / len(pack.levels))
    for boards in sorted(groups.values()):
        mains = [row + 1 for row, name in boards if not name]
        names = [numbered("level", mains)] if mains else []
        names += [f"{name} of level {row + 1}" for row, name in boards if name]
        text = sentence(f"{' and '.join(names) if len(names) < 3 else some_names(names)} are the same puzzle")
        yield Finding(Tone.WARNING, text, tuple(dict.fromkeys(pack.levels[row].id for row, _ in boards)))


def _repeats(groups: Sequence[Finding]) -> int:
    """A level that repeats only itself, in a spare, counts once."""
    return sum(max(1, len(group.ids) - 1) for group in groups)


def _tally(faulty: Counter[FaultKind], repeats: int, of_pack: int) -> str:
    parts = [f"{faulty[kind]:,} {kind}" for kind in FaultKind if faulty[kind]]
    parts += [count(repeats, "duplicate")] if repeats else []
    parts += [f"{count(of_pack, 'fault')} outside the levels"] if of_pack else []
    return ", ".join(parts) or "no faults"


def _clashing(game: AnyGame, pack: Pack, heed: Callable[[], None]) -> Iterator[Finding]:
    """The levels that share a worst pair of colours. That is a warning, and no fault."""
    groups: dict[Clash, list[int]] = {}
    for row, level in enumerate(pack.levels):
        heed()
        if found := clashes(colours_of(game, level.puzzle), pack.palette):
            groups.setdefault(found[0], []).append(row)
    for clash, rows in sorted(groups.items()):
        text = f"{numbered('Level', (row + 1 for row in rows))}: {in_words([clash], pack.palette)}"
        yield Finding(Tone.WARNING, text, tuple(pack.levels[row].id for row in rows))


def comparison(audit: Audit, old: Pack, name: str, watch: Watcher, step: Steps) -> Report:
    report = _differences(audit, old, audit.pack, watch, step)
    return report._replace(summary=f"Since {name}: {report.summary}")


def _differences(audit: Audit, old: Pack, new: Pack, watch: Watcher, step: Steps) -> Report:
    """The levels that got worse come first."""
    diff, changes = diffing.Diff(old, new, annotations=True), list[diffing.LevelChange]()
    for change in diff.changes(audit.budget, core_count(), watch, audit.pool):
        changes.append(change)
        step(len(changes) / len(diff.pairs))
    findings = [_finding(change) for change in sorted(changes, key=lambda c: not c.regression) if change.kinds]
    summary = diffing.summary(changes).lower()
    if settings := diffing.changed_settings(old, new):
        findings.append(Finding(Tone.INFO, f"The pack's {', '.join(settings)} changed", ()))
        summary += ", and the pack's settings changed"
    worse = any(finding.tone is Tone.BAD for finding in findings)
    return Report(Tone.BAD if worse else Tone.INFO if findings else Tone.GOOD, summary, findings)


def _finding(change: diffing.LevelChange) -> Finding:
    side = change.new or change.old
    assert side
    name = level_title(side.row, side.level)
    text = f"{name if change.new else 'Old l' + name[1:]}: {change.words}"
    return Finding(Tone.BAD if change.regression else Tone.INFO, sentence(text), (side.level.id,))
