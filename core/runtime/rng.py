"""Our own seeded random numbers, so that a seed gives the same level on every Python and platform."""

import hashlib
from collections.abc import Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


def seed_from(*parts: object) -> int:
    """A 63-bit seed that depends only on the parts, which must be plain values with a stable `repr`."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1


class Rng:
    """SplitMix64."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def roll(self) -> int:
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return bits ^ bits >> 31

    def below(self, limit: int) -> int:
        return self.roll() * limit >> 64

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        state = self._state
        for last in range(len(items) - 1, 0, -1):  # `below(last + 1)` written out, since deals are mostly this
            state = (state + 0x9E3779B97F4A7C15) & _MASK
            bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _MASK
            bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
            other = (bits ^ bits >> 31) * (last + 1) >> 64
            items[last], items[other] = items[other], items[last]
        self._state = state
