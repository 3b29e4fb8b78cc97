"""The decorators for compiled code, and where that code is cached.

Importing this loads numba, which takes most of a second: the editor does so only on a worker thread.
"""

import contextlib
import hashlib
import re
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import config as numba_config
from numba.extending import intrinsic, register_jitable

from .folders import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, so they can do without numba's reference counting (`_nrt`), which otherwise
# costs two atomic operations for each array in each call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CALLED: dict[str, Any] = {"no_cpython_wrapper": True}
_INLINED: dict[str, Any] = {**_CALLED, "forceinline": True}
_PACKAGE = Path(__file__).parent.parent
_MOTION = _PACKAGE / "core" / "motion"
_DECORATED = re.compile(rb"^@(helper|subroutine|portable|\w*kernel)\b|^# Kernels inline this file", re.MULTILINE)
_KEPT_UNUSED = 30 * 24 * 3600  # seconds; another version may be installed beside this one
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
    folder = _cache(_is_motion(function))
    # numba reads this setting while decorating. A program that imports us keeps its own.
    config: Any = numba_config
    with _registering:
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            return cast(F, numba.njit(cache=folder is not None, **options, **_OPTIONS)(function))
        finally:
            config.CACHE_DIR = usual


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
    """Let kernels call a module's `portable` functions."""
    with _registering:
        for function in vars(module).values():
            if isinstance(function, FunctionType) and vars(function).pop("portable", False):  # so only once
                register_jitable(**_OPTIONS, **_INLINED)(function)


def loading(warm_up: Callable[[], None]) -> None:
    """Run some kernels for the first time. If their cache is damaged, empty it and compile them afresh."""
    try:
        warm_up()
    except Exception:  # unpickling a damaged file can raise anything; a real fault comes back at once
        folder = _cache(_is_motion(warm_up))
        if folder is None:
            raise
        for path in folder.rglob("*.nb[ic]"):
            path.unlink(missing_ok=True)
        warm_up()


def _is_motion(function: Callable[..., Any]) -> bool:
    return Path(function.__code__.co_filename).is_relative_to(_MOTION)


@cache
def _cache(motion: bool) -> Path | None:
    """A folder named after the kernel sources of motion, or of all else; None if it can't be written.

    numba watches only a kernel's own file, and would go on running the old code of a helper in another.
    """
    digest = hashlib.blake2b(Path(__file__).read_bytes(), digest_size=8)
    for path in sorted(path for layer in ("core", "solver") for path in (_PACKAGE / layer).rglob("*.py")):
        source = path.read_bytes()
        if path.is_relative_to(_MOTION) == motion and _DECORATED.search(source):
            digest.update(source)
    folder = cache_folder() / f"kernels-{digest.hexdigest()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()
    except OSError:
        return None
    for other in folder.parent.glob("kernels-*"):
        with contextlib.suppress(OSError):
            if time.time() - other.stat().st_mtime > _KEPT_UNUSED:
                shutil.rmtree(other)
    return folder
