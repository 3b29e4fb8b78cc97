"""What a path holds just now, in a form that shows whether anyone has changed it."""

import hashlib
import os
import stat
from pathlib import Path
from typing import NamedTuple

from ..formats.json.json_text import MAX_BYTES

Stamp = tuple[int, ...]  # empty where there is no file


class Contents(NamedTuple):
    stamp: Stamp  # from before the reading, so that a change during it shows as a change after it
    data: bytes | None  # None if there is no file, or it can't be read
    digest: str  # empty if there is no file; one that can't be read is known by its stamp

    @property
    def modified(self) -> float:
        """In seconds since the epoch, of a file that is there."""
        return self.stamp[4] / 1e9


def stamp_of(path: Path) -> Stamp:
    """Quick, and changed by nearly every write. Only the digest says whether the content differs."""
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_mode, found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def same_file(one: Path, other: Path | None) -> bool:
    if other is None:
        return False
    try:
        return one.samefile(other)  # through links, and where the file system ignores case
    except OSError:  # one of them is not there now, but the next save would put it there
        return os.path.realpath(one) == os.path.realpath(other)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def path_key(path: Path) -> str:
    """A short name that is the same for every way to spell this path."""
    return digest_of(os.fsencode(os.path.normcase(os.path.realpath(path))))[:12]


def contents_of(path: Path) -> Contents:
    stamp, data = stamp_of(path), None
    try:
        found = path.stat()
        if stat.S_ISREG(found.st_mode) and found.st_size <= MAX_BYTES:  # reading would drain a pipe
            data = path.read_bytes()
    except OSError:
        data = None
    return Contents(stamp, data, ("unread" + repr(stamp) if stamp else "") if data is None else digest_of(data))


def still_holds(path: Path, contents: Contents) -> bool:
    """The bytes are compared, as a coarse clock can hide a write; then the stamp, for a write while they were read."""
    before = stamp_of(path)
    if contents.data is None or not before:
        return before in (contents.stamp, ())
    try:
        with path.open("rb") as file:
            same = file.read(len(contents.data) + 1) == contents.data
    except OSError:
        return False
    return same and stamp_of(path) == before
