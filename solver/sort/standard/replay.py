"""Playing a plan through the shared rules, on a level's own units. It reads nothing that the search has made."""

from ....core.runtime.kernels import brief_kernel, fixed_types, helper
from ....core.sort.rule_kernel import standard_pour
from ...search.states import Numbers
from .pours import pour_parts
from .workspace import CAPACITY, HEIGHTS, TUBES, WHOLE_RUNS

# A row of the board holds a tube's height, and then its units.


@helper
def _top_run(board: Numbers, tube: int) -> int:
    height, run = board[tube, 0], 0
    while run < height and board[tube, height - run] == board[tube, height]:
        run += 1
    return run


@fixed_types
@brief_kernel
def wins(level: Numbers, extra: int, plan: Numbers, board: Numbers) -> bool:
    """With balls, each of the plan's pours is as many moves as it has units."""
    capacity, tubes, place = level[CAPACITY], level[TUBES] + extra, HEIGHTS + level[TUBES]
    for tube in range(tubes):
        board[tube, 0] = level[HEIGHTS + tube] if tube < level[TUBES] else 0
        for slot in range(board[tube, 0]):
            board[tube, slot + 1], place = level[place], place + 1
    for step in range(len(plan)):
        source, target, quantity = pour_parts(plan[step])
        if source == target or source >= tubes or target >= tubes:
            return False
        colour, top = board[source, board[source, 0]], board[target, board[target, 0]]  # 0 in an empty tube
        carried = standard_pour(colour, _top_run(board, source), top, capacity - board[target, 0])
        if not 0 < quantity <= carried or (level[WHOLE_RUNS] and quantity < carried):
            return False
        for slot in range(quantity):
            board[target, board[target, 0] + slot + 1] = colour
        board[source, 0] -= quantity
        board[target, 0] += quantity
    tube = 0
    while tube < tubes and (board[tube, 0] == 0 or _top_run(board, tube) == capacity):
        tube += 1
    return tube == tubes
