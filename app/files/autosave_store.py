"""Autosaves on disk. Each is an ordinary pack, a note about it, and a lock that its editor holds while it runs."""

import contextlib
import json
import secrets
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from ...core.formats.json.pack_writing import write_encoded
from ...core.runtime.errors import FileError, cause_of
from ...core.storage.atomic import clear_leftovers, write_atomically

# Qt never breaks a lock that a live process holds, however old. The age only lets it break one that names nobody,
# as after a power cut, or names a process id that is in use again.
_STALE_AFTER = 2000  # ms


class Note(NamedTuple):
    name: str = "Untitled"
    path: str = ""  # of the file that was being edited, if there was one
    levels: int = -1
    level: str = ""  # the id of the one on show


class AutosaveFile:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._note = file.with_suffix(".note")
        self._lock = QLockFile(str(file.with_suffix(".lock")))
        self._lock.setStaleLockTime(_STALE_AFTER)

    @classmethod
    def fresh(cls, folder: Path) -> "AutosaveFile":
        return cls(folder / f"{secrets.token_hex(8)}.json")

    def claim(self) -> bool:
        """False if a running editor has it. Where no lock can be made at all, as on a full disk, nobody has."""
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._lock.unlock()

    def write(self, data: bytes, note: Note) -> None:
        """Raises FileError."""
        try:
            self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(self.file.parent, f"can't be made: {cause_of(error)}") from error
        if not (self._lock.isLocked() or self._lock.tryLock(1000)):  # another editor may be glancing at it
            raise FileError(self.file.parent, "no file can be made there; the disk may be full or read-only")
        write_encoded(self.file, data)
        write_atomically(self._note, json.dumps(note._asdict()).encode())

    def remove(self) -> None:
        for file in (self.file, self._note):
            with contextlib.suppress(OSError):
                file.unlink()
        self.release()

    def note(self) -> Note:
        """The pack is worth having without it."""
        try:
            note = Note(**json.loads(self._note.read_bytes()))
        except (OSError, ValueError, TypeError):
            return Note()
        return note if list(map(type, note)) == list(map(type, Note())) else Note()


class Orphan(NamedTuple):
    written: float  # seconds since the epoch
    file: Path
    note: Note


def orphans(folder: Path) -> list[Orphan]:
    """The autosaves of editors that are gone, the newest first. Stray notes and locks are cleared on the way."""
    clear_leftovers(folder)
    try:
        files = {file.with_suffix(".json") for file in folder.iterdir() if file.suffix in (".json", ".note", ".lock")}
    except OSError:
        return []
    found = []
    for autosave in filter(AutosaveFile.claim, map(AutosaveFile, files)):
        try:
            found.append(Orphan(autosave.file.stat().st_mtime, autosave.file, autosave.note()))
        except FileNotFoundError:
            autosave.remove()
        except OSError:
            continue
        finally:
            autosave.release()
    return sorted(found, reverse=True)
