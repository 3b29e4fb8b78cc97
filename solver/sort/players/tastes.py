"""How tidy a tube looks to a player. Whole numbers keep games alike on every machine."""

from typing import NamedTuple

import numpy as np

from ....core.players.audience import Player
from ....core.runtime.kernels import helper
from ....core.sort.rule_kernel import ACCEPTS, FUSE, NO_FUSE, TRIGGER, is_complete
from ...search.states import Numbers
from ..special.encoding import BOMB_SLOT, GOAL, MARK, MARK_KEY, CodedLevel, Tubes
from ..standard.stacks import BORDERS, BOTTOM, COLOUR, UNDER, run_length

STEP = 100  # one colour change fewer
_GATE = 100  # one that can open
_KEY, _BOMB = 40, 100  # for each unit that lies over one
_GOAL = 100  # for each unit in a goal tube of one colour
_BURIED = 60  # for each run over a run of a goal's colour


class Tastes(NamedTuple):
    by_stack: Numbers
    space: int
    finishing: int
    digging: int


def tastes_of(player: Player, coded: CodedLevel, seen: Tubes) -> Tastes:
    """`seen` is the view of the start."""
    by_stack = -STEP * coded.stacks.table[:, BORDERS]
    if coded.has_goal:
        by_stack -= _BURIED * np.array(_buried_runs(coded, seen), np.int64)
    return Tastes(by_stack, *(round(STEP * taste) for taste in (player.space, player.finishing, player.digging)))


def _buried_runs(coded: CodedLevel, seen: Tubes) -> list[int]:
    table, bits = coded.stacks.table.tolist(), coded.stacks.bits
    wanted = {int(coded.trait(tube, ACCEPTS)) for tube in seen if coded.trait(tube, GOAL)}
    under, buried = [0] * len(table), [0] * len(table)  # the wanted runs under the top one, and all the runs over those
    for stack, row in enumerate(table):
        if below := row[UNDER] >> bits:
            under[stack] = under[below] + (table[below][COLOUR] in wanted)
            buried[stack] = buried[below] + under[stack]
    return buried


@helper
def tidiness(coded: CodedLevel, tastes: Tastes, tube: int) -> int:
    stack, height = coded.code(tube) >> coded.stacks.bits, coded.height(tube)
    worth = tastes.by_stack[stack]
    if coded.is_mixed(tube):
        worth -= tastes.digging * (height - run_length(coded.stacks, coded.stacks.table[stack, BOTTOM]))
    elif coded.trait(tube, GOAL):
        worth += _GOAL * height
    elif height == 0:
        worth += tastes.space
    elif is_complete(coded, tube):
        worth += tastes.finishing
    if tube >> coded.shift:
        if coded.trait(tube, TRIGGER):
            worth -= _GATE
        if coded.trait(tube, MARK_KEY) >= 0:
            worth -= _KEY * (height - coded.trait(tube, MARK))
        if coded.trait(tube, FUSE) != NO_FUSE:
            worth -= _BOMB * (height - coded.trait(tube, BOMB_SLOT))
    return worth
