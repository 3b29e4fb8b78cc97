"""The one route from the editor to a pack's file, and what is known of that file."""

import json
import time
from pathlib import Path
from typing import NamedTuple

from ...core.errors import FileError
from ...core.formats.backups import Backups, Kind, Version
from ...core.formats.contents import Contents, digest_of, still_holds
from ...core.formats.pack_writing import PackEncoder, write_encoded
from ...core.pack import Pack


class Known(NamedTuple):
    """The version of the open file that may be saved over without asking."""

    digest: str = ""
    levels: int | None = None
    kind: Kind = Kind.SAVED


class Overtaken(Exception):
    """Another program changed the file during the save, which was called off."""


class Store:
    def __init__(self, backups: Backups) -> None:
        self.known = Known()
        self.encoder = PackEncoder()
        self.backups = backups

    def write(self, path: Path, pack: Pack, found: Contents) -> str:
        """Replace `found`, and nothing else, with the pack. Gives the reason if no backup could be made.

        Raises FileError or Overtaken.
        """
        data, faults = self.encoder.encode(pack), []

        def last_look() -> None:
            # Not before now: on a disk with room for one more copy, that copy must be the save.
            if not faults and found.stamp and found.data != data:
                faults.append(self.back_up(path, found))
            if not still_holds(path, found):
                raise Overtaken

        write_encoded(path, data, last_look)
        self.known = Known(digest_of(data), len(pack.levels))
        return "".join(faults)

    def back_up(self, path: Path, found: Contents) -> str:
        """Gives the reason if it fails."""
        if found.data is None:
            return f"{path.name} can't be read"
        known = self.known if found.digest == self.known.digest else Known("", _count(found.data), Kind.THEIRS)
        return self._keep(path, Version(found.data, found.digest, known.levels, known.kind, _written(path)))

    def back_up_edits(self, path: Path, pack: Pack) -> str:
        """Gives the reason if it fails."""
        data = self.encoder.encode(pack)
        return self._keep(path, Version(data, digest_of(data), len(pack.levels), Kind.MINE, time.time()))

    def _keep(self, path: Path, version: Version) -> str:
        try:
            self.backups.keep(path, version)
        except FileError as error:
            return str(error)
        return ""


def _written(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return time.time()


def _count(data: bytes) -> int | None:
    try:
        levels = json.loads(data)["levels"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return len(levels) if isinstance(levels, list) else None
