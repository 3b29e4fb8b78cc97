"""Replacing a game's level files, one or a folder of them: all or none, after a backup, and no one else's."""

import io
import time
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..runtime.errors import FileError
from ..runtime.words import some_names
from .atomic import write_together
from .backups import Backups, Kind, Version
from .contents import Contents, contents_of, digest_of, still_holds
from .overwriting import ChangedMeanwhile, NoBackup
from .write_history import files_written, note_files

_SINGLE_BACKUPS = 10  # more files than this are kept as one archive


class FileSet(NamedTuple):
    """What a file or a folder should hold, by name within it. A lone file's name is empty."""

    files: Mapping[str, bytes]
    folder: bool = True
    imported: Mapping[str, bytes] = {}  # what it held when the pack was made of it
    metas: Mapping[str, bytes] = {}  # Unity's, which are written only where there is none


class Replaced(NamedTuple):
    written: int
    removed: list[str]
    backup: Path | None


class NotOurs(FileError):
    """Files would be replaced that were neither imported nor written by us."""


def replace_files(out: Path, wanted: FileSet, owners: Sequence[str], backups: Backups, *, force: bool) -> Replaced:
    """Files that were imported or written before, and are wanted no longer, are removed. Raises FileError.

    `owners` stand for the pack that is written. What was last written from another pack is somebody else's work.
    """
    if out.exists() and out.is_dir() != wanted.folder:
        kinds = ("file", "folder") if wanted.folder else ("folder", "file")
        raise FileError(out, "it is a {}, but these levels make a {}".format(*kinds))
    earlier = files_written(out, owners)
    gone = [name for name in (*wanted.imported, *earlier) if name not in wanted.files and not name.endswith(".meta")]
    found = {name: contents_of(out / name) for name in (*wanted.files, *gone)}
    changes: dict[str, bytes | None] = {name: data for name, data in wanted.files.items() if found[name].data != data}
    changes |= {name: None for name in gone if found[name].stamp}

    def is_ours(name: str) -> bool:
        return found[name].data in (b"", wanted.imported.get(name, b"")) or found[name].digest == earlier.get(name)

    others = [name for name in changes if found[name].stamp and not is_ours(name)]
    if others and not force:
        what = f"{some_names(others)} would be replaced, but" if wanted.folder else "it would be replaced, but"
        raise NotOurs(out, f"{what} is not as the pack imported it or last wrote it, and may hold somebody's work")
    removed = [f"{name}.meta" for name, data in changes.items() if data is None]
    found |= {name: contents_of(out / name) for name in removed}
    metas = {name: data for name, data in wanted.metas.items() if not (out / name).exists()}
    every = changes | {name: None for name in removed if found[name].stamp} | metas
    replaced = {name: found[name] for name in every if name in found and found[name].stamp}
    kept: list[Path] = []

    def before_swap() -> None:
        try:
            kept.extend(_back_up(out, replaced, backups))
        except FileError as error:
            raise NoBackup(out, f"nothing was replaced, because no backup could be made: {error}") from None
        if not all(still_holds(out / name, contents) for name, contents in replaced.items()):
            raise ChangedMeanwhile(out, "it changed meanwhile, so nothing was written; try again")

    old = {out / name: contents.data for name, contents in replaced.items()}
    write_together({out / name: data for name, data in every.items()}, old, before_swap, out if wanted.folder else None)
    if owners:  # or the record of a pack's files in this folder would go
        note_files(out, owners, {name: digest_of(data) for name, data in wanted.files.items()})
    return Replaced(
        len(changes) - len(removed), [name.removesuffix(".meta") for name in removed], next(iter(kept), None)
    )


def _back_up(out: Path, replaced: Mapping[str, Contents], backups: Backups) -> list[Path]:
    if len(replaced) <= _SINGLE_BACKUPS:
        return [backups.keep_file(out / name, found, Kind.REPLACED) for name, found in replaced.items()]
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, found in replaced.items():
            if found.data is None:
                raise FileError(out / name, "can't be read")
            archive.writestr(name.encode("utf-8", "replace").decode(), found.data)
    data, folder = stream.getvalue(), out.resolve()
    return [
        backups.keep(
            folder.parent / f"{folder.name}.zip", Version(data, digest_of(data), None, Kind.REPLACED, time.time())
        )
    ]
