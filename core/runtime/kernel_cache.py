"""Compiled kernels on disk, in place of numba's own cache.

numba runs whatever its files hold, so a damaged one crashes every launch. It also marks them with the executable of a
bundle, and ours has two. Here each kernel is one file that starts with its checksum. There is no index, so processes
that compile at once have nothing to disagree about.
"""

import contextlib
import hashlib
import pickle
import re
import shutil
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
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

_PACKAGE = Path(__file__).parents[2]
_MOTION = _PACKAGE / "core" / "preview"
_DECORATED = re.compile(rb"^@(helper|subroutine|portable|\w*kernel)\b|^# Kernels inline this file", re.MULTILINE)
_KEPT_UNUSED = 30 * 24 * 3600  # seconds; another version may be installed beside this one
_VERSIONS = sys.version, numba.__version__, llvmlite.__version__, np.__version__
_CHECKSUM_SIZE = hashlib.sha256().digest_size


class KernelCache(NullCache):
    """What numba asks before it compiles one function, and tells afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._folder = _folder(motion=Path(function.__code__.co_filename).is_relative_to(_MOTION))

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
        key = function.__module__, function.__qualname__, str(signature), codegen.magic_tuple(), _VERSIONS
        digest = hashlib.blake2b(repr(key).encode(), digest_size=8)
        return self._folder / f"{function.__name__}-{digest.hexdigest()}.nbc"


def _checksum(path: Path, data: bytes) -> bytes:
    """Of the name too, so that one kernel's file can't pass for another's."""
    return hashlib.sha256(path.name.encode() + data).digest()


@cache
def _folder(*, motion: bool) -> Path:
    """Named after all the kernel sources of motion, or of all else, since a kernel inlines helpers from other files."""
    digest = hashlib.blake2b(digest_size=8)
    for path in (Path(__file__), Path(__file__).with_name("kernels.py")):
        digest.update(path.read_bytes())
    for path in sorted(path for layer in ("core", "solver") for path in (_PACKAGE / layer).rglob("*.py")):
        source = path.read_bytes()
        if path.is_relative_to(_MOTION) == motion and _DECORATED.search(source):
            digest.update(source)
    folder = cache_folder() / f"kernels-{digest.hexdigest()}"
    with contextlib.suppress(OSError):  # one that can't be written may still be read
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
        _remove_unused(folder.parent)
    return folder


def _remove_unused(parent: Path) -> None:
    for folder in parent.glob("kernels-*"):
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > _KEPT_UNUSED:
                shutil.rmtree(folder)
