"""`pourwright check`"""

import os
from pathlib import Path
from typing import NamedTuple

import click

from ...core.clashes import colour_faults
from ...core.duplicates import Seen
from ...core.games import game_of
from ...core.pack import Pack
from ...core.verdict import Verdict
from ...core.words import count
from ...solver import analysis
from ...solver.budget import Budget, Watcher
from ...solver.checking import faults_of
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
@rules.options
@options.jobs
@options.budget
@options.as_json
def check(
    files: tuple[Path, ...], min_color_distance: float, profile: str | None, jobs: int, budget: Budget, as_json: bool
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

    def work(entry: _Entry, watch: Watcher) -> Verdict:
        game, level = game_of(entry.pack), entry.pack.levels[entry.row]
        verdict = analysis.solve(game, level.puzzle, budget, watch, entry.pack.palette)
        return analysis.with_stored_proof(game, level, verdict)

    verdicts = with_progress(in_order(work, entries, jobs), len(entries), "Checking", quiet=as_json)
    seen: Seen[_Entry] = Seen()
    failed = 0
    for entry, verdict in zip(entries, verdicts, strict=True):
        faults = _faults(entry, verdict, seen)
        puzzle = entry.pack.levels[entry.row].puzzle
        faults += colour_faults(game_of(entry.pack), puzzle, entry.pack.palette, min_color_distance)
        failed += bool(faults)
        if as_json:
            record = verdict_record(game_of(entry.pack), entry.row, verdict)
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
