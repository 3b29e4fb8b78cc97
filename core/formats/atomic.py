"""The one way that files are written."""

import contextlib
import errno
import os
import secrets
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..errors import FileError


def write_atomically(path: Path, data: bytes) -> None:
    """Leave `path` holding either its old contents or all of `data`, whatever fails and whenever."""
    with _saving(path) as target:
        _replace(target, data)


def check_writable(path: Path) -> None:
    """Fail now, and not after long work, if a save is bound to fail."""
    with _saving(path) as target:
        _mode_to_keep(target)
        tempfile.TemporaryFile(dir=target.parent).close()


@contextlib.contextmanager
def _saving(path: Path) -> Iterator[Path]:
    try:
        yield Path(os.path.realpath(path))  # through links, so that they stay links
    except OSError as error:
        raise FileError(path, f"can't be saved: {(error.strerror or str(error)).lower()}") from error


def _replace(target: Path, data: bytes) -> None:
    mode = _mode_to_keep(target)
    # The name is short and fixed in length, since the target's may already be as long as names get.
    sibling = target.with_name(f".pourwright-{secrets.token_hex(6)}.tmp")
    try:
        with sibling.open("xb") as file:
            if mode is not None:
                sibling.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        sibling.replace(target)
    except BaseException:
        with contextlib.suppress(OSError):
            sibling.unlink()
        raise
    _sync_folder(target.parent)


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
