"""A level with special tubes or custom rules, as the numbers that kernels read.

In a position, a tube is its standard code (see `stacks.py`), with its *kind* in the bits above.

A kind is all that still sets a tube apart: its capacity, its one colour, its gate while that is shut, and the *marks*
that it has yet to be emptied down to. A mark is a key, or a *seam*: a hidden unit right under one of its own colour,
the only kind that can stop a pour. Opening a gate or passing a mark gives a kind with a lower number. So tubes are
interchangeable exactly when their numbers are equal, and a spent tube is like any other.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.sort.blockers.gates import Trigger
from ....core.sort.level import Mode, SortLevel, Tube
from ....core.sort.rule_board import COLUMNS
from ...search.budget import Meter
from ..standard.keys import key_shape
from ..standard.stacks import Stacks, encode
from .compiled_rules import NO_RULES, compiled

# Kernels inline this file's numbers.
# The columns of `CodedLevel.kinds`
CAPACITY, ACCEPTS, TAG, NO_IN, NO_OUT, TRIGGER, NUMBER = range(7)  # ACCEPTS is 0 for any colour
OPENED, PASSED = 7, 8  # the kinds that follow
MARK, MARK_KEY = 9, 10  # the highest mark's slot or -1, and its key's number plus one, or 0 for a seam
SEAM, SEAMS = 11, 12  # the highest seam's slot or -1, and how many lie above the bottom run
# The values of TRIGGER
NEVER, BY_COUNT, BY_COLOUR, BY_KEY, BY_MOVES = range(5)
# The columns of `CodedLevel.colours`
ID, TOTAL = 0, 1
# The entries of `CodedLevel.fault`. Once FAILED is set no rule is called again, and the sheet stays as the rule saw it.
FAILED, SOURCE, TARGET = 0, 1, 2
# The entries of `CodedLevel.tally` after those in `custom`: the work that the meter has yet to be told of, and how much of it
# makes rules fail, which ends a kernel that is in the middle of a long step
WORK, MOST_WORK = 2, 3

LONGEST_WAIT = 10_000  # moves: a bound counts no more of a cork, since the search has a bucket for every cost

_TRIGGERS = {Trigger.COMPLETED: BY_COUNT, Trigger.COLOUR: BY_COLOUR, Trigger.KEY: BY_KEY, Trigger.MOVES: BY_MOVES}
_UNMARKED = -1, 0, -1, 0
_UNIT_WORK = 1_500  # of building a coded, for each unit and tube

_Stops = Callable[[SortLevel, Tube], list[int]]  # the slots to take for seams


class CodedLevel(NamedTuple):
    stacks: Stacks
    kinds: NDArray[np.int64]  # (kinds, 13); kind 0 is the plain tube
    colours: NDArray[np.int64]  # (colours + 1, 2)
    shift: int  # the bits of a standard code
    corked: bool  # the moves made are then part of a position, as its *clock*, while a cork is shut
    limit: int  # the addresses of a profile's compiled rules, or 0
    win: int
    sheet: NDArray[np.int64]  # the board for those to read
    fault: NDArray[np.int64]  # (3,)
    tally: NDArray[np.int64]  # (4,)


def seams(level: SortLevel, tube: Tube) -> list[int]:
    stopping = level.hidden_stops and level.mode is Mode.RUN
    return [slot for slot in set(tube.hidden) if tube.units[slot] == tube.units[slot + 1]] if stopping else []


def build(level: SortLevel, extra: int, meter: Meter, stops: _Stops = seams) -> tuple[CodedLevel, NDArray[np.int64]]:
    """For a position of a valid level, with this many extra tubes. Raises RulesFailed."""
    stacks, codes = encode(level, max(map(level.capacity_of, level.tubes), default=0))
    counts, kinds = level.counts(), _Kinds(level, stops)
    shift = key_shape(stacks, 1)[0]
    tubes = [kinds.of(tube) << shift | code for tube, code in zip(level.tubes, codes.tolist(), strict=True)]
    rules = compiled(level.profile) if level.profile else NO_RULES
    sheet = np.zeros(1 + COLUMNS * (len(tubes) + extra) + counts.total() if level.profile else 0, np.int64)
    table, colours = np.array(kinds.rows, np.int64), np.array([(0, 0), *counts.items()], np.int64)
    corked = any(row[TRIGGER] == BY_MOVES for row in kinds.rows)
    fault, tally = np.zeros(3, np.int64), np.array([0, 0, 0, meter.budget.allowed_work], np.int64)
    coded = CodedLevel(stacks, table, colours, shift, corked, rules.limit, rules.win, sheet, fault, tally)
    meter.work += _UNIT_WORK * (counts.total() + len(tubes) + extra)
    return coded, np.array(tubes + [0] * extra, np.int64)


def shape_of(coded: CodedLevel, tubes: int) -> tuple[int, int]:
    """The bits of one tube, and the words of a key. The clock has the last word to itself."""
    width, words = key_shape(coded.stacks, tubes, (len(coded.kinds) - 1).bit_length())
    return width, words + coded.corked


class _Kinds:
    def __init__(self, level: SortLevel, stops: _Stops) -> None:
        self._level, self._stops = level, stops
        self._colours = {colour: number for number, colour in enumerate(level.counts(), 1)}
        self._locks = {tube.gate.number for tube in level.tubes if tube.gate and tube.gate.trigger is Trigger.KEY}
        self._numbers: dict[tuple[int, ...], int] = {}
        self.rows: list[tuple[int, ...]] = []
        self._number((level.capacity, 0, 0, 0, 0, NEVER, 0, 0, 0, *_UNMARKED))

    def _number(self, row: tuple[int, ...]) -> int:
        if self._numbers.setdefault(row, len(self.rows)) == len(self.rows):
            self.rows.append(row)
        return self._numbers[row]

    def of(self, tube: Tube) -> int:
        level = self._level
        tag = tube.tag if level.profile else 0
        if not (tube.special or tag):
            return 0
        base = level.capacity_of(tube), 0 if tube.accepts is None else self._colours.get(tube.accepts, -1), tag
        bottom = len(list(takewhile(tube.units[0].__eq__, tube.units))) if tube.units else 0
        marks = {(key.slot, key.number + 1) for key in tube.keys if key.number in self._locks}
        marks |= {(slot, 0) for slot in self._stops(level, tube)}
        opened = shut = 0
        state, gate = _UNMARKED, self._gate(tube)
        for slot, key in [(-1, 0), *sorted(marks)]:  # from the last kind that the tube can have, back to its first
            if slot >= 0:
                state = (slot, key, *state[2:]) if key else (slot, 0, slot, state[3] + (slot >= bottom))
            opened = self._number((*base, 0, 0, NEVER, 0, 0, opened, *state))
            shut = self._number((*base, *gate, opened, shut, *state)) if tube.gate else opened
        return shut

    def _gate(self, tube: Tube) -> tuple[int, ...]:
        if (gate := tube.gate) is None:
            return ()
        named = {Trigger.COLOUR: self._colours.get(gate.number, -1), Trigger.KEY: gate.number + 1}
        trigger, number = (
            (_TRIGGERS[gate.trigger], named.get(gate.trigger, gate.number)) if gate.trigger else (NEVER, 0)
        )
        return gate.blocks_in, gate.blocks_out, trigger, number
