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
    run: Callable[[Planes, int, int], None]
    washes: Callable[[Planes, Planes, NDArray[np.int64]], bool]


_PLAIN = Engine(flow.step, flow.run, flow.washes)


def _load() -> Engine:
    from ..kernels import adopt, brief_kernel, loading

    def warm_up() -> None:
        planes = np.zeros((2, flow.PLANES), np.int64)
        engine.step(planes, 0, 0)
        engine.run(planes, 0, 0)
        engine.washes(planes, planes, np.zeros(0, np.int64))

    adopt(flow)
    engine = Engine._make(map(brief_kernel, _PLAIN))
    loading(warm_up)
    return engine


ENGINE = Twins(_PLAIN, _load)
