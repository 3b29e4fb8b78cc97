"""The one decorator for compiled code, and where that code is cached.

Importing this loads numba, which takes most of a second: the editor does so only on a worker thread.
"""

import hashlib
import re
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config as numba_config

from ..core.folders import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, so they can do without numba's reference counting (`_nrt`), which otherwise
# costs two atomic operations for each array in each call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED: dict[str, Any] = {"no_cpython_wrapper": True, "forceinline": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. Other threads run while it does."""
    return _entry(function, nogil=True)


def brief_kernel(function: F) -> F:
    """The same for microseconds of work, where winning back Python's lock would cost more than the work."""
    return _entry(function, nogil=False)


def _entry(function: F, *, nogil: bool) -> F:
    folder = _cache()
    # numba reads this setting while decorating. A program that imports us keeps its own.
    config: Any = numba_config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return cast(F, numba.njit(cache=folder is not None, nogil=nogil, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = usual


def helper(function: F) -> F:
    """Compile a function that only kernels call. It is inlined into them, and cached as part of them."""
    return cast(F, numba.njit(**_OPTIONS, **_INLINED)(function))


def loading(warm_up: Callable[[], None]) -> None:
    """Run some kernels for the first time. If their cache is damaged, empty it and compile them afresh."""
    try:
        warm_up()
    except Exception:  # unpickling a damaged file can raise anything; a real fault comes back at once
        folder = _cache()
        if folder is None:
            raise
        for path in folder.rglob("*.nb[ic]"):
            path.unlink(missing_ok=True)
        warm_up()


@cache
def _cache() -> Path | None:
    """A folder named after all the kernel sources, or None if it can't be written.

    numba watches only a kernel's own file, and would go on running the old code of a helper in another.
    """
    digest = hashlib.blake2b(digest_size=8)
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        source = path.read_bytes()
        if re.search(rb"^@(helper|kernel|brief_kernel)\b", source, re.MULTILINE) or path.name == "kernels.py":
            digest.update(source)
    folder = cache_folder() / f"kernels-{digest.hexdigest()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
