"""`pourwright check`"""

import os
from pathlib import Path
from typing import NamedTuple

import click

from ...core.clashes import colour_faults
from ...core.duplicates import Seen
from ...core.fairness import Fairness
from ...core.games import game_of
from ...core.pack import Pack
from ...core.verdict import Verdict
from ...core.words import count
from ...solver import analysis
from ...solver.budget import Budget, Trial, Watcher
from ...solver.checking import faults_of
from ...solver.fairness import estimate, fairness_faults
from ...solver.threads import in_order
from . import options, rules
from .output import emit, say, title, verdict_record, warn, with_progress


class _Entry(NamedTuple):
    file: Path
    pack: Pack
    row: int


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.FILE)
@click.option(
    "--min-color-distance",
    type=options.Finite(0, 100),
    default=0,
    metavar="N",
    help="Fault two colours closer than this CIEDE2000 in any colour vision. 10 is advised.",
)
@click.option(
    "--min-fairness",
    type=options.Finite(0, 100),
    default=0,
    metavar="N",
    help="Fault a level with hidden units that a careful player wins in under N% of games.",
)
@rules.options
@options.jobs
@options.budget
@options.as_json
def check(
    files: tuple[Path, ...],
    min_color_distance: float,
    min_fairness: float,
    profile: str | None,
    jobs: int,
    budget: Budget,
    as_json: bool,
) -> int:
    """The release gate: exit 1 if any level has a fault.

    A fault is an invalid, unsolvable or unproven level, a duplicate of another in any of the files, or a
    stored solution that does not win.
    """
    packs = {file: rules.open_ruled(file, profile)[0] for file in {os.path.realpath(f): f for f in files}.values()}
    entries = [_Entry(file, pack, row) for file, pack in packs.items() for row in range(len(pack.levels))]

    for file, pack in packs.items():
        if not pack.levels:
            warn(f"{file}: the pack has no levels")

    def work(entry: _Entry, watch: Watcher) -> tuple[Verdict, Fairness | None]:
        game, level = game_of(entry.pack), entry.pack.levels[entry.row]
        verdict = analysis.solve(game, level.puzzle, budget, watch, entry.pack.palette)
        verdict = analysis.with_stored_proof(game, level, verdict)
        return verdict, estimate(game, level.puzzle, verdict, budget, Trial(), watch) if min_fairness else None

    verdicts = with_progress(in_order(work, entries, jobs), len(entries), "Checking", quiet=as_json)
    seen: Seen[_Entry] = Seen()
    failed = 0
    for entry, (verdict, fairness) in zip(entries, verdicts, strict=True):
        faults = _faults(entry, verdict, seen) + fairness_faults(fairness, min_fairness)
        puzzle = entry.pack.levels[entry.row].puzzle
        faults += colour_faults(game_of(entry.pack), puzzle, entry.pack.palette, min_color_distance)
        failed += bool(faults)
        if as_json:
            record = verdict_record(game_of(entry.pack), entry.row, verdict)
            record |= {"fairness": fairness.record()} if fairness else {}
            emit({"file": str(entry.file), **record, "faults": faults})
            continue
        for fault in faults:
            say(f"{entry.file}: {title(entry.row, entry.pack.levels[entry.row])}: {fault}")
    if not as_json:
        say(f"{count(len(entries), 'level')} checked, {f'{failed:,} with faults' if failed else 'no faults'}")
    return 1 if failed else 0


def _faults(entry: _Entry, verdict: Verdict, seen: Seen[_Entry]) -> list[str]:
    game, level = game_of(entry.pack), entry.pack.levels[entry.row]
    faults = faults_of(game, level, verdict, entry.pack.palette)
    if first := seen.add(game, level.puzzle, entry):
        elsewhere = "" if first.file == entry.file else f" in {first.file}"
        faults.append(f"duplicate of level {first.row + 1}{elsewhere}")
    return faults
