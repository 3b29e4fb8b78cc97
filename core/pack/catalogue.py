"""Finding and ordering a pack's levels, for its table."""

import math
import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..game.interface import AnyGame
from ..game.limits import limit_of, own_stars, slack
from ..game.verdict import Verdict
from .level_search import Search, searched_text
from .model import Level
from .standing import Standing
from .stars import StarMoves

ANY_SPECIAL, NO_SPECIAL = "any", "none"

# By the order in which a sorted column shows them: the worst first.
VERDICTS = {
    "invalid": "Invalid",
    "unsolvable": "Unsolvable",
    "unknown": "Not proven",
    "booster": "Needs the booster",
    "solvable": "Solvable",
    "unchecked": "Not checked yet",
}
TROUBLED = "troubled"  # a filter for the first three
LIMITED, UNLIMITED, TIGHT = "limited", "unlimited", "tight"
LIMIT_FILTERS = {LIMITED: "With a move limit", UNLIMITED: "With no move limit", TIGHT: "No move to spare"}
FLAGGED, MISSED, UNFAIR, PLAYED, SET_ASIDE = "flagged", "missed", "unfair", "played", "set aside"
STANDING_FILTERS: dict[str, tuple[str, Callable[[Standing], bool]]] = {
    FLAGGED: ("Off target or unfair", lambda each: each.missed or each.unfair),
    MISSED: ("Off target", lambda each: each.missed),
    UNFAIR: ("Unfair", lambda each: each.unfair),
    PLAYED: ("With play data", lambda each: each.starts is not None),
    SET_ASIDE: ("Play data set aside", lambda each: each.observed is not None and each.observed.set_aside),
}
# The figures that can be both sorted by and held to a range, by their columns.
FIGURES: dict[str, Callable[[Standing], float | None]] = {
    "pass": lambda each: each.pass_percent,
    "fairness": lambda each: each.fair_percent,
    "observed": lambda each: each.observed_percent,
    "starts": lambda each: each.starts,
}


class Traits(NamedTuple):
    """What can be told of a level without a search."""

    summary: str
    colours: int
    features: tuple[str, ...]
    text: str  # all that a search for words looks through
    limit: int | None
    stars: StarMoves | None  # its own


@dataclass
class Entry:
    """A level as the table has it."""

    row: int
    level: Level
    traits: Traits
    verdict: Verdict | None
    score: float | None
    standing_of: Callable[[Level], Standing]

    @cached_property
    def standing(self) -> Standing:
        """Worked out on demand: it costs several times the rest, and most orders and filters do without."""
        return self.standing_of(self.level)

    @property
    def kind(self) -> str:
        """A key of VERDICTS."""
        if self.verdict is None:
            return "unchecked"
        return "booster" if self.verdict.boosters else self.verdict.status.value

    @property
    def moves(self) -> int | None:
        return len(self.verdict.plan) if self.verdict and self.verdict.solvable else None

    @property
    def slack(self) -> int | None:
        return slack(self.traits.limit, self.verdict)

    def is_of(self, kind: str) -> bool:
        """`kind` is TROUBLED, or a key of VERDICTS, LIMIT_FILTERS or STANDING_FILTERS."""
        if kind in STANDING_FILTERS:
            return STANDING_FILTERS[kind][1](self.standing)
        if kind in (LIMITED, UNLIMITED):
            return (self.traits.limit is not None) == (kind == LIMITED)
        if kind == TIGHT:
            return self.slack == 0
        return self.kind in (tuple(VERDICTS)[:3] if kind == TROUBLED else (kind,))


def traits_of(game: AnyGame, level: Level) -> Traits:
    text, puzzle = searched_text(level), level.puzzle
    colours = len(game.colours.tallies(puzzle)) if game.colours else 0
    limit, stars = limit_of(game.limits, puzzle), own_stars(game.limits, puzzle)
    return Traits(game.wording.summary(puzzle), colours, tuple(game.wording.features(puzzle)), text, limit, stars)


@dataclass(frozen=True)
class LevelFilter:
    """The table's filters. One that is empty or None lets everything through."""

    search: Search = field(default_factory=Search)
    verdict: str = ""
    feature: str = ""
    label: str | None = None
    scores: tuple[float, float] | None = None
    colours: tuple[int, int] | None = None
    figures: tuple[tuple[str, int, int], ...] = ()  # a key of FIGURES and its range, in whole numbers as shown

    def lets_through(self, entry: Entry, total: int) -> bool:
        traits, score = entry.traits, entry.score
        if self.verdict and not entry.is_of(self.verdict):
            return False
        if self.feature in (ANY_SPECIAL, NO_SPECIAL):
            if bool(traits.features) != (self.feature == ANY_SPECIAL):
                return False
        elif self.feature and self.feature not in traits.features:
            return False
        if self.scores and (score is None or not self.scores[0] <= score <= self.scores[1]):
            return False
        if self.colours and not self.colours[0] <= traits.colours <= self.colours[1]:
            return False
        for key, low, high in self.figures:
            if (figure := FIGURES[key](entry.standing)) is None or not low <= round(figure) <= high:
                return False
        labelled = self.label is None or self.label in entry.level.labels
        return labelled and self.search.finds(entry.row, entry.level, traits.text, total)


def natural(text: str) -> tuple[Any, ...]:
    """A sort key under which "Level 9" comes before "Level 10"."""
    parts = re.split(r"([0-9]{1,18})", text.casefold())
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts))


def _last_if_none(value: float | None) -> float:
    return math.inf if value is None else value


ORDERS: dict[str, Callable[[Entry], Any]] = {
    "number": lambda entry: entry.row,
    "name": lambda entry: (not entry.level.name, natural(entry.level.name)),
    "verdict": lambda entry: list(VERDICTS).index(entry.kind),
    "moves": lambda entry: _last_if_none(entry.moves),
    "limit": lambda entry: _last_if_none(entry.traits.limit),
    "slack": lambda entry: _last_if_none(entry.slack),
    "stars": lambda entry: entry.traits.stars or (math.inf,),
    "score": lambda entry: _last_if_none(entry.score),
    "target": lambda entry: entry.standing.target.aim.centre if entry.standing.target else math.inf,
    **{key: lambda entry, of=of: _last_if_none(of(entry.standing)) for key, of in FIGURES.items()},
    "size": lambda entry: natural(entry.traits.summary),
    "special": lambda entry: (not entry.traits.features, entry.traits.features),
    "labels": lambda entry: (not entry.level.labels, natural(", ".join(entry.level.labels))),
    "spares": lambda entry: len(entry.level.spares),
    "pinned": lambda entry: not entry.level.pinned,
    "notes": lambda entry: (not entry.level.notes, entry.level.notes.casefold()),
}
_OPTIONAL = "moves", "limit", "slack", "stars", "score", "target", *FIGURES  # levels without one stay at the end


def arranged(
    entries: list[Entry], level_filter: LevelFilter, order: str, *, descending: bool, kept: Container[str]
) -> list[int]:
    """The rows to show. Those whose ids are `kept` show whatever the filter says."""
    found = [entry for entry in entries if entry.level.id in kept or level_filter.lets_through(entry, len(entries))]
    found.sort(key=ORDERS[order], reverse=descending)
    if descending and order in _OPTIONAL:
        found.sort(key=lambda entry: ORDERS[order](entry) in (math.inf, (math.inf,)))
    return [entry.row for entry in found]
