"""Choosing what a store's film shows, so that it lasts as long as the store asks."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, cycle, islice
from typing import Any, NamedTuple

from ...core.formats.exporters.store_presets import FILM_SECONDS, FPS
from ...core.runtime.errors import CannotShow
from ...core.runtime.words import numbered
from .exports import NoSimulation, PictureSettings, screens
from .screen import Screen

_PACES = 1, 1.25, 1.5, 1.75, 2
_EASY_PACE = 1.5  # the most that a film is hurried to take in one more of the chosen levels
_MOST_TRIED = 12  # levels beyond the chosen ones

PlanOf = Callable[[int], Sequence[Any]]  # a row's solution, which is empty if it has none


class Cut(NamedTuple):
    rows: tuple[int, ...]
    pace: float
    skip: int  # the last level's opening moves, which are left out
    length: int  # frames

    @property
    def words(self) -> str:
        pace = f" at {self.pace:g}× speed" if self.pace != 1 else ""
        late = f", joining level {self.rows[-1] + 1:,} at move {self.skip + 1:,}" if self.skip else ""
        levels = numbered("level", [row + 1 for row in dict.fromkeys(self.rows)])
        return f"{levels}{pace} in {self.length / FPS:.0f} s{late}"


def cut_to_length(settings: PictureSettings, chosen: Sequence[int], plan_of: PlanOf, watch: Callable[[], None]) -> Cut:
    """Too short a film goes on to the next levels. Too long a one is hurried, and then begins later in its solution."""
    least, most = (round(seconds * FPS) for seconds in FILM_SECONDS)

    @cache
    def frames(row: int, pace: float, skip: int) -> int:
        watch()
        screen = settings.screen(row, plan_of(row), NoSimulation())
        return sum(1 for _ in islice(screens(screen, FPS, pace, None, skip), most + 1))

    def length(rows: Sequence[int], pace: float, skip: int = 0) -> int:
        return sum(frames(row, pace, 0) for row in rows[:-1]) + frames(rows[-1], pace, skip) if rows else 0

    def can_follow(row: int) -> bool:
        try:
            return bool(row not in chosen and plan_of(row) and frames(row, 1, 0))
        except CannotShow:
            return False

    rows: list[int] = []
    for row in filter(plan_of, chosen):
        if length(rows, 1) >= least and length([*rows, row], _EASY_PACE) > most:
            break
        rows.append(row)
    if not rows:
        raise CannotShow("there is nothing to film, since no solution is known")
    total = len(settings.pack.levels)
    after = (row % total for row in range(rows[-1] + 1, rows[-1] + min(total, _MOST_TRIED + 1)))
    more = cycle(chain(filter(can_follow, after), tuple(rows)))
    while length(rows, 1) < least:
        rows.append(next(more))
    pace = next((pace for pace in _PACES if length(rows, pace) <= most), _PACES[-1])
    skips = range(len(plan_of(rows[-1])) - 1)
    skip = bisect_left(skips, True, key=lambda skip: length(rows, pace, skip) <= most)
    return Cut(tuple(rows), pace, skip, min(max(length(rows, pace, skip), least), most))


def cut_screens(settings: PictureSettings, cut: Cut, plan_of: PlanOf) -> Iterator[Screen]:
    """Exactly `cut.length` of them, even where one move alone lasts too long."""

    def endless() -> Iterator[Screen]:
        for place, row in enumerate(cut.rows, 1):
            screen, last = settings.screen(row, plan_of(row)), place == len(cut.rows)
            yield from screens(screen, FPS, cut.pace, None, cut.skip if last else 0)
            while last:
                yield screen
                screen.advance(1 / FPS)

    return islice(endless(), cut.length)
