"""`pourwright check`"""

import os
from pathlib import Path
from typing import Any, NamedTuple

import click

from ...core.colour.clashes import ADVISED_DISTANCE, SAME_DISTANCE
from ...core.formats.json.misspellings import idle_style
from ...core.game.fairness import USUAL_MINIMUM, Fairness, minimum_at
from ...core.game.registry import game_of
from ...core.game.verdict import Verdict
from ...core.pack.duplicates import Seen
from ...core.pack.model import Level, Pack
from ...core.pack.repeats import repeats, summary
from ...core.pack.spares import board_place, named_boards
from ...core.runtime.words import count
from ...solver import analysis
from ...solver.analysis import estimate_fairness
from ...solver.reports.checking import fairness_faults, level_faults, pack_faults
from ...solver.reports.spare_checks import spare_faults, spare_warnings
from ...solver.search.budget import Budget, Trial, Watcher
from ...solver.search.threads import in_order
from . import options, rules
from .output import emit, limit_record, say, telling_if_long, title, verdict_record, warn, with_progress


class _Entry(NamedTuple):
    file: Path
    pack: Pack
    row: int

    @property
    def level(self) -> Level:
        return self.pack.levels[self.row]

    @property
    def name(self) -> str:
        return f"{self.file}: {title(self.row, self.level)}"


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.FILE)
@click.option(
    "--min-color-distance",
    type=options.Finite(0, 100),
    metavar="N",
    help=f"Fault two colours closer than this CIEDE2000 in any colour vision; {ADVISED_DISTANCE:g} is advised. "
    f"[default: {SAME_DISTANCE:g}, in normal vision]",
)
@click.option(
    "--min-fairness",
    type=options.Finite(0, 100),
    metavar="N",
    help="Fault a level with hidden units that a careful player wins in under N% of games; 0 skips the games. "
    f"[default: only warn, under the tier's minimum or {USUAL_MINIMUM}]",
)
@click.option(
    "--repeats",
    "on_repeats",
    type=click.Choice(["show", "fail"], case_sensitive=False),
    help="Show where a pack repeats itself, in colours, size, shape, mechanics or solutions; or also fail it for that.",
)
@rules.options
@options.jobs
@options.budget
@options.as_json
def check(
    files: tuple[Path, ...],
    min_color_distance: float | None,
    min_fairness: float | None,
    on_repeats: str | None,
    profile: str | None,
    jobs: int,
    budget: Budget,
    as_json: bool,
) -> int:
    """The release gate: exit 1 if a pack or any of its levels has a fault.

    A level fails if it is invalid, unsolvable, unproven, blank, won at the start, or a duplicate of another in any of
    the files; if its stored solution, par or score is wrong; or if two of its colours can't be told apart. A misspelt
    key fails too, and so does a pack with no levels. An unfair level gets a warning, unless --min-fairness is given.
    Spare boards fail in the same ways, and one that no longer suits its level gets a warning.
    """
    packs = {file: rules.open_ruled(file, profile)[0] for file in {os.path.realpath(f): f for f in files}.values()}
    entries = [_Entry(file, pack, row) for file, pack in packs.items() for row in range(len(pack.levels))]
    of_packs = [f"{file}: {fault}" for file, pack in packs.items() for fault in pack_faults(pack)]
    for line in of_packs:
        (warn if as_json else say)(line)  # JSON output has one object a level, and nothing else
    for file, pack in packs.items():
        for line in idle_style(game_of(pack), pack.preview):
            warn(f"{file}: {line}")

    def fairness_of(entry: _Entry, verdict: Verdict, watch: Watcher) -> Fairness | None:
        game, least = game_of(entry.pack), minimum_at(entry.pack.seating, entry.row)
        if min_fairness is None:
            return analysis.screened_fairness(game, entry.level, verdict, budget, least, watch)
        trial = Trial(guesses=as_json) if min_fairness else Trial(games=0)
        return estimate_fairness(game, entry.level.puzzle, verdict, budget, trial, watch)

    def work(entry: _Entry, watch: Watcher) -> tuple[Verdict, Fairness | None, list[str], list[str]]:
        game, level = game_of(entry.pack), entry.level
        watch = telling_if_long(entry.name, watch)
        verdict = analysis.solve(game, level.puzzle, budget, watch, entry.pack.palette)
        verdict = analysis.with_stored_proof(game, level, verdict)
        fairness = fairness_of(entry, verdict, watch)
        faults = level_faults(entry.pack, level, verdict, budget, watch, min_color_distance)
        unfair = fairness_faults(fairness, min_fairness) if min_fairness else []
        faults += spare_faults(entry.pack, level, budget, watch, min_color_distance)
        unsuited = spare_warnings(entry.pack, entry.row, verdict, watch)
        return verdict, fairness, [fault.text for fault in faults] + unfair, unsuited

    results = with_progress(in_order(work, entries, jobs), len(entries), "Checking", quiet=as_json)
    seen: Seen[tuple[_Entry, str]] = Seen()  # with the name of a spare
    # Main boards come first, so that a spare gets the blame for repeating one.
    twins = [seen.add(game_of(entry.pack), entry.level.puzzle, (entry, "")) for entry in entries]
    failed = unfair = flagged = 0
    plans = {file: list[tuple[Any, ...]]() for file in packs}
    for entry, twin, (verdict, fairness, faults, unsuited) in zip(entries, twins, results, strict=True):
        game = game_of(entry.pack)
        for name, board in named_boards(entry.level):
            if first := seen.add(game, board.puzzle, (entry, name)) if name else twin:
                elsewhere = "" if first[0].file == entry.file else f" in {first[0].file}"
                fault = f"duplicate of {board_place(first[0].row, first[1])}{elsewhere}"
                faults.append(f"{name}: {fault}" if name else fault)
        flagged += len(unsuited)
        for line in () if as_json else unsuited:
            say(f"{entry.name}: warning: {line}")
        failed += bool(faults)
        plans[entry.file].append(analysis.winning_plan(game, entry.level, verdict) if on_repeats else ())
        least = min_fairness or minimum_at(entry.pack.seating, entry.row)
        if fairness and not (min_fairness or as_json) and (warning := fairness.warning(least)):
            unfair += 1
            say(f"{entry.name}: warning: {warning}")
        if as_json:
            record = verdict_record(game, entry.row, verdict) | limit_record(game, entry.level, verdict)
            record |= {"unfair": fairness.falls_under(least)} if fairness else {}
            record |= {"fairness": fairness.record()} if fairness and min_fairness else {}
            record |= {"unsuitedSpares": unsuited} if unsuited else {}
            emit({"file": str(entry.file), **record, "faults": faults})
            continue
        for fault in faults:
            say(f"{entry.name}: {fault}")
    repeated = [(file, each) for file, pack in packs.items() if on_repeats for each in repeats(pack, plans[file])]
    for file, each in repeated:
        (warn if as_json else say)(f"{file}: {each.words}")
    if not as_json:
        found = [f"{failed:,} with faults"] if failed else []
        found += [f"{count(len(of_packs), 'fault')} outside the levels"] if of_packs else []
        warned = f"; {unfair:,} unfair" if unfair else ""
        warned += f"; {summary([each for _, each in repeated]).lower()}" if on_repeats else ""
        warned += f"; {count(flagged, 'spare')} flagged" if flagged else ""
        say(f"{count(len(entries), 'level')} checked, {', '.join(found) or 'no faults'}{warned}")
    return 1 if failed or of_packs or (repeated and on_repeats == "fail") else 0
