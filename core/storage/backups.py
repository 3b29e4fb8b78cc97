"""Earlier versions of packs, in one folder of the program's own. Their names are the only index."""

import contextlib
import json
import re
import time
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ..runtime.errors import FileError, cause_of
from .atomic import clear_leftovers, write_atomically
from .contents import Contents, path_key

PER_FILE = 5  # of each kind, so that a run of saves can't push out the losing side of a conflict
# In all. The editor's backups and the commands' count apart, so that a build script can't push out a designer's.
MOST_FILES = 5000
MOST_BYTES = 500 * 2**20


class Kind(StrEnum):
    SAVED = "saved"  # what the file held before a save
    THEIRS = "theirs"  # an outside change that was turned down
    MINE = "mine"  # unsaved edits that gave way to an outside change
    REPLACED = "replaced"  # what a command, a script or an export wrote over
    REBUILT = "rebuilt"  # the same, where it was only the output of another

    @property
    def by_command(self) -> bool:
        return self in (Kind.REPLACED, Kind.REBUILT)


class Version(NamedTuple):
    data: bytes
    digest: str
    levels: int | None  # None if it is no pack
    kind: Kind
    written: float  # seconds since the epoch


class Backup(NamedTuple):
    serial: int  # rises with each backup, whatever the clock does
    file: Path
    owner: str
    digest: str
    levels: int | None
    kind: Kind
    written: int
    name: str  # of the original, as far as it could be kept


_NAME = re.compile(rf"(.*)\.([0-9a-f]{{12}})-(\d+)-([0-9a-f]{{16}})-(\d{{1,10}})-(\d*)-({'|'.join(Kind)})\.json")


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def of(self, path: Path) -> list[Backup]:
        """The newest first."""
        owner = path_key(path)
        return [backup for backup in self._all() if backup.owner == owner]

    def of_others(self, path: Path | None) -> list[Backup]:
        """Of all other files, the newest first."""
        owner = path and path_key(path)
        return [backup for backup in self._all() if backup.owner != owner]

    def keep_file(self, path: Path, found: Contents, kind: Kind, levels: int | None = None) -> Path:
        """Keep what was found at the path. Raises FileError."""
        if found.data is None:
            raise FileError(path, "can't be read")
        levels = _count_levels(found.data) if levels is None else levels
        return self.keep(path, Version(found.data, found.digest, levels, kind, found.modified))

    def keep(self, path: Path, version: Version) -> Path:
        """Gives the backup's file. Raises FileError."""
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(self.folder, f"can't be made: {cause_of(error)}") from error
        clear_leftovers(self.folder)
        serial = 1 + max((backup.serial for backup in self._all()), default=0)
        name = re.sub(r"[^\w.-]+|^\.", "_", path.stem[:32] + path.suffix[:8])
        written, levels = min(max(int(version.written), 0), int(time.time())), version.levels
        about = path_key(path), serial, version.digest[:16], written, "" if levels is None else levels, version.kind
        write_atomically(file := self.folder / f"{name}.{'-'.join(map(str, about))}.json", version.data)
        self._prune(version.kind.by_command)
        return file

    def _all(self) -> list[Backup]:
        found = []
        with contextlib.suppress(OSError):
            for file in self.folder.iterdir():
                if named := _NAME.fullmatch(file.name):
                    name, owner, serial, digest, written, levels, kind = named.groups()
                    count = int(levels) if levels else None
                    found.append(Backup(int(serial), file, owner, digest, count, Kind(kind), int(written), name))
        return sorted(found, key=lambda backup: backup.serial, reverse=True)

    def _prune(self, by_command: bool) -> None:
        """Repeats go, and then the oldest. The newest always stays."""
        counts: Counter[tuple[str, Kind]] = Counter()
        seen, size = set(), 0
        for backup in (each for each in self._all() if each.kind.by_command == by_command):
            group = backup.owner, backup.kind
            with contextlib.suppress(OSError):  # another editor may be pruning too
                needs = backup.file.stat().st_size
                fits = counts[group] < PER_FILE and len(seen) < MOST_FILES and size + needs <= MOST_BYTES
                if not seen or (fits and (group, backup.digest) not in seen):
                    seen.add((group, backup.digest))
                    counts[group] += 1
                    size += needs
                else:
                    backup.file.unlink()


def _count_levels(data: bytes) -> int | None:
    try:
        levels = json.loads(data)["levels"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return len(levels) if isinstance(levels, list) else None
