"""Compiled kernels on disk, in place of numba's own cache. Importing this does not load numba.

numba runs whatever its files hold, so a damaged one crashes every launch. It also marks them with the executable of a
bundle, and ours has two. Here each kernel is one file that starts with its checksum. There is no index, so processes
that compile at once have nothing to disagree about. A file is named after just the code that went into it, so an edit
leaves the other kernels as they are.
"""

import contextlib
import hashlib
import os
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ..storage.atomic import clear_leftovers, write_atomically
from ..storage.folders import cache_folder
from .errors import FileError

_KEPT_UNUSED = 30 * 24 * 3600  # seconds; another version may be installed beside this one
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def holds(kernel: Any) -> bool:
    """Whether there is a file for the kernel, whatever types it was compiled for."""
    return any(folder().glob(f"{_stem(kernel)}-*.nbc"))


def read(kernel: Any, variant: object) -> bytes | None:
    """None unless the file is exactly as it was written."""
    path = _path(kernel, variant)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # so that it counts as used
    checksum, data = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    return data if checksum == _checksum(path, data) else None


def write(kernel: Any, variant: object, data: bytes) -> None:
    path = _path(kernel, variant)
    clear_leftovers(path.parent)
    with contextlib.suppress(FileError):  # it runs all the same, and compiles again at the next launch
        write_atomically(path, _checksum(path, data) + data)


def reached(value: Any, seen: set[int]) -> Iterator[Any]:
    """The value and all the code, functions, constants and named tuples that a kernel can reach from it."""
    yield value
    if id(value) in seen:
        return
    seen.add(id(value))
    if hasattr(value, "numba_options"):
        function = getattr(value, "function", value)
        yield function.__defaults__
        yield from _reached_from(function.__code__, function.__globals__, seen)
        for each in function.__annotations__.values():
            yield from reached(each, seen)
    elif isinstance(value, type) and hasattr(value, "_fields"):
        for each in (*value.__annotations__.values(), *helper_methods(value)):
            yield from reached(each, seen)


def helper_methods(named_tuple: type) -> list[Any]:
    return [member for member in vars(named_tuple).values() if hasattr(member, "numba_options")]


def _reached_from(code: CodeType, scope: dict[str, Any], seen: set[int]) -> Iterator[Any]:
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        yield from _reached_from(constant, scope, seen) if isinstance(constant, CodeType) else [constant]
    modules = [value for value in map(scope.get, code.co_names) if isinstance(value, ModuleType) and value is not np]
    for names in (scope, *map(vars, modules)):
        for name in code.co_names:
            yield from reached(names.get(name), seen)


def _describe(value: Any) -> object:
    """The same in every process."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, int | float | str | tuple | type | np.generic):
        return value, getattr(value, "_fields", None)
    return value.__name__ if isinstance(value, FunctionType) else None, getattr(value, "numba_options", None)


@cache
def _stem(kernel: Any) -> str:
    return f"{kernel.__name__}-{_digest([kernel.__module__, *map(_describe, reached(kernel, set()))])}"


def _path(kernel: Any, variant: object) -> Path:
    return folder() / f"{_stem(kernel)}-{_digest(variant)}.nbc"


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()


def _checksum(path: Path, data: bytes) -> bytes:
    """Of the name too, so that one kernel's file can't pass for another's."""
    return hashlib.sha256(path.name.encode() + data).digest()


@cache
def folder() -> Path:
    """Named after what goes into every kernel."""
    common = Path(__file__).with_name("compiler.py").read_bytes(), sys.version, np.__version__
    path = cache_folder() / f"kernels-{_digest(common)}"
    with contextlib.suppress(OSError):  # one that can't be written may still be read
        _remove_unused(path.parent)
        path.mkdir(parents=True, exist_ok=True)
    return path


def _remove_unused(parent: Path) -> None:
    for path in [*parent.glob("kernels-*/*"), *parent.glob("kernels-*")]:
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEPT_UNUSED:
                path.rmdir() if path.is_dir() else path.unlink()
