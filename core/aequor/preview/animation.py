"""One move, as a scene for any moment of it. Times are seconds at the usual pace; x is in columns, y in rows."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...preview import eases
from ...preview.eases import ramp
from ...preview.vessel import Floats
from .. import rules
from ..level import Chamber, Move, SeedState, ToolKind, run_of, slab_of
from . import particles
from .layout import ChamberLayout
from .levels import LevelChange, Step, levels_of
from .particles import PARTICLE_COLUMNS
from .water import MOUTH, RIPPLE, WaterPath, path_of, rippled, surface

TRAIL = 13  # points along a moving measure, from its head
COLUMN, ROW, OPEN, DROWNED, MARK_FROM = range(5)  # columns of `AequorScene.seeds`; a sixth is where the mark ends

USUAL_SECONDS = 1.3, 1.1  # seconds, by ToolKind
MOST_FOLLOWED = 250  # measures; only water that was not at rest has more

# Times: the tool has faded in; the jar starts to pour; the mallet strikes; the stone gives way.
_APPEAR, _TIPPED, _STRIKE, _BREAK = 0.1, 0.24, 0.26, 0.42
_GAP, _RUSH = 0.16, 2.2  # between measures, and for all those gaps together
# Durations: stone crumbles; a measure leaves its cell; it levels out; a seed opens; a win is celebrated.
_CRUMBLE, _LEAVE, _LEVEL, _BLOOM, _CELEBRATION = 0.2, 0.14, 0.22, 0.55, 0.75
_SPREAD = 0.5  # seconds in which a pool sinks, or spreads over a cut wall
_LAG = np.linspace(0, _GAP, TRAIL)  # of each point of a trail behind its head, so that measures join in a stream
_MOST_RIPPLES = 6


class ToolPose(NamedTuple):
    tool: ToolKind
    x: float
    y: float  # of a jar's mouth as it pours, or a chisel's edge
    opacity: float = 1.0
    swing: float = 0.0  # a jar pours at 1; a mallet strikes at 1, and is drawn back below 0
    golden: bool = False


@dataclass(frozen=True)
class AequorScene:
    stone: Floats
    tops: Floats  # by the rules
    levels: Floats  # as drawn
    line: Floats  # see `surface`
    seeds: Floats
    cracks: Floats  # from 0 to 1, for each column's top course
    measures: Floats = field(default_factory=lambda: np.zeros((0, TRAIL, 2)))
    sizes: Floats = field(default_factory=lambda: np.zeros((0, TRAIL)))  # of those points, from 0 to 1
    particles: Floats = field(default_factory=lambda: np.zeros((0, PARTICLE_COLUMNS)))
    pose: ToolPose | None = None
    celebration: float = 0.0  # how far a win's celebration has come, from 0 to 1


def seeds_of(chamber: Chamber) -> Floats:
    seeds = []
    for seed in chamber.seeds:
        state, run = chamber.seed_state(seed), run_of(chamber.stone, *seed)
        seeds.append((*seed, state is SeedState.OPEN, state is SeedState.DROWNED, run.start, run.stop))
    return np.array(seeds, float).reshape(-1, 6)


def at_rest(chamber: Chamber) -> AequorScene:
    stone, tops = np.array(chamber.stone, float), np.array(chamber.tops, float)
    levels = levels_of(chamber)
    return AequorScene(stone, tops, levels, surface(stone, levels), seeds_of(chamber), np.zeros(chamber.width))


class ToolAnimation:
    def __init__(
        self, before: Chamber, move: Move, after: Chamber, layout: ChamberLayout, *, in_hand: bool = False
    ) -> None:
        """A tool that is `in_hand` was in the picture already, and does not fade in."""
        self._in_hand = in_hand
        self.move, self._rows, self._poured = move, layout.rows, move.tool is ToolKind.JAR
        self._stone, self._tops = np.array(before.stone, float), np.array(before.tops, float)
        self._cut = self._stone - after.stone
        moving = self._poured or before.water != after.water
        self.paths = _paths(before, move, layout._replace(tall=1.0)) if moving else ()
        # Water that a cut under the surface sets free moves within its own pool, which is seen only to sink.
        self._submerged = not self._poured and levels_of(before)[move.column] > before.stone[move.column]
        self.starts = _starts(self.paths, _TIPPED if self._poured else _BREAK + 0.6 * _CRUMBLE)
        self.arrivals = self.starts + [path.takes for path in self.paths]
        self._changes = self._top_changes(after)
        self._seeds = seeds_of(before), seeds_of(after)
        self._turns = self._seed_turns()
        self._levels, levelled = self._level_change(before, after)
        starts = () if self._submerged else zip(self.starts, self.paths, strict=True)
        falls = sorted((start + time, x) for start, path in starts for time, x in path.landings)
        landings = [(time, x, float(self._levels.at(time, 1)[int(x)])) for time, x in falls]
        self._landings = np.reshape(landings, (-1, 3))
        self._withdraws = float(self.starts.max(initial=0)) + 0.1 if self._poured else _BREAK + 0.1
        settled = float(self._changes[:, :2].sum(axis=1).max(initial=levelled))
        self._celebrates = max(settled, self._turns[:, 0].max(initial=0) + 0.3) if rules.is_won(after) else np.inf
        bursts = (particles.SPLASH, landings), *self._debris(before), *self._win_bursts(after)
        self._particles = particles.ToolParticles(bursts)
        self.length = float(
            max(
                settled,
                self._particles.ends,
                self._withdraws + 0.3,
                self.arrivals.max(initial=0) + _LEVEL,
                self._landings[:, 0].max(initial=0) + RIPPLE,
                self._turns[:, 0].max(initial=0) + _BLOOM,
                self._celebrates + _CELEBRATION if rules.is_won(after) else 0,
            )
        )

    def at(self, time: float) -> AequorScene:
        crumbled = float(ramp(time - _BREAK, _CRUMBLE))
        stone = self._stone - self._cut * crumbled
        start, takes, column, by = self._changes.T
        tops = self._tops + np.bincount(column.astype(int), by * ramp(time - start, takes), len(stone))
        tops, levels = np.maximum(tops, stone), np.maximum(self._levels.at(time, crumbled), stone)
        ages = time - self._landings[:, 0]
        splashes = np.stack([self._landings[:, 1], ages], axis=1)[(ages > 0) & (ages < RIPPLE)][-_MOST_RIPPLES:]
        line = rippled(surface(stone, levels), stone, splashes)
        away = np.abs(np.arange(len(stone)) - self.move.column) / max(self._cut.sum(), 1)
        cracks = self._cut * ramp(time - _STRIKE - 0.1 * away, 0.07) * (crumbled < 1)
        return AequorScene(
            stone,
            tops,
            levels,
            line,
            self._seeds_at(time, crumbled),
            cracks,
            *self._measures(time, line, stone),
            self._particles.at(time),
            self._pose(time),
            float(np.clip((time - self._celebrates) / _CELEBRATION, 0, 1)),
        )

    def _level_change(self, before: Chamber, after: Chamber) -> tuple[LevelChange, float]:
        """With the time at which it ends."""
        leaving, arriving = list[Step](), list[Step]()
        for start, arrival, path in () if self._submerged else zip(self.starts, self.arrivals, self.paths, strict=True):
            if path.source is not None:
                leaving.append(Step(start - 0.3 * _LEAVE, 2 * _LEAVE, *path.source))
            if path.rest is not None:
                # A course is full before the next one starts.
                arriving = [step.ended_by(arrival) if step.row < path.rest.row else step for step in arriving]
                arriving.append(Step(arrival, _LEVEL, *path.rest))
        rest = (_BREAK if self._submerged else self.arrivals.max(initial=_BREAK + 0.6 * _CRUMBLE), _SPREAD)
        rest = (0.0, self.arrivals.max() + _LEVEL) if self._poured else rest
        return LevelChange(before, after, leaving, arriving, rest), sum(rest)

    def _top_changes(self, after: Chamber) -> Floats:
        """Each rise or fall of a column's top: a start, a duration, the column and the rows. They add up to `after`."""
        changes: list[tuple[float, ...]] = [(_BREAK, _CRUMBLE, int(cut), -1.0) for cut in np.flatnonzero(self._cut)]
        for start, arrival, path in zip(self.starts, self.arrivals, self.paths, strict=True):
            if path.source is not None:
                changes.append((start - 0.3 * _LEAVE, 1.5 * _LEAVE, path.source.column, -1.0))
            if path.rest is not None:
                changes.append((arrival - 0.03, _LEVEL, path.rest.column, 1.0))
        followed = np.reshape(changes, (-1, 4))
        unseen = after.tops - self._tops - np.bincount(followed[:, 2].astype(int), followed[:, 3], after.width)
        last = self.arrivals.max(initial=_BREAK)
        changes += [(last, 2 * _LEVEL, int(column), unseen[column]) for column in np.flatnonzero(unseen)]
        return np.reshape(sorted(changes), (-1, 4))

    def _seed_turns(self) -> Floats:
        """Each change of a seed's state: its time, the seed, and the change in openness and in drowning."""
        turns = []
        for number, (column, row) in enumerate(self._seeds[0][:, (COLUMN, ROW)]):
            above = self._tops[int(column)] - row
            for start, takes, _, by in self._changes[self._changes[:, 2] == column]:
                turn = int(above + by == 1) - int(above == 1), int(above + by > 1) - int(above > 1)
                above += by
                if any(turn):
                    turns.append((start + takes / 2, number, *turn))
        return np.reshape(turns, (-1, 4))

    def _seeds_at(self, time: float, crumbled: float) -> Floats:
        (before, after), (start, number, opens, drowns) = self._seeds, self._turns.T
        seeds = before.copy()
        seeds[:, MARK_FROM:] += (after - before)[:, MARK_FROM:] * crumbled
        for state, by, takes in ((OPEN, opens, _BLOOM), (DROWNED, drowns, 0.4 * _BLOOM)):
            seeds[:, state] += np.bincount(number.astype(int), by * np.clip((time - start) / takes, 0, 1), len(seeds))
        return seeds

    def _measures(self, time: float, line: Floats, stone: Floats) -> tuple[Floats, Floats]:
        moving = np.flatnonzero((self.starts < time) & (time < self.arrivals + _LEVEL) & (not self._submerged))
        gone = time - self.starts[moving, None] - _LAG
        places = [self.paths[n].places(np.maximum(t, 0), line, stone) for n, t in zip(moving, gone, strict=True)]
        grown = ramp(gone, 0.02) * (0.6 + 0.4 * ramp(gone, _LEAVE)) if self._poured else ramp(gone, 0.6 * _LEAVE)
        sunk = ramp(time - self.arrivals[moving, None] - _LAG, _LEVEL - _GAP)
        return np.reshape(places, (-1, TRAIL, 2)), grown * (1 - sunk)

    def _pose(self, time: float) -> ToolPose:
        tool, x, over = self.move.tool, self.move.column + 0.5, time - self._withdraws
        opacity = (1.0 if self._in_hand else eases.smooth(time / _APPEAR)) * (1 - eases.smooth((over - 0.1) / 0.2))
        if self._poured:
            tipped = eases.smooth(time / _TIPPED) * (0.88 + 0.12 * min(time / self._withdraws, 1))
            return ToolPose(tool, x, self._rows + MOUTH, opacity, tipped * (1 - eases.smooth(over / 0.3)))
        drawn = 0.65 * _STRIKE
        falling = eases.in_quad(min(max(time - drawn, 0) / (_STRIKE - drawn), 1))
        swing = -0.8 * eases.smooth(time / drawn) + 1.8 * falling - eases.smooth((time - _STRIKE) / 0.3)
        bite = 0.2 * eases.smooth((time - _STRIKE + 0.02) / 0.05) - 0.7 * eases.smooth(over / 0.3)
        return ToolPose(tool, x, self._stone[self.move.column] - bite, opacity, swing)

    def _debris(self, before: Chamber) -> list[tuple[particles.Burst, list[particles.Origin]]]:
        if self._poured:
            return []
        top = before.stone[self.move.column]
        blocks = [(_BREAK, column + 0.5, top - 0.4) for column in slab_of(before.stone, self.move.column)]
        return [
            (particles.DUST, blocks),
            (particles.CHIPS, blocks),
            (particles.STRIKE, [(_STRIKE, self.move.column + 0.5, top)]),
        ]

    def _win_bursts(self, after: Chamber) -> list[tuple[particles.Burst, list[particles.Origin]]]:
        opened = after.seeds if rules.is_won(after) else ()
        flowers = [(self._celebrates, column + 0.5, row + 1.0) for column, row in opened]
        return [(particles.PETALS, flowers), (particles.SPARKLES, flowers)]


@lru_cache(maxsize=4)  # dragging the slider asks for one move again and again
def _paths(before: Chamber, move: Move, layout: ChamberLayout) -> tuple[WaterPath, ...]:
    falls = islice(rules.falls(_shallow(before, move), move), MOST_FOLLOWED)
    return tuple(path_of(fall, move.tool is ToolKind.JAR, layout) for fall in falls)


def _shallow(chamber: Chamber, move: Move) -> Chamber:
    """Turn water far below a cut into stone. It stays put anyway, and tracing its measures would be slow."""
    if move.tool is ToolKind.JAR:
        return chamber
    tops, cut = chamber.tops, chamber.stone[move.column]
    stone = tuple(max(own, min(top, cut) - 3) for own, top in zip(chamber.stone, tops, strict=True))
    return replace(chamber, stone=stone, water=tuple(map(int.__sub__, tops, stone)))


def _starts(paths: tuple[WaterPath, ...], first: float) -> Floats:
    """When each measure sets out. One with a short path waits, so that they also arrive in order."""
    gap = min(_GAP, _RUSH / max(len(paths), 1))
    starts, start, arrival = [], first - gap, 0.0
    for path in paths:
        start = max(start + gap, arrival + gap / 2 - path.takes)
        arrival = start + path.takes
        starts.append(start)
    return np.array(starts, float)
