"""A set of search states with exact keys. The hash only says where to look; whole keys are compared."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.runtime.kernels import helper, kernel, subroutine
from ...core.runtime.words import count
from .budget import Meter, OutOfBudget
from .memory import LARGEST_SHARE, Claim

WORD_BITS = 63  # keys stay non-negative, so that shifts and sums never meet the sign

# What a resumable kernel returns. Those below FOUND mean "call again": after FULL, with more room.
PAUSED, FULL, FOUND, EXHAUSTED = 0, 1, 2, 3
SLICE = 300_000  # units of work between looks at the meter: a few milliseconds

_FIRST_BYTES = 2**16
_CALL_WORK = 20_000  # Python's, round one call of a kernel
_STATE_WORK, _BYTE_WORK = 100, 2  # of storing a state, and moving it as the room grows

Numbers = NDArray[np.int64]


class States(NamedTuple):
    keys: NDArray[np.int64]  # (room, words)
    notes: NDArray[np.int32]  # (room, columns): whatever the search records about a state
    slots: NDArray[np.int32]  # (2 * room + 1,): a state's number plus one, or 0 where vacant
    size: NDArray[np.int64]  # (1,): how many states there are


def key_words(codes: int, width: int) -> int:
    """The words of a key that `pack` makes from this many codes of `width` bits."""
    return max(1, -(-codes // (WORD_BITS // width)))


@helper
def pack(codes: Numbers, width: int, key: Numbers) -> None:
    word = shift = bits = 0
    for index in range(len(codes)):
        if shift + width > WORD_BITS:
            key[word] = bits
            word, shift, bits = word + 1, 0, 0
        bits |= codes[index] << shift
        shift += width
    key[word] = bits


@helper
def unpack(key: Numbers, width: int, codes: Numbers) -> None:
    word = shift = 0
    for index in range(len(codes)):
        if shift + width > WORD_BITS:
            word, shift = word + 1, 0
        codes[index] = key[word] >> shift & (1 << width) - 1
        shift += width


@helper
def slot_of(states: States, key: Numbers) -> int:
    """The slot that holds `key`, or the vacant one where it belongs."""
    mixed = np.uint64(0)
    for word in range(len(key)):
        mixed = (mixed ^ np.uint64(key[word])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    slot = int(np.int64((mixed >> np.uint64(32)) * np.uint64(len(states.slots)) >> np.uint64(32)))
    while states.slots[slot]:
        state, word = states.slots[slot] - 1, 0
        while word < len(key) and states.keys[state, word] == key[word]:
            word += 1
        if word == len(key):
            break
        slot = slot + 1 if slot + 1 < len(states.slots) else 0
    return slot


@helper
def is_full(states: States) -> bool:
    return states.size[0] == len(states.keys)


@helper
def add(states: States, slot: int, key: Numbers) -> int:
    """Store `key` in its vacant slot and give its number. The set must not be full."""
    state = states.size[0]
    for word in range(len(key)):
        states.keys[state, word] = key[word]
    states.slots[slot] = state + 1
    states.size[0] = state + 1
    return state


@subroutine
def clear(states: States) -> None:
    for slot in range(len(states.slots) if states.size[0] else 0):
        states.slots[slot] = 0
    states.size[0] = 0


@helper
def copy(numbers: Numbers, onto: Numbers) -> None:
    for index in range(len(numbers)):
        onto[index] = numbers[index]


@kernel
def _reindex(states: States, start: int, stop: int) -> None:
    for state in range(start, stop):
        states.slots[slot_of(states, states.keys[state])] = state + 1


class Arena:
    """Owns a `States`, charges it to the meter, and grows it as far as the budget allows."""

    def __init__(
        self,
        words: int,
        columns: int,
        meter: Meter,
        first: States | None = None,
        reindex: Callable[[States, int, int], None] = _reindex,
    ) -> None:
        """It starts in `first`, an empty set whose keys may be wider, if the budget has room for that.

        `reindex` fills in the slots of a range of states.
        """
        self._meter, self._reindex = meter, reindex
        self._charged, self._words = 0, words
        self._state_bytes = 8 * words + 4 * columns + 8
        self._claim: Claim | None = None  # the first allocation is too small to count
        # While it grows to its largest size, it also holds the old arrays, of a quarter that size.
        self._memory_limit = int(meter.budget.megabytes * 2**20 * LARGEST_SHARE / 1.25) // self._state_bytes
        self._limit = min(meter.nodes_left, self._memory_limit)
        if self._limit < 1:
            raise self._out_of_budget()
        if first is None or len(first.keys) > self._limit or first.keys.shape[1] < words:
            first = allocate(self._room_above(_FIRST_BYTES // self._state_bytes), words, columns)
        self.states = first

    def finished(self, outcome: int, work: int = 0) -> bool:
        """Take a kernel's outcome and work: either it has its answer, or all is made ready to call it again."""
        size = int(self.states.size[0])
        work += _CALL_WORK + (size - self._charged) * (_STATE_WORK + _BYTE_WORK * self._state_bytes)
        self._meter.nodes += size - self._charged
        self._charged = size
        if outcome in (FOUND, EXHAUSTED):
            self._meter.work += work  # an answer is kept, whatever it has cost
            return True
        self._meter.spend(work)
        self._meter.check()
        if outcome == FULL:
            self._grow(size)
        return False

    def run(self, step: Callable[[States], int], work: Callable[[int], int]) -> int:
        """Call a resumable kernel until it is FOUND or EXHAUSTED. `work` gives that of a call, from its outcome."""
        self._meter.spend(0)
        while not self.finished(outcome := step(self.states), work(outcome)):
            pass
        return outcome

    def _room_above(self, size: int) -> int:
        """Capacities are the limit divided by powers of four, so the old and the new together fit the budget."""
        room = self._limit
        while room // 4 > size:
            room //= 4
        return room

    def _grow(self, size: int) -> None:
        old = self.states
        if len(old.keys) >= self._limit:
            raise self._out_of_budget()
        room = self._room_above(len(old.keys))
        claim = self._claimed(room * self._state_bytes)
        new = allocate(room, self._words, old.notes.shape[1])
        new.size[0] = size
        # A first touch of memory is slow and lands all over the table, so take that cost in pieces.
        for start in range(0, len(new.slots), 2**21):
            new.slots[start : start + 2**21 : 1024] = 0
            self._meter.check()
        step = max(1, 2**20 // self._state_bytes)
        for start in range(0, size, step):
            stop = min(size, start + step)
            new.keys[start:stop], new.notes[start:stop] = old.keys[start:stop, : self._words], old.notes[start:stop]
            self._reindex(new, start, stop)
            self._meter.check()
        self.states, self._claim = new, claim

    def _claimed(self, size: int) -> Claim:
        """Time spent waiting for other threads' memory does not count, unless the budget's `patience` is set."""
        meter, budget = self._meter, self._meter.budget.megabytes * 2**20
        try:
            if meter.budget.patience:
                return Claim(size, budget, meter.check)
            with meter.stopped():
                return Claim(size, budget, meter.report)
        except MemoryError:
            raise self._out_of_budget(memory=True) from None

    def _out_of_budget(self, *, memory: bool = False) -> OutOfBudget:
        budget = self._meter.budget
        if memory or self._limit == self._memory_limit:
            return OutOfBudget(f"the search ran out of its {budget.megabytes:,} MB of memory")
        return OutOfBudget(f"the search ran out of its {count(budget.nodes, 'position')}")


def allocate(room: int, words: int, columns: int) -> States:
    try:
        keys, notes = np.empty((room, words), np.int64), np.empty((room, columns), np.int32)
        return States(keys, notes, np.zeros(2 * room + 1, np.int32), np.zeros(1, np.int64))
    except MemoryError:
        raise OutOfBudget("the search ran out of this computer's memory") from None
