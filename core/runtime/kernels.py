"""The decorators for compiled code.

Importing this loads numba, which takes most of a second: the editor does so only on a worker thread.
"""

import threading
from collections.abc import Callable
from functools import wraps
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload_method, register_jitable

from .kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, so they can do without numba's reference counting (`_nrt`), which otherwise
# costs two atomic operations for each array in each call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CALLED: dict[str, Any] = {"no_cpython_wrapper": True}
_INLINED: dict[str, Any] = {**_CALLED, "forceinline": True}
_registering = threading.Lock()


def kernel(function: F) -> F:
    """Compile a function that Python calls. Other threads run while it does."""
    return _entry(function, nogil=True)


def loose_kernel(function: F) -> F:
    """The same for pictures, where the compiler may reorder floating-point arithmetic."""
    return _entry(function, nogil=True, fastmath=True)


def brief_kernel(function: F) -> F:
    """The same for microseconds of work, where winning back Python's lock would cost more than the work."""
    return _entry(function, nogil=False)


def _entry(function: F, **options: bool) -> F:
    compiled: Any = numba.njit(**options, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)  # where `cache=True` would put numba's own
    return compiled


def helper(function: F) -> F:
    """Compile a function that only kernels call. It is inlined into them, and cached as part of them."""
    return cast(F, numba.njit(**_OPTIONS, **_INLINED)(function))


def subroutine(function: F) -> F:
    """The same for a large one with several callers, which compiles once instead of once for each."""
    return cast(F, numba.njit(**_OPTIONS, **_CALLED)(function))


def _lowest_bit(_typing: Any, _bits: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        place = builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 1))
        return builder.and_(place, ir.Constant(place.type, 63))  # so that the compiler knows it is not negative

    return numba.int64(numba.int64), build


wide = cast(Callable[[Any], int], np.int64)  # numba takes the sum of two unsigned numbers and a signed one for a float
lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))  # the place of the lowest bit of a number that is not 0


def adopt(module: ModuleType) -> None:
    """Let kernels call a module's `portable` functions, and the `portable` methods of its named tuples."""
    with _registering:
        for function in vars(module).values():
            if isinstance(function, FunctionType) and vars(function).pop("portable", False):  # so only once
                register_jitable(**_OPTIONS, **_INLINED)(function)
            elif isinstance(function, type) and issubclass(function, tuple):
                for method in vars(function).values():
                    if isinstance(method, FunctionType) and vars(method).pop("portable", False):
                        _adopt_method(function, method)


def _adopt_method(owner: type, method: FunctionType) -> None:
    @overload_method(numba.types.BaseNamedTuple, method.__name__, jit_options=_OPTIONS | _INLINED)
    @wraps(method)
    def _(self: Any, *_arguments: Any) -> Any:
        return method if self.instance_class is owner else None
