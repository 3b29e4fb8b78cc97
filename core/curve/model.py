"""A difficulty curve: tiers of settings, and perhaps a target score or pass rate for each level."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import Any, NamedTuple

from ..game.editing import Knob
from .plan import NO_PLAN, NO_SPARES, Plan, Spares, plan_knobs
from .schedule import NO_ROLE, Role, labels_of, lift_of, roles, settings_for, spares_of
from .teaching import NO_TEACHING

MAX_SLOTS = 100_000
DEFAULT_PLAYOUTS = 200
_EASY_RATE = 80  # percent, that must pass an introduction
_TUTORIAL_SCORE = 15  # about the highest. It only places a tutorial on a chart

LEVELS = Knob("levels", "Levels", 10, 1, MAX_SLOTS)
WINDOW_KNOBS = (
    Knob("minScore", "Lowest score", 0.0, 0, 100, hint="Not used while each level has its own target."),
    Knob("maxScore", "Highest score", 100.0, 0, 100, hint="Not used while each level has its own target."),
)
PLAYOUTS = Knob("playouts", "Playouts", DEFAULT_PLAYOUTS, 1, 1_000_000, hint="More is slower and steadier.")
EFFORT_KNOBS = (
    Knob("maxAttempts", "Attempts", 500, 1, 1_000_000, hint="Boards tried for one level, at most."),
    PLAYOUTS,
    Knob("maxNodes", "Solver budget", 2_000_000, 1, 1_000_000_000, hint="Positions stored for one board."),
)
TOLERANCE = Knob("tolerance", "Tolerance", 2.0, 0, 100, hint="How far a score may be from its own target.")
RATE_TOLERANCE = Knob("tolerance", "Tolerance", 5.0, 1, 100, hint="The points that a pass rate may be from its target.")


class Measure(Enum):
    """What targets are in. Both run from 0 to 100 points here, so a pass rate is in percent."""

    SCORE = "score"
    PASS_RATE = "pass rate"

    @property
    def unit(self) -> str:
        return "%" if self is Measure.PASS_RATE else ""

    @property
    def tolerance(self) -> Knob:
        return RATE_TOLERANCE if self is Measure.PASS_RATE else TOLERANCE


def with_attempts(attempts: int) -> tuple[Knob, ...]:
    """The effort knobs, with another default."""
    return replace(EFFORT_KNOBS[0], default=attempts), *EFFORT_KNOBS[1:]


class Aim(NamedTuple):
    """The points that count as a hit. They come in tenths, and every aim holds at least the nearest one."""

    centre: float
    reach: float
    measure: Measure = Measure.SCORE
    par: int = 0  # a tutorial's aim is this many moves, and any points will do

    @property
    def low(self) -> float:
        return _ends(self.centre, self.reach)[0]

    @property
    def high(self) -> float:
        return _ends(self.centre, self.reach)[1]

    def __str__(self) -> str:
        if self.par:
            return f"par {self.par}"
        low, high = max(0, self.low), min(self.high, 100)
        return (f"{low:g}–{high:g}" if low < high else f"{low:g}") + self.measure.unit

    def gap(self, points: float) -> float:
        """How far a value in the aim's own measure must rise (positive) or fall. To judge a level, see `targets`."""
        low, high = _ends(self.centre, self.reach)
        return 0 if self.par else max(low, min(points, high)) - points


@lru_cache(maxsize=256, typed=True)  # a climb asks several times for each board
def _ends(centre: float, reach: float) -> tuple[float, float]:
    low, high = math.ceil(10 * (centre - reach) - 1e-6) / 10, math.floor(10 * (centre + reach) + 1e-6) / 10
    return min(low, round(centre, 1)), max(high, round(centre, 1))


@dataclass(frozen=True)
class Tier:
    settings: Mapping[str, Any]  # a value for each of the game's tier knobs
    stream: int  # its own run of random numbers, so that other tiers can come and go
    kept: Mapping[str, Any] = field(default_factory=dict)  # unknown keys, as the newest version of the pack spells them

    @property
    def levels(self) -> int:
        return self.settings["levels"]

    @property
    def window(self) -> Aim:
        low, high = self.settings["minScore"], self.settings["maxScore"]
        return Aim((low + high) / 2, (high - low) / 2)


class Slot(NamedTuple):
    """All that one generated level depends on, but for the seed."""

    tier: Tier
    place: int  # in its tier, from 0
    aim: Aim
    targeted: bool  # it has its own target, and may use any size in its tier's range
    row: int = 0  # in the pack. Only a fitted pass rate depends on it
    role: Role = NO_ROLE  # its part in the plan, which the tier's settings and the aim already follow
    labels: tuple[str, ...] = ()
    spares: Spares = NO_SPARES

    @property
    def measure(self) -> Measure:
        return self.aim.measure

    def rising(self, first_key: str, last_key: str) -> range:
        """The counts that it may use, of something that rises across the tier between two settings."""
        first, last, levels = self.tier.settings[first_key], self.tier.settings[last_key], self.tier.levels
        if self.targeted:
            return range(min(first, last), max(first, last) + 1)
        span = abs(last - first)
        # Each count gets an equal run of levels. With too few levels for that, still end on the last count.
        step = self.place * (span + 1) // levels if levels > span else round(self.place * span / max(1, levels - 1))
        own = first + step if last >= first else first - step
        return range(own, own + 1)


@dataclass(frozen=True)
class Curve:
    tiers: tuple[Tier, ...]
    targets: tuple[float, ...] = ()  # one for each level, or none
    tolerance: float = TOLERANCE.default
    seed: int = 1
    start: int = 0  # the row of the first level that has a seat; while none has, the row from which levels take them
    kept: Mapping[str, Any] = field(default_factory=dict)
    seats: tuple[str | None, ...] = ()  # the id of each slot's level, as far as they are taken: see `seating`
    measure: Measure = Measure.SCORE  # of the targets and the tolerance. With no targets it is the score
    plan: Plan = NO_PLAN

    @cached_property
    def edges(self) -> tuple[int, ...]:
        """The first slot of each tier, and then the number of slots."""
        return tuple(accumulate((tier.levels for tier in self.tiers), initial=0))

    @property
    def length(self) -> int:
        return self.edges[-1]

    @cached_property
    def base_aims(self) -> tuple[Aim, ...]:
        """As the designer drew them, before the plan."""
        if self.targets:
            return tuple(Aim(target, self.tolerance, self.measure) for target in self.targets)
        return tuple(chain.from_iterable([tier.window] * tier.levels for tier in self.tiers))

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return roles(self.plan, [tier.settings for tier in self.tiers]) if self.plan else (NO_ROLE,) * self.length

    @cached_property
    def aims(self) -> tuple[Aim, ...]:
        return tuple(map(self._planned, self.base_aims, self.roles)) if self.plan else self.base_aims

    def _planned(self, aim: Aim, role: Role) -> Aim:
        in_rates = aim.measure is Measure.PASS_RATE
        if role.teaches:
            teaching = self.plan.teaching
            par = teaching.tutorials[role.tutorial - 1].par if role.tutorial else 0
            low, high = (_EASY_RATE, 100) if in_rates else (0, _TUTORIAL_SCORE if par else teaching[role.new].easy)
            return Aim((low + high) / 2, (high - low) / 2, aim.measure, par)
        if not role.beat:
            return aim
        lift = lift_of(self.plan, role)
        return aim._replace(centre=round(max(0, min(aim.centre + (-lift if in_rates else lift), 100)), 6))

    def slot(self, index: int) -> Slot:
        number = bisect_right(self.edges, index) - 1
        tier = self.tiers[number]
        slot = Slot(tier, index - self.edges[number], self.aims[index], bool(self.targets))
        if not self.plan:
            return slot
        plan, role = self.plan, self.roles[index]
        return slot._replace(
            tier=replace(tier, settings=settings_for(plan, role, tier.settings)),
            targeted=slot.targeted or role.teaches,
            role=role,
            labels=labels_of(plan, role),
            spares=spares_of(plan, role),
        )

    def unseated(self) -> "Curve":
        """What it asks for, whatever levels it lies over."""
        return replace(self, start=0, seats=()) if self.start or self.seats else self

    def slots(self) -> Iterator[Slot]:
        return map(self.slot, range(self.length))


def in_labels(advice: str, knobs: Sequence[Knob]) -> str:
    """Advice names settings by their keys in a file. The editor's table knows them by their labels."""
    labels = {knob.key: knob.label for knob in (*plan_knobs(NO_TEACHING), *knobs)}
    advice = re.sub(r" \((level|practice|percent|tutorials)\)", "", advice)  # Plan mode's sentences name none of these
    return re.sub(r"\b[a-z]+[A-Z]\w*", lambda key: labels.get(key[0], key[0]), advice)


def make_tier(knobs: Sequence[Knob], settings: Mapping[str, Any], stream: int) -> Tier:
    """Missing settings take their defaults, and those out of range are brought into it."""
    return Tier({knob.key: knob.nearest(settings.get(knob.key, knob.default)) for knob in knobs}, stream)


def make_curve(knobs: Sequence[Knob], tiers: Sequence[Mapping[str, Any]]) -> Curve:
    return Curve(tuple(make_tier(knobs, settings, stream) for stream, settings in enumerate(tiers)))
