"""The rules on a maze's numbers. Every plan that they give is played again through the plain rules."""

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.errors import RulesFailed
from ....core.runtime.kernels import helper, subroutine
from ....core.sort import profiles, rule_board
from ....core.sort.profiles import Profile
from ...search.budget import Meter
from ..standard.keys import pack, unpack
from ..standard.stacks import COLOUR, UNDER, after_giving, after_taking, height_of, run_length, sort_codes
from . import encoding as m
from .compiled_rules import PASSES, call_rule, check_returned
from .encoding import Maze

Tubes = NDArray[np.int64]

SLICE_WORK = 4_000_000  # between looks at the meter: a few milliseconds
PAIR_WORK, TUBE_WORK = 3, 4  # of trying a pair of tubes, and of reading or writing one tube
_RULE_WORK, _PASS_WORK = 20, 4  # of asking the rules, and of a pass of their loops


@helper
def charge(maze: Maze, work: int) -> None:
    maze.tally[m.WORK] += work


@helper
def is_slice_over(maze: Maze) -> bool:
    return maze.tally[m.WORK] > SLICE_WORK or maze.fault[m.FAILED] != 0


@helper
def code_of(maze: Maze, tube: int) -> int:
    return tube & (1 << maze.shift) - 1


@helper
def trait(maze: Maze, tube: int, column: int) -> int:
    return maze.kinds[tube >> maze.shift, column]


@helper
def _colour(maze: Maze, tube: int) -> int:
    return maze.stacks.table[code_of(maze, tube) >> maze.stacks.bits, COLOUR]


@helper
def is_bordered(maze: Maze, tube: int) -> bool:
    return code_of(maze, tube) >> maze.stacks.bits > maze.stacks.colours


@helper
def room_of(maze: Maze, tube: int) -> int:
    return trait(maze, tube, m.CAPACITY) - height_of(maze.stacks, code_of(maze, tube))


@helper
def is_complete(maze: Maze, tube: int) -> bool:
    capacity = trait(maze, tube, m.CAPACITY)
    if is_bordered(maze, tube) or run_length(maze.stacks, code_of(maze, tube)) != capacity:
        return False
    return capacity == maze.stacks.capacity or capacity == maze.colours[_colour(maze, tube), m.TOTAL]


@subroutine
def show(maze: Maze, tubes: Tubes) -> None:
    """Write the position on `maze.sheet` for custom rules to read, as `rules.board_of` does."""
    if maze.fault[m.FAILED]:
        return
    stacks, sheet, start = maze.stacks, maze.sheet, 1 + rule_board.COLUMNS * len(tubes)
    sheet[0] = len(tubes)
    charge(maze, 2 * len(sheet))
    for index in range(len(tubes)):
        tube, row = tubes[index], 1 + rule_board.COLUMNS * index
        code = code_of(maze, tube)
        sheet[row + rule_board.START], sheet[row + rule_board.COUNT] = start, height_of(stacks, code)
        sheet[row + rule_board.ROOM], sheet[row + rule_board.RUN] = room_of(maze, tube), run_length(stacks, code)
        sheet[row + rule_board.COMPLETE], sheet[row + rule_board.TAG] = (
            is_complete(maze, tube),
            trait(maze, tube, m.TAG),
        )
        start = place = start + height_of(stacks, code)
        while code:
            for _ in range(run_length(stacks, code)):
                place -= 1
                sheet[place] = maze.colours[stacks.table[code >> stacks.bits, COLOUR], m.ID]
            code = stacks.table[code >> stacks.bits, UNDER]


@helper
def _ask(maze: Maze, address: int, source: int, target: int, quantity: int) -> int:
    """Call a compiled rule on the sheet. If it fails, or the work is spent, note that in `maze.fault`."""
    if maze.fault[m.FAILED]:
        return 0
    answer = call_rule(address, maze.sheet, source, target, quantity, maze.tally)
    charge(maze, _RULE_WORK + _PASS_WORK * maze.tally[PASSES])
    if answer < 0 or maze.tally[m.WORK] > maze.tally[m.MOST_WORK]:
        maze.fault[m.FAILED], maze.fault[m.SOURCE], maze.fault[m.TARGET] = 1, source, target
    return answer if answer > 0 else 0


def check(maze: Maze, profile: Profile | None, meter: Meter) -> None:
    """After each call of a kernel: count its work. Raises RulesFailed, or OutOfBudget if that stopped the rules.

    Running a rule that raised again, as plain Python, tells where and why.
    """
    work, most = maze.tally[m.WORK :].tolist()
    meter.work += work
    maze.tally[m.WORK], maze.tally[m.MOST_WORK] = 0, meter.work_left + SLICE_WORK
    if profile and maze.fault[m.FAILED]:
        seen, (_, source, target) = rule_board.Board(maze.sheet.tolist()), maze.fault.tolist()
        check_returned(profile, maze.tally, winning=source < 0)
        if work > most:
            maze.fault[m.FAILED] = 0
            raise meter.out_of_work()
        profiles.is_won(profile, seen) if source < 0 else profiles.limit(profile, seen, source, target, 2**16)
        raise RulesFailed(f'a rule of the profile "{profile.name}" raised an error, though only once compiled')


@helper
def may_take(maze: Maze, tube: int) -> bool:
    return room_of(maze, tube) > 0 and not trait(maze, tube, m.NO_IN)


@helper
def may_give(maze: Maze, tube: int) -> bool:
    return code_of(maze, tube) != 0 and not trait(maze, tube, m.NO_OUT)


@helper
def carries(maze: Maze, tubes: Tubes, source: int, target: int) -> int:
    """How many units a pour carries; 0 if it is illegal.

    The caller has checked `may_give` and `may_take`. With move rules, the sheet must show this position.
    """
    giver, taker = tubes[source], tubes[target]
    colour, accepts = _colour(maze, giver), trait(maze, taker, m.ACCEPTS)
    if source == target or (accepts and accepts != colour) or (code_of(maze, taker) and _colour(maze, taker) != colour):
        return 0
    quantity = 1
    if maze.stacks.whole_runs:
        quantity, room = run_length(maze.stacks, code_of(maze, giver)), room_of(maze, taker)
        seen = height_of(maze.stacks, code_of(maze, giver)) - trait(maze, giver, m.SEAM) - 1
        quantity = quantity if quantity < room else room
        quantity = quantity if quantity < seen else seen
    return _ask(maze, maze.limit, source, target, quantity) if maze.limit else quantity


@helper
def _open(maze: Maze, tubes: Tubes, trigger: int, least: int, most: int) -> int:
    """Open the gates with this trigger whose numbers are in the range. Gives how many others with it stay shut."""
    left = 0
    charge(maze, len(tubes))
    for index in range(len(tubes)):
        tube = tubes[index]
        if trait(maze, tube, m.TRIGGER) == trigger:
            if least <= trait(maze, tube, m.NUMBER) <= most:
                tubes[index] = trait(maze, tube, m.OPENED) << maze.shift | code_of(maze, tube)
            else:
                left += 1
    return left


@subroutine
def make(maze: Maze, tubes: Tubes, source: int, target: int, quantity: int, clock: int) -> int:
    """Make a legal move, with all that it sets off. Gives the clock after it."""
    stacks, giver, taker = maze.stacks, code_of(maze, tubes[source]), code_of(maze, tubes[target])
    gave = after_giving(stacks, giver, quantity)
    tubes[source] += gave - giver
    tubes[target] += after_taking(stacks, giver, taker, quantity) - taker
    top = height_of(stacks, gave) - 1 if gave else 0
    while trait(maze, tubes[source], m.MARK) >= top:
        key = trait(maze, tubes[source], m.MARK_KEY)
        tubes[source] = trait(maze, tubes[source], m.PASSED) << maze.shift | gave
        if key:
            _open(maze, tubes, m.BY_KEY, key, key)
    if is_complete(maze, tubes[target]):  # or no more are complete than before
        complete, colour = 0, _colour(maze, tubes[target])
        for index in range(len(tubes)):
            complete += is_complete(maze, tubes[index])
        _open(maze, tubes, m.BY_COUNT, 0, complete)
        _open(maze, tubes, m.BY_COLOUR, colour, colour)
    return clock + 1 if maze.corked and _open(maze, tubes, m.BY_MOVES, 0, clock + 1) else 0


@subroutine
def is_won(maze: Maze, tubes: Tubes) -> bool:
    """With a custom win, this overwrites the sheet."""
    if maze.win:
        show(maze, tubes)
        return _ask(maze, maze.win, -1, -1, 0) > 0
    index = 0
    while index < len(tubes) and (code_of(maze, tubes[index]) == 0 or is_complete(maze, tubes[index])):
        index += 1
    return index == len(tubes)


@helper
def follow(maze: Maze, now: Tubes, child: Tubes, move: tuple[int, int, int], clock: int) -> int:
    """Make `child` the position after the move. Gives its clock."""
    for index in range(len(now)):
        child[index] = now[index]
    charge(maze, TUBE_WORK * len(now))
    return make(maze, child, move[0], move[1], move[2], clock)


@helper
def to_key(maze: Maze, tubes: Tubes, clock: int, width: int, symmetry: bool, key: NDArray[np.int64]) -> None:
    """With symmetry, this sorts the tubes."""
    if symmetry:
        charge(maze, sort_codes(tubes, len(tubes)))
    charge(maze, TUBE_WORK * len(tubes))
    pack(tubes, width, key)
    if maze.corked:
        key[len(key) - 1] = clock


@helper
def from_key(maze: Maze, key: NDArray[np.int64], width: int, tubes: Tubes) -> int:
    """Fill in `tubes`, and give the clock."""
    unpack(key, width, tubes)
    charge(maze, TUBE_WORK * len(tubes))
    return key[len(key) - 1] if maze.corked else 0
