"""Playing one simulated player's games. Moves are chosen on the view, and made on the true position."""

import numpy as np

from ....core.players.audience import MOST_FORESIGHT, Player
from ....core.players.simulation import Games
from ....core.runtime.kernels import helper, kernel, subroutine
from ....core.sort.level import SortLevel
from ....core.sort.rule_kernel import BY_MOVES, NUMBER, TRIGGER, exploded
from ...search.budget import Meter, OutOfBudget
from ...search.states import Numbers, copy
from ..special.encoding import CodedLevel, Tubes
from ..special.moves import TUBE_WORK, check, is_slice_over, is_won, make
from .sight import Sight, encode, view_of
from .standard_board import fits
from .standard_games import play_standard_games
from .table import (
    CLOCK,
    COUNT,
    GAME,
    MOST_VISITS,
    Table,
    begin_game,
    foresight_among,
    games_of,
    note_stuck,
    note_tap,
    note_view,
    note_win,
    table_for,
    visits_to,
    whim,
)
from .tastes import tastes_of, tidiness
from .thinking import PLY_COLUMNS, Mind, begin, imagine, imagined_hash, is_idle, list_moves, next_tap, outlook

MOST_TUBES, MOST_UNITS = 128, 1024

_MEMO = 2**15


@helper
def _look(coded: CodedLevel, sight: Sight, mind: Mind, table: Table, floors: Numbers) -> bool:
    """Put the view in the player's mind. False if the player gives up."""
    cursor, tidy = table.cursor, 0
    coded.charge(8 * TUBE_WORK * cursor[COUNT])
    for index in range(cursor[COUNT]):
        mind.boards[0, index] = seen = view_of(coded, sight, table.tubes[index], index, floors[index])
        tidy += tidiness(coded, mind.tastes, seen)
    begin(mind, cursor[COUNT], cursor[CLOCK])
    return note_view(table, imagined_hash(mind, 0), tidy)


@helper
def _is_waiting(coded: CodedLevel, tubes: Tubes) -> bool:
    """For a cork, which even an idle move brings nearer."""
    corks = 0
    for index in range(len(tubes) if coded.timed else 0):
        corks += coded.trait(tubes[index], TRIGGER) == BY_MOVES
    return corks > 0


@subroutine
def _choose(coded: CodedLevel, imagined: CodedLevel, mind: Mind, table: Table) -> int:
    """A move as `Mind.moves` has them, or -1. Which taps are refused is no secret, so those are found on the truth."""
    count = table.cursor[COUNT]
    moves, waiting = 0, _is_waiting(coded, mind.boards[0][:count])
    for entry in range(list_moves(coded, mind, table.tubes[:count], 0, True)):
        move = mind.moves[0, entry]
        if waiting or not is_idle(imagined, mind.boards[0, move // count], mind.boards[0, move % count]):
            mind.moves[0, moves], moves = move, moves + 1
    foresight = foresight_among(table, moves)
    chosen, best = -1, 0
    for entry in range(moves):
        value = imagine(imagined, mind, count, 0, mind.moves[0, entry])
        visits = visits_to(table, imagined_hash(mind, 1))
        if visits < MOST_VISITS:
            value += whim(table, visits)
            if moves > 1:
                value += outlook(imagined, mind, count, foresight)
            if chosen < 0 or value > best:
                chosen, best = mind.moves[0, entry], value
    return chosen


@helper
def _carry(coded: CodedLevel, mind: Mind, table: Table, floors: Numbers, move: int) -> None:
    """Tap until the run that shows has gone, or no more of it can."""
    cursor, count = table.cursor, table.cursor[COUNT]
    tubes, source, target = table.tubes[:count], int(move // count), move % count
    left = coded.top_run(mind.boards[0, source])
    while left > 0:
        quantity = next_tap(coded, tubes, source, target, cursor[CLOCK])
        if quantity == 0:
            break
        cursor[CLOCK], left = make(coded, tubes, source, target, quantity, cursor[CLOCK]), left - quantity
        note_tap(table, source, target, quantity)
        if coded.win and is_won(coded, tubes):
            break
    floors[source] = min(floors[source], coded.height(tubes[source]))


@kernel
def _play(coded: CodedLevel, imagined: CodedLevel, sight: Sight, mind: Mind, table: Table, floors: Numbers) -> None:
    """`floors` are as for `view_of`."""
    cursor = table.cursor
    while cursor[GAME] < len(table.results) and not is_slice_over(coded):
        if cursor[COUNT] == 0:
            copy(table.start, table.tubes)
            copy(sight.floors, floors)
            begin_game(table)
        tubes = table.tubes[: cursor[COUNT]]
        if is_won(coded, tubes):
            note_win(table)
            continue
        patient, alive = _look(coded, sight, mind, table, floors), exploded(coded, tubes, cursor[CLOCK]) < 0
        move = _choose(coded, imagined, mind, table) if alive and patient else -1
        if move >= 0:
            _carry(coded, mind, table, floors, move)
        else:
            note_stuck(table, alive)


def play_games(level: SortLevel, player: Player, games: int, seed: int, meter: Meter) -> Games:
    """For a position with no move limit."""
    return (play_standard_games if fits(level) else play_any_games)(level, player, games, seed, meter)


def play_any_games(level: SortLevel, player: Player, games: int, seed: int, meter: Meter) -> Games:
    if len(level.tubes) > MOST_TUBES or level.counts().total() > MOST_UNITS:
        raise OutOfBudget(f"players are simulated up to {MOST_TUBES} tubes and {MOST_UNITS:,} units")
    coded, start, sight = encode(level, meter)
    # Custom rules may read any unit, and were not written for stand-ins.
    imagined = coded._replace(limit=0, win=0) if sight.floors.any() or sight.covered.any() else coded
    count, plies = len(start), MOST_FORESIGHT + 1
    mind = Mind(
        tastes_of(player, coded, start),
        sight.unseen,
        boards=np.zeros((plies, count), np.int64),
        moves=np.empty((plies, count * count), np.int64),
        plies=np.zeros((plies, PLY_COLUMNS), np.int64),
        memo=np.zeros((_MEMO, 2), np.int64),
        tops=np.empty(count, np.int64),
    )
    longest_cork = coded.kinds[coded.kinds[:, TRIGGER] == BY_MOVES, NUMBER].max(initial=0)
    table, floors = table_for(level, start, player, games, seed, int(longest_cork)), sight.floors.copy()
    while table.cursor[GAME] < games:
        _play(coded, imagined, sight, mind, table, floors)
        check(coded, level.profile, meter)
        meter.spend(0)
        meter.check()
    return games_of(table)
