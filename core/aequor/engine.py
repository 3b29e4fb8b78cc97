"""The kernels of `flow` that Python calls, compiled or plain, and the arrays that they work on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..runtime.portable import Twins
from . import flow
from .flow import Well
from .level import Chamber


class Engine(NamedTuple):
    drop: Callable[[Well, int], int]
    jar: Callable[[Well, int], bool]
    settle: Callable[[Well, int], None]
    cut: Callable[[Well, int], None]
    chisel: Callable[[Well, int], None]


def _warm_up(engine: Engine) -> None:
    for kernel in engine:
        kernel(np.ones((4, 1), np.int64), 0)


ENGINE = Twins(flow, Engine(flow.drop, flow.jar, flow.settle, flow.cut, flow.chisel), _warm_up)


def to_well(chamber: Chamber) -> Well:
    tops = chamber.tops
    return np.array([chamber.stone, tops, tops, (0,) * len(tops)], np.int64)


def from_well(like: Chamber, well: Well, spent: tuple[int, int] | None = None) -> Chamber:
    stone, tops = well[: flow.LIFTED].tolist()
    water = tuple(map(int.__sub__, tops, stone))
    return Chamber(like.height, tuple(stone), water, like.seeds, like.jars, like.chisels, spent or like.spent)
