"""Compiled kernels on disk, in place of numba's own cache.

numba runs whatever its files hold, so a damaged one crashes every launch. It also marks them with the executable of a
bundle, and ours has two. Here each kernel is one file that starts with its checksum. There is no index, so processes
that compile at once have nothing to disagree about. A file is named after just the code that went into it, so an edit
leaves the other kernels as they are.
"""

import contextlib
import hashlib
import inspect
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from ..storage.atomic import clear_leftovers, write_atomically
from ..storage.folders import cache_folder
from .errors import FileError

_LIBRARIES = sys.stdlib_module_names | {"numpy", "numba", "llvmlite"}
_KEPT_UNUSED = 30 * 24 * 3600  # seconds; another version may be installed beside this one
_VERSIONS = sys.version, numba.__version__, llvmlite.__version__, np.__version__
_CHECKSUM_SIZE = hashlib.sha256().digest_size


class KernelCache(NullCache):
    """What numba asks before it compiles one function, and tells afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._folder = _folder()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """None, which makes numba compile, unless the file is exactly as it was written."""
        target_context.refresh()
        path = self._path(sig, target_context.codegen())
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        checksum, data = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        if checksum != _checksum(path, data):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)  # so that it counts as used
        try:
            saved_signature, parts = pickle.loads(data)
        except (ImportError, AttributeError):  # it names a class that has moved, in a file with no kernels
            return None
        return CompileResult._rebuild(target_context, *parts) if saved_signature == sig else None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:
            raise TypeError(f"the kernel {self._function.__name__} holds an address, which no other process can use")
        path, data = self._path(sig, cres.codegen), dumps((sig, cres._reduce()))
        clear_leftovers(self._folder)
        with contextlib.suppress(FileError):  # it runs all the same, and compiles again at the next launch
            write_atomically(path, _checksum(path, data) + data)

    def _path(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        made_from = list(_ingredients(function, set())), str(signature), _fields(signature)
        key = function.__module__, made_from, codegen.magic_tuple(), _VERSIONS
        digest = hashlib.blake2b(repr(key).encode(), digest_size=8)
        return self._folder / f"{function.__name__}-{digest.hexdigest()}.nbc"


def _checksum(path: Path, data: bytes) -> bytes:
    """Of the name too, so that one kernel's file can't pass for another's."""
    return hashlib.sha256(path.name.encode() + data).digest()


def _fields(kinds: Iterable[Any]) -> list[Any]:
    """The field names of the named tuples among these types, which numba leaves out when it prints a type."""
    return [(kind.fields, _fields(kind.types)) for kind in kinds if hasattr(kind, "instance_class")]


def _ingredients(value: Any, seen: set[Any]) -> Iterator[object]:
    """All that the compiled form of a function depends on: its code, and the functions and constants that it names."""
    value = inspect.unwrap(value)
    if isinstance(value, FunctionType) and value.__module__.partition(".")[0] not in _LIBRARIES:
        yield value.__qualname__, value.__defaults__
        if value not in seen:
            seen.add(value)
            yield from _code_ingredients(value.__code__, value.__globals__, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.tobytes()
    elif isinstance(value, int | float | str | tuple | type):
        yield value, getattr(value, "_fields", None)


def _code_ingredients(code: CodeType, scope: dict[str, Any], seen: set[Any]) -> Iterator[object]:
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        yield from _code_ingredients(constant, scope, seen) if isinstance(constant, CodeType) else [constant]
    modules = [scope[name] for name in code.co_names if isinstance(scope.get(name), ModuleType)]
    for names in (scope, *(vars(module) for module in modules if module.__name__.partition(".")[0] not in _LIBRARIES)):
        for name in code.co_names:
            yield from _ingredients(names.get(name), seen)


@cache
def _folder() -> Path:
    """Named after the code that compiles and stores kernels."""
    sources = b"".join(Path(__file__).with_name(name).read_bytes() for name in ("kernel_cache.py", "kernels.py"))
    folder = cache_folder() / f"kernels-{hashlib.blake2b(sources, digest_size=8).hexdigest()}"
    with contextlib.suppress(OSError):  # one that can't be written may still be read
        _remove_unused(folder.parent)
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _remove_unused(parent: Path) -> None:
    for path in [*parent.glob("kernels-*/*"), *parent.glob("kernels-*")]:
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEPT_UNUSED:
                path.rmdir() if path.is_dir() else path.unlink()
