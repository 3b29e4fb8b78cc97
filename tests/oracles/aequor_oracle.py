"""Aequor as docs/design/aequor.md states it. A state is (stone, water), and a move is (whether it cuts, column)."""

from fractions import Fraction
from functools import cache
from itertools import takewhile


def rests_at(stone, tops, start):
    """None for a shaft."""
    ways = range(start - 1, -1, -1), range(start + 1, len(stone))
    course, places = tops[start] - 1, []
    if tops[start] > stone[start]:
        places = [c for way in ways for c in takewhile(lambda c: stone[c] <= course, way) if tops[c] <= course]
    if not places:
        places = [start]
        for way in ways:
            places += takewhile(lambda c, back=way.step: tops[c] <= tops[c - back], way)
        if 0 in places or len(stone) - 1 in places:
            return None
    return sorted(places, key=lambda c: (tops[c], abs(c - start), c))[0]


def rain(state, columns):
    stone, tops = state[0], [a + b for a, b in zip(*state, strict=True)]
    for column in columns:
        if (place := rests_at(stone, tops, column)) is not None:
            tops[place] += 1
    return tuple(stone), tuple(top - own for top, own in zip(tops, stone, strict=True))


def settle(state):
    stone, water = state
    cells = [(stone[c] + depth, c) for c in range(len(stone)) for depth in range(water[c])]
    return rain((stone, [0] * len(stone)), [column for _, column in sorted(cells)])


def make(state, move):
    (stone, water), (cutting, column) = state, move
    if not cutting:
        return rain(state, [column] * 4)
    joined = [set(stone[min(c, column) : max(c, column) + 1]) == {stone[column]} for c in range(len(stone))]
    return settle(([own - cut for own, cut in zip(stone, joined, strict=True)], water))


def over(state, seeds):
    """The measures above each seed: 0 if it is open, and less if it is dry."""
    return [state[0][column] + state[1][column] - row - 1 for column, row in seeds]


def won(state, seeds):
    return not any(over(state, seeds))


def moves(state, jars, chisels):
    """A slab is cut by its first column alone."""
    stone = state[0]
    cuts = [(1, c) for c in range(len(stone)) if chisels and stone[c] and (c == 0 or stone[c - 1] != stone[c])]
    return [(0, c) for c in range(len(stone)) if jars] + cuts


def solutions(state, seeds, jars, chisels):
    """For each count of jars and chisels that wins, the first solution."""
    found, plans, waiting = {}, {(state, 0, 0): ()}, [(state, 0, 0)]
    for place in waiting:
        state, poured, cut = place
        if won(state, seeds):
            found.setdefault((poured, cut), plans[place])
            continue
        for move in moves(state, jars - poured, chisels - cut):
            if (after := (make(state, move), poured + 1 - move[0], cut + move[0])) not in plans:
                plans[after] = (*plans[place], move)
                waiting.append(after)
    return found


def canonical(state, seeds, jars, chisels):
    found = solutions(state, seeds, jars, chisels)
    return found[min(found, key=lambda tools: (sum(tools), tools[1]))] if found else None


@cache
def random_wins(state, seeds, jars, chisels):
    if won(state, seeds):
        return Fraction(1)
    options = [(after, move[0]) for move in moves(state, jars, chisels) if (after := make(state, move)) != state]
    chances = [random_wins(after, seeds, jars - 1 + cut, chisels - cut) for after, cut in options]
    return sum(chances, Fraction()) / max(len(chances), 1)
