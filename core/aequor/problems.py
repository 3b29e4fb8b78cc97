"""What is wrong with a chamber, worst first. Messages count columns and rows from 1."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from ..game.editing import Problem, Severity, Spot
from ..runtime.words import count
from .level import Chamber, drains, run_of
from .rules import is_won


@lru_cache(maxsize=256)
def find_problems(chamber: Chamber) -> tuple[Problem, ...]:
    for check in (_size_problems, _placement_problems):  # the second relies on what the first checks
        if found := tuple(Problem(Severity.INVALID, text, spots) for text, spots in check(chamber)):
            return found
    won = [Problem(Severity.WARNING, "every seed is open before any move")] if is_won(chamber) else []
    return (*(Problem(Severity.WARNING, text, spots) for text, spots in unopenable_seeds(chamber)), *won)


_Found = Iterator[tuple[str, tuple[Spot, ...]]]


def _size_problems(chamber: Chamber) -> _Found:
    stone, water = len(chamber.stone), len(chamber.water)
    if stone != water:
        lacking = f'column {min(stone, water) + 1} has no "{"stone" if stone < water else "water"}"'
        yield f'{lacking}: "stone" has {count(stone, "column")} and "water" has {water:,}', ()
    elif not stone:
        yield "the chamber has no columns", ()
    for key, number in (("height", chamber.height), ("jars", chamber.jars), ("chisels", chamber.chisels)):
        if number < 0:
            yield f'"{key}" is {number}; it can\'t be negative', ()
    for key, numbers in (("stone", chamber.stone), ("water", chamber.water)):
        for column, number in enumerate(numbers):
            if number < 0:
                yield f"column {column + 1} has {number} {key}; it can't be negative", (Spot(column, 0),)


def _placement_problems(chamber: Chamber) -> _Found:
    stone, tops = chamber.stone, chamber.tops
    for column, top in enumerate(tops):
        if top > chamber.height:
            yield f"column {column + 1} is {top:,} high, in a chamber of {chamber.height}", (Spot(column, 0),)
    if not chamber.seeds:
        yield "there is no seed: plant one in a basin", ()
    for seed in chamber.seeds:
        if not chamber.holds(seed):
            yield f"{_named(seed)} is outside the chamber", ()
        elif seed.row < stone[seed.column]:
            yield f"{_named(seed)} is in stone", (seed,)
    for column, seeds in Counter(seed.column for seed in chamber.seeds).items():
        if seeds > 1:
            yield f"column {column + 1} has {seeds} seeds", tuple(s for s in chamber.seeds if s.column == column)
    if loose := list(_loose_water(chamber)):
        others = f", nor in {count(len(loose) - 1, 'more column')}" if len(loose) > 1 else ""
        yield f"the water in column {loose[0].column + 1} is not settled{others}", tuple(loose)


def _loose_water(chamber: Chamber) -> Iterator[Spot]:
    """The unsettled water. Water is at rest exactly where it has a full course under it, from wall to wall."""
    tops = chamber.tops
    for column, top in enumerate(tops):
        if chamber.water[column]:
            run = run_of(chamber.stone, column, top - 1)
            if drains(chamber.stone, run) or min(tops[run.start : run.stop]) < top - 1:
                yield Spot(column, top - 1)


def unopenable_seeds(chamber: Chamber) -> _Found:
    """The seeds that provably never open. Stone is never added, so a seed's run of columns only grows."""
    runs = {seed: run_of(chamber.stone, *seed) for seed in chamber.seeds}
    walled = {seed: run for seed, run in runs.items() if not drains(chamber.stone, run)}
    for seed in (seed for seed in runs if seed not in walled):
        side = "left" if runs[seed].start == 0 else "right"
        yield f"{_named(seed)} can never open: its row drains into the {side} shaft", (seed,)
    for seed in walled:
        if higher := [other for other, run in walled.items() if other.row > seed.row + 1 and seed.column in run]:
            drowning = f"the water for the one in column {higher[0].column + 1} would drown it"
            yield f"{_named(seed)} can never open with the others: {drowning}", (seed, higher[0])


def _named(seed: Spot) -> str:
    return f"the seed in column {seed.column + 1}, row {seed.row + 1}"
