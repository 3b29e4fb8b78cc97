"""The kernels of `flow` that Python calls, compiled or plain."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..runtime.portable import Twins
from . import flow
from .flow import Planes


class Engine(NamedTuple):
    step: Callable[[Planes, int, int], int]
    run: Callable[[Planes, int, int], None]
    washes: Callable[[Planes, Planes, NDArray[np.int64]], bool]


def _warm_up(engine: Engine) -> None:
    planes = np.zeros((2, flow.PLANES), np.int64)
    engine.step(planes, 0, 0)
    engine.run(planes, 0, 0)
    engine.washes(planes, planes, np.zeros(0, np.int64))


ENGINE = Twins(flow, Engine(flow.step, flow.run, flow.washes), _warm_up)
