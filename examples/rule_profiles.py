"""Five rule profiles. The first line of a move rule's docstring is what a refused player is told."""

from pourwright import Board, Profile

GOAL = 1  # the tag of a goal tube


def same_tag(board: Board, source: int, target: int) -> bool:
    """Only tubes with the same tag pour into each other."""
    return board.tag(source) == board.tag(target)


def neighbours(board: Board, source: int, target: int) -> bool:
    """A tube pours only into the one beside it."""
    return abs(source - target) == 1


def whole_run_fits(board: Board, source: int, target: int) -> bool:
    """There must be room for the whole run."""
    return board.top_run(source) <= board.free_space(target)


def two_at_most(board: Board, source: int, target: int) -> int:
    return 2


def goal_is_filled(board: Board) -> bool:
    for tube in range(len(board)):  # noqa: SIM110  # numba compiles loops, but not `any` over a generator
        if board.tag(tube) == GOAL and board.is_complete(tube):
            return True
    return False


PROFILES = [
    Profile("same-tag", allow=[same_tag], about="Same tag only", reads_positions=False, reads_colors=False),
    Profile("neighbours", allow=[neighbours], about="Neighbours only", reads_colors=False),
    Profile("whole-runs", allow=[whole_run_fits], about="Whole runs only", reads_positions=False, reads_colors=False),
    Profile("pairs", cap=[two_at_most], about="Two units a pour at most", reads_positions=False, reads_colors=False),
    Profile("goal-tube", win=goal_is_filled, about="Fill one tube tagged 1", reads_positions=False, reads_colors=False),
]
