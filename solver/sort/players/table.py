"""One simulated player's games as arrays, and the steps of a game that do not depend on the rules."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....core.players.audience import MOST_FORESIGHT, Player
from ....core.players.simulation import Games
from ....core.runtime.kernels import helper, wide
from ....core.sort import rules
from ....core.sort.level import Move, SortLevel
from ...search.states import Numbers
from ..special.encoding import Tubes
from .tastes import STEP

LOST_GAMES_KEPT = 24
MOST_VISITS = 2  # to one position

_PATIENCE = 12  # moves that make the board no tidier than it has been, after which a player gives up
_REPEAT = 3 * STEP  # what it costs to go back to a position, for each time that it has been seen
_FEWEST_OFFERS = 30  # of the extra tube. A game with it is four times as long, so only a sample gets it
_MANY_MOVES, _TOO_MANY_MOVES = 12, 40  # on offer. Past these, nobody thinks more than two moves ahead, or one
_VISITS = 2**10
_MODULUS = 2**31 - 1  # of the Lehmer generator
_GUMBEL = [-math.log(-math.log((step + 0.5) / 256)) for step in range(256)]
# The entries of `Table.cursor`. COUNT is the number of tubes in play, and 0 between games.
GAME, COUNT, CLOCK, _TAPS, _TIDIEST, _STALE, _RANDOM, _LOST, _OFFERS = range(9)


class Table(NamedTuple):
    """The game in hand, and the results so far."""

    start: Tubes  # the last is the extra one
    tubes: Tubes
    cursor: Numbers
    visits: Numbers  # (_VISITS, 2): a view's hash plus the game's number, and how often it was seen
    seeds: Numbers  # by game, so that an edit of the board changes few of them
    results: Numbers  # (games, 2): the taps of a win unaided, and of one with the extra tube; else -1
    taps: Numbers  # (LOST_GAMES_KEPT + 1, 1 + taps): how many there are, and each one as `_move` reads it
    noise: Numbers  # (256,)
    foresight: int
    patience: int
    offers: int  # how many lost games go on with the extra tube


def table_for(level: SortLevel, start: Tubes, player: Player, games: int, seed: int, longest_cork: int = 0) -> Table:
    units = sum([len(tube.units) for tube in level.tubes])
    return Table(
        start,
        tubes=start.copy(),
        cursor=np.zeros(9, np.int64),
        visits=np.zeros((_VISITS, 2), np.int64),
        seeds=_seeds(seed, games),
        results=np.full((games, 2), -1, np.int64),
        taps=np.zeros((LOST_GAMES_KEPT + 1, 51 + 5 * units), np.int64),
        noise=_noise(player.error),
        foresight=player.foresight,
        patience=_PATIENCE + longest_cork,
        offers=max(_FEWEST_OFFERS, games // 6) if rules.boosters_left(level) else 0,
    )


def games_of(table: Table) -> Games:
    unaided, boosted = (column[column >= 0].tolist() for column in table.results.T)
    lost = [tuple(map(_move, row[1 : 1 + row[0]].tolist())) for row in table.taps[: table.cursor[_LOST]]]
    return Games(unaided, boosted, lost, (len(table.results) - len(unaided)) / max(1, int(table.cursor[_OFFERS])))


@lru_cache(maxsize=2**12)
def _move(tap: int) -> Move:
    return Move(tap & 255, tap >> 8 & 255, tap >> 16)


@lru_cache(maxsize=16)
def _noise(error: float) -> Numbers:
    return np.array([round(STEP * error * each) for each in _GUMBEL], np.int64)


@lru_cache(maxsize=8)  # every level has the same
def _seeds(seed: int, games: int) -> Numbers:
    """numpy promises this generator's raw numbers for every version."""
    return (np.random.PCG64(seed).random_raw(games) % (_MODULUS - 1) + 1).astype(np.int64)


@helper
def begin_game(table: Table) -> None:
    cursor = table.cursor
    cursor[COUNT], cursor[CLOCK], cursor[_TAPS] = len(table.start) - 1, 0, 0
    cursor[_TIDIEST], cursor[_RANDOM] = -_MODULUS, table.seeds[cursor[GAME]]


@helper
def visits_to(table: Table, hashed: int) -> int:
    slot = hashed & _VISITS - 1
    return table.visits[slot, 1] if table.visits[slot, 0] == hashed + table.cursor[GAME] else 0


@helper
def note_view(table: Table, hashed: int, tidy: int) -> bool:
    """Count a visit, and note whether it is progress. False once the player gives up."""
    cursor, slot = table.cursor, hashed & _VISITS - 1
    table.visits[slot, 0], table.visits[slot, 1] = hashed + cursor[GAME], visits_to(table, hashed) + 1
    cursor[_STALE] = 0 if tidy > cursor[_TIDIEST] else cursor[_STALE] + 1
    cursor[_TIDIEST] = max(tidy, cursor[_TIDIEST])
    return cursor[_STALE] < table.patience


@helper
def foresight_among(table: Table, moves: int) -> int:
    return min(table.foresight, 1 if moves > _TOO_MANY_MOVES else 2 if moves > _MANY_MOVES else MOST_FORESIGHT)


@helper
def whim(table: Table, visits: int) -> int:
    """What is added to the worth of a move that leads to a position with this many visits."""
    random = table.cursor[_RANDOM] = (table.cursor[_RANDOM] & _MODULUS) * 48271 % _MODULUS  # masked: no sign to test
    return wide(table.noise[random >> 8 & 255]) - _REPEAT * visits


@helper
def note_tap(table: Table, source: int, target: int, quantity: int) -> None:
    taps = table.cursor[_TAPS] = table.cursor[_TAPS] + 1
    if taps < table.taps.shape[1]:
        table.taps[table.cursor[_LOST], taps] = source | target << 8 | quantity << 16


@helper
def note_win(table: Table) -> None:
    cursor = table.cursor
    table.results[cursor[GAME], cursor[COUNT] - len(table.start) + 1] = cursor[_TAPS]
    cursor[GAME], cursor[COUNT] = cursor[GAME] + 1, 0


@helper
def note_stuck(table: Table, alive: bool) -> None:
    """End the game, or go on with the extra tube."""
    cursor, unaided = table.cursor, len(table.start) - 1
    if cursor[COUNT] == unaided and cursor[_LOST] < LOST_GAMES_KEPT:
        table.taps[cursor[_LOST], 0] = cursor[_TAPS]
        cursor[_LOST] += 1
    offered = cursor[COUNT] == unaided and cursor[_OFFERS] < table.offers
    cursor[_OFFERS] += offered
    if offered and alive:
        cursor[COUNT], cursor[_TIDIEST] = unaided + 1, -_MODULUS
    else:
        cursor[GAME], cursor[COUNT] = cursor[GAME] + 1, 0
