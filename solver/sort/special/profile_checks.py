"""Spot checks of a profile, before a search that would build a proof on it.

Only a winning plan is played again through the plain rules. A move that the search wrongly never makes leaves no trace,
so these look for the two ways in which that could happen. They catch the plain cases, and prove nothing.
"""

from collections.abc import Iterator
from dataclasses import replace

from ....core.runtime.errors import RulesFailed
from ....core.sort import profiles, rules
from ....core.sort.level import Move, SortLevel, Tube
from ....core.sort.profiles import Profile
from ...search.budget import Meter
from .compiled_rules import answer, data_of

_MOST_TUBES = 100
_STEPS = 3  # positions looked at, from the start on
_QUESTION_WORK, _PLAIN_PASS_WORK = 40_000, 2_000  # of asking in all ways, and for each pass of a loop in that


def audit(level: SortLevel, meter: Meter) -> None:
    """Raises RulesFailed or OutOfBudget."""
    if (profile := level.profile) is None or len(level.tubes) > _MOST_TUBES:
        return
    for position in _sorted_boards(level) if profile.win else ():
        _compare(profile, position, [], meter)
    for _ in range(_STEPS):
        moves = list(rules.legal_moves(replace(level, profile=None)))  # those that rules are asked about
        if not (legal := _compare(profile, level, moves, meter)):
            break
        level = rules.play(level, [legal[len(legal) // 2]])


def _sorted_boards(level: SortLevel) -> Iterator[SortLevel]:
    """Boards of sorted tubes, where a win is likely to say yes."""
    piles = [(colour,) * have for colour, have in level.counts().items()]
    piles += [()] * (len(level.tubes) - len(piles))
    for turn in range(min(len(piles), 8)):
        turned = zip(level.tubes, piles[turn:] + piles[:turn], strict=False)
        yield level.with_tubes([Tube(pile[: level.capacity_of(t)], t.tag, capacity=t.capacity) for t, pile in turned])


def _compare(profile: Profile, level: SortLevel, moves: list[Move], meter: Meter) -> list[Move]:
    """The moves that the profile allows, once all ways of asking it agree."""
    tubes = range(len(level.tubes))
    order = [*tubes[1:], 0] if len(tubes) < 4 else [*tubes[1::2], *tubes[::2]]
    board, mixed = rules.board_of(level), rules.board_of(level.with_tubes([level.tubes[index] for index in order]))
    data, name, legal = data_of(board), f'the profile "{profile.name}"', []
    for move in [*moves, *([None] if profile.win else [])]:
        compiled, passes = answer(profile, data, move)
        meter.spend(_QUESTION_WORK + _PLAIN_PASS_WORK * passes)
        meter.report()
        if move is None:
            plain, what = profiles.is_won(profile, board), "whether a board is won"
            moved = plain if profile.reads_positions else profiles.is_won(profile, mixed)
        else:
            source, target, quantity = move
            plain, what = profiles.limit(profile, board, *move)[0], f"the move {source + 1}→{target + 1}"
            places = order.index(source), order.index(target)
            moved = plain if profile.reads_positions else profiles.limit(profile, mixed, *places, quantity)[0]
            if plain:
                legal.append(move._replace(quantity=plain))
        if moved != plain:
            raise RulesFailed(f"{name} says reads_positions=False, but the order of the tubes changes {what}")
        if compiled != plain:
            raise RulesFailed(
                f"{name} answers differently in play and in the solver, about {what}; "
                "compiled rules have whole numbers of 64 bits, and read globals only once"
            )
    return legal
