"""The rules on a coded level's numbers. Every plan that they give is played again through the plain rules."""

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
from .encoding import CodedLevel

Tubes = NDArray[np.int64]

SLICE_WORK = 4_000_000  # between looks at the meter: a few milliseconds
PAIR_WORK, TUBE_WORK = 3, 4  # of trying a pair of tubes, and of reading or writing one tube
_RULE_WORK, _PASS_WORK = 20, 4  # of asking the rules, and of a pass of their loops


@helper
def charge(coded: CodedLevel, work: int) -> None:
    coded.tally[m.WORK] += work


@helper
def is_slice_over(coded: CodedLevel) -> bool:
    return coded.tally[m.WORK] > SLICE_WORK or coded.fault[m.FAILED] != 0


@helper
def code_of(coded: CodedLevel, tube: int) -> int:
    return tube & (1 << coded.shift) - 1


@helper
def trait(coded: CodedLevel, tube: int, column: int) -> int:
    return coded.kinds[tube >> coded.shift, column]


@helper
def _colour(coded: CodedLevel, tube: int) -> int:
    return coded.stacks.table[code_of(coded, tube) >> coded.stacks.bits, COLOUR]


@helper
def is_bordered(coded: CodedLevel, tube: int) -> bool:
    return code_of(coded, tube) >> coded.stacks.bits > coded.stacks.colours


@helper
def room_of(coded: CodedLevel, tube: int) -> int:
    return trait(coded, tube, m.CAPACITY) - height_of(coded.stacks, code_of(coded, tube))


@helper
def is_complete(coded: CodedLevel, tube: int) -> bool:
    capacity = trait(coded, tube, m.CAPACITY)
    if is_bordered(coded, tube) or run_length(coded.stacks, code_of(coded, tube)) != capacity:
        return False
    return capacity == coded.stacks.capacity or capacity == coded.colours[_colour(coded, tube), m.TOTAL]


@subroutine
def show(coded: CodedLevel, tubes: Tubes) -> None:
    """Write the position on `coded.sheet` for custom rules to read, as `rules.board_of` does."""
    if coded.fault[m.FAILED]:
        return
    stacks, sheet, start = coded.stacks, coded.sheet, 1 + rule_board.COLUMNS * len(tubes)
    sheet[0] = len(tubes)
    charge(coded, 2 * len(sheet))
    for index in range(len(tubes)):
        tube, row = tubes[index], 1 + rule_board.COLUMNS * index
        code = code_of(coded, tube)
        sheet[row + rule_board.START], sheet[row + rule_board.COUNT] = start, height_of(stacks, code)
        sheet[row + rule_board.ROOM], sheet[row + rule_board.RUN] = room_of(coded, tube), run_length(stacks, code)
        sheet[row + rule_board.COMPLETE], sheet[row + rule_board.TAG] = (
            is_complete(coded, tube),
            trait(coded, tube, m.TAG),
        )
        start = place = start + height_of(stacks, code)
        while code:
            for _ in range(run_length(stacks, code)):
                place -= 1
                sheet[place] = coded.colours[stacks.table[code >> stacks.bits, COLOUR], m.ID]
            code = stacks.table[code >> stacks.bits, UNDER]


@helper
def _ask(coded: CodedLevel, address: int, source: int, target: int, quantity: int) -> int:
    """Call a compiled rule on the sheet. If it fails, or the work is spent, note that in `coded.fault`."""
    if coded.fault[m.FAILED]:
        return 0
    answer = call_rule(address, coded.sheet, source, target, quantity, coded.tally)
    charge(coded, _RULE_WORK + _PASS_WORK * coded.tally[PASSES])
    if answer < 0 or coded.tally[m.WORK] > coded.tally[m.MOST_WORK]:
        coded.fault[m.FAILED], coded.fault[m.SOURCE], coded.fault[m.TARGET] = 1, source, target
    return answer if answer > 0 else 0


def check(coded: CodedLevel, profile: Profile | None, meter: Meter) -> None:
    """After each call of a kernel: count its work. Raises RulesFailed, or OutOfBudget if that stopped the rules.

    Running a rule that raised again, as plain Python, tells where and why.
    """
    work, most = coded.tally[m.WORK :].tolist()
    meter.work += work
    coded.tally[m.WORK], coded.tally[m.MOST_WORK] = 0, meter.work_left + SLICE_WORK
    if profile and coded.fault[m.FAILED]:
        seen, (_, source, target) = rule_board.Board(coded.sheet.tolist()), coded.fault.tolist()
        check_returned(profile, coded.tally, winning=source < 0)
        if work > most:
            coded.fault[m.FAILED] = 0
            raise meter.out_of_work()
        profiles.is_won(profile, seen) if source < 0 else profiles.limit(profile, seen, source, target, 2**16)
        raise RulesFailed(f'a rule of the profile "{profile.name}" raised an error, though only once compiled')


@helper
def may_take(coded: CodedLevel, tube: int) -> bool:
    return room_of(coded, tube) > 0 and not trait(coded, tube, m.NO_IN)


@helper
def may_give(coded: CodedLevel, tube: int) -> bool:
    return code_of(coded, tube) != 0 and not trait(coded, tube, m.NO_OUT)


@helper
def carries(coded: CodedLevel, tubes: Tubes, source: int, target: int) -> int:
    """How many units a pour carries; 0 if it is illegal.

    The caller has checked `may_give` and `may_take`. With move rules, the sheet must show this position.
    """
    giver, taker = tubes[source], tubes[target]
    colour, accepts = _colour(coded, giver), trait(coded, taker, m.ACCEPTS)
    if (
        source == target
        or (accepts and accepts != colour)
        or (code_of(coded, taker) and _colour(coded, taker) != colour)
    ):
        return 0
    quantity = 1
    if coded.stacks.whole_runs:
        quantity, room = run_length(coded.stacks, code_of(coded, giver)), room_of(coded, taker)
        seen = height_of(coded.stacks, code_of(coded, giver)) - trait(coded, giver, m.SEAM) - 1
        quantity = quantity if quantity < room else room
        quantity = quantity if quantity < seen else seen
    return _ask(coded, coded.limit, source, target, quantity) if coded.limit else quantity


@helper
def _open(coded: CodedLevel, tubes: Tubes, trigger: int, least: int, most: int) -> int:
    """Open the gates with this trigger whose numbers are in the range. Gives how many others with it stay shut."""
    left = 0
    charge(coded, len(tubes))
    for index in range(len(tubes)):
        tube = tubes[index]
        if trait(coded, tube, m.TRIGGER) == trigger:
            if least <= trait(coded, tube, m.NUMBER) <= most:
                tubes[index] = trait(coded, tube, m.OPENED) << coded.shift | code_of(coded, tube)
            else:
                left += 1
    return left


@subroutine
def make(coded: CodedLevel, tubes: Tubes, source: int, target: int, quantity: int, clock: int) -> int:
    """Make a legal move, with all that it sets off. Gives the clock after it."""
    stacks, giver, taker = coded.stacks, code_of(coded, tubes[source]), code_of(coded, tubes[target])
    gave = after_giving(stacks, giver, quantity)
    tubes[source] += gave - giver
    tubes[target] += after_taking(stacks, giver, taker, quantity) - taker
    top = height_of(stacks, gave) - 1 if gave else 0
    while trait(coded, tubes[source], m.MARK) >= top:
        key = trait(coded, tubes[source], m.MARK_KEY)
        tubes[source] = trait(coded, tubes[source], m.PASSED) << coded.shift | gave
        if key:
            _open(coded, tubes, m.BY_KEY, key, key)
    if is_complete(coded, tubes[target]):  # or no more are complete than before
        complete, colour = 0, _colour(coded, tubes[target])
        for index in range(len(tubes)):
            complete += is_complete(coded, tubes[index])
        _open(coded, tubes, m.BY_COUNT, 0, complete)
        _open(coded, tubes, m.BY_COLOUR, colour, colour)
    return clock + 1 if coded.corked and _open(coded, tubes, m.BY_MOVES, 0, clock + 1) else 0


@subroutine
def is_won(coded: CodedLevel, tubes: Tubes) -> bool:
    """With a custom win, this overwrites the sheet."""
    if coded.win:
        show(coded, tubes)
        return _ask(coded, coded.win, -1, -1, 0) > 0
    index = 0
    while index < len(tubes) and (code_of(coded, tubes[index]) == 0 or is_complete(coded, tubes[index])):
        index += 1
    return index == len(tubes)


@helper
def follow(coded: CodedLevel, now: Tubes, child: Tubes, move: tuple[int, int, int], clock: int) -> int:
    """Make `child` the position after the move. Gives its clock."""
    for index in range(len(now)):
        child[index] = now[index]
    charge(coded, TUBE_WORK * len(now))
    return make(coded, child, move[0], move[1], move[2], clock)


@helper
def to_key(coded: CodedLevel, tubes: Tubes, clock: int, width: int, symmetry: bool, key: NDArray[np.int64]) -> None:
    """With symmetry, this sorts the tubes."""
    if symmetry:
        charge(coded, sort_codes(tubes, len(tubes)))
    charge(coded, TUBE_WORK * len(tubes))
    pack(tubes, width, key)
    if coded.corked:
        key[len(key) - 1] = clock


@helper
def from_key(coded: CodedLevel, key: NDArray[np.int64], width: int, tubes: Tubes) -> int:
    """Fill in `tubes`, and give the clock."""
    unpack(key, width, tubes)
    charge(coded, TUBE_WORK * len(tubes))
    return key[len(key) - 1] if coded.corked else 0
