"""The one way that files are written."""

import contextlib
import errno
import os
import platform
import re
import secrets
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ..runtime.errors import FileError, cause_of

_MACHINE = f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"  # a folder may be shared between several
_SIBLING = re.compile(r"\.pourwright-(?:([0-9a-f]{8})-(\d{1,9})-)?[0-9a-f]{12}\.tmp")
_LONGEST_SAVE = 600  # seconds
# Windows can't replace a file that is open, and virus scanners and indexers open every new one for a moment.
_RETRIES = (0.02, 0.1, 0.4) if sys.platform == "win32" else ()  # seconds before each


def write_atomically(path: Path, data: bytes, before_swap: Callable[[], None] = lambda: None) -> None:
    """Leave `path` holding either its old contents or all of `data`, whatever fails and whenever.

    `before_swap` runs once `data` is safely on disk, just before each try at the swap, and calls it off by raising.
    """
    with _saving(path) as target:
        _replace(target, data, before_swap)


def write_together(
    new: Mapping[Path, bytes | None],
    old: Mapping[Path, bytes | None],
    before_swap: Callable[[], None],
    root: Path | None,
) -> None:
    """Write some files and remove those that are None, or else leave them all as `old` has them.

    Folders are made as far up as `root`. `before_swap` runs once all the data is on disk.
    """
    made, staged, done = list[Path](), dict[Path, tuple[Path, Path]](), list[Path]()
    try:
        for folder in dict.fromkeys(path.parent for path in new):
            for each in reversed([folder, *folder.parents]):
                if root and each.is_relative_to(root) and not each.exists():
                    with _saving(each):
                        each.mkdir()
                    made.append(each)
            clear_leftovers(folder)
        for path, data in new.items():
            with _saving(path, resolve=path in old) as target:
                staged[path] = _sibling_of(target), target
                _stage(staged[path][0], data or b"", _mode_to_keep(target) if path in old else None, sync=path in old)
        before_swap()
        for path, (sibling, target) in staged.items():
            with _saving(path, resolve=False):
                if new[path] is None:
                    sibling.unlink()
                    path.unlink()
                else:
                    _swap(sibling, target, lambda: None)
            done.append(path)
    except BaseException:
        for leftover in (*(sibling for sibling, _ in staged.values()), *(path for path in done if path not in old)):
            with contextlib.suppress(OSError):
                leftover.unlink()
        for path in (path for path in done if path in old):
            with contextlib.suppress(FileError):  # its backup remains
                write_atomically(path, old[path] or b"")
        for folder in reversed(made):
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise


def clear_leftovers(folder: Path) -> None:
    """Remove what killed saves left behind. Best effort; it lists the folder, so not for every file of a batch."""
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if named := _SIBLING.fullmatch(entry.name):
                with contextlib.suppress(OSError):
                    orphaned = named[1] == _MACHINE and _has_ended(int(named[2]))
                    if orphaned or time.time() - entry.stat().st_mtime > _LONGEST_SAVE:
                        Path(entry).unlink()


def _has_ended(process: int) -> bool:
    if sys.platform == "win32":  # where signal 0 is no question but Ctrl+C
        return False
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def check_writable(path: Path) -> None:
    """Fail now, and not after long work, if a save is bound to fail."""
    with _saving(path) as target:
        _mode_to_keep(target)
        _probe_beside(target)


def check_folder(folder: Path) -> None:
    """The same for a folder of new files, which need not exist yet."""
    if folder.exists() and not folder.is_dir():
        raise FileError(folder, "it is a file, where a folder is needed")
    with _saving(folder):
        _probe_beside(folder / "file" if folder.exists() else folder)


def _probe_beside(target: Path) -> None:
    # Not with `tempfile`, which on Windows tries one name after another for hours in a forbidden folder.
    probe = _sibling_of(target)
    probe.touch(exist_ok=False)
    with contextlib.suppress(OSError):  # a virus scanner may have it open; `clear_leftovers` knows its name
        probe.unlink()


@contextlib.contextmanager
def _saving(path: Path, *, resolve: bool = True) -> Iterator[Path]:
    try:
        yield Path(os.path.realpath(path)) if resolve else path  # through links, so that they stay links
    except OSError as error:
        raise FileError(path, f"can't be saved: {cause_of(error)}") from error


def _sibling_of(target: Path) -> Path:
    """The name is short and not made from the target's, which may already be as long as names get."""
    return target.with_name(f".pourwright-{_MACHINE}-{os.getpid()}-{secrets.token_hex(6)}.tmp")


def _replace(target: Path, data: bytes, before_swap: Callable[[], None]) -> None:
    mode, sibling = _mode_to_keep(target), _sibling_of(target)
    try:
        _stage(sibling, data, mode, sync=True)
        _swap(sibling, target, before_swap)
    except BaseException:
        with contextlib.suppress(OSError):
            sibling.unlink()
        raise
    _sync_folder(target.parent)


def _stage(sibling: Path, data: bytes, mode: int | None, *, sync: bool) -> None:
    with sibling.open("xb") as file:
        if mode is not None:
            sibling.chmod(mode)
        file.write(data)
        if sync:
            file.flush()
            os.fsync(file.fileno())


def _swap(sibling: Path, target: Path, before_swap: Callable[[], None]) -> None:
    for wait in (*_RETRIES, None):
        before_swap()
        try:
            sibling.replace(target)
            return
        except PermissionError:
            if wait is None:
                raise
            time.sleep(wait)


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    # Replacing asks only the folder's permission, but a read-only file is meant to stay as it is.
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    return stat.S_IMODE(mode)


def _sync_folder(folder: Path) -> None:
    """Best effort: the new file is already in place, and Windows and some network drives can't do this."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
