"""The kernels of `flow` that Python calls, compiled or plain."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..portable import Twins
from . import flow
from .flow import Planes


class Engine(NamedTuple):
    step: Callable[[Planes, int, int], int]
    washes: Callable[[Planes, Planes, NDArray[np.int64]], bool]

    def run(self, planes: Planes, column: int, queued: int) -> None:
        while queued != flow.AT_REST:
            queued = self.step(planes, column, queued)


def _load() -> Engine:
    from ..kernels import adopt, brief_kernel, loading

    def warm_up() -> None:
        planes = np.zeros((2, flow.PLANES), np.int64)
        engine.step(planes, 0, 0)
        engine.washes(planes, planes, np.zeros(0, np.int64))

    adopt(flow)
    engine = Engine(brief_kernel(flow.step), brief_kernel(flow.washes))
    loading(warm_up)
    return engine


ENGINE = Twins(Engine(flow.step, flow.washes), _load)
