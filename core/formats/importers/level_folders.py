"""The files of a folder of levels."""

import os
import re
from pathlib import Path

from ...runtime.cancelling import cancellable
from ...runtime.errors import FileError, cause_of
from ..containers.level_file import LevelFile, natural_path_key
from ..json.json_text import MAX_BYTES, read_bytes

MAX_FILES = 100_000

_BESIDE = re.compile(
    r"(readme|licen[cs]e|changelog)(\..*)?|~\$.*|thumbs\.db|desktop\.ini|.*(~|\.(meta|md|png|jpe?g|gif|webp|pdf|bak|pwformat))",
    re.I,
)


def level_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """Those to read, and those that are plainly something else. Both are in natural order, subfolders included."""

    def unreadable(error: OSError) -> None:
        raise FileError(error.filename, f"can't be read: {cause_of(error)}")

    files, others = [], []
    for top, folders, names in os.walk(folder, onerror=unreadable):
        passed = [name for name in folders if name.startswith(".") or Path(top, name).is_symlink()]
        folders[:] = [name for name in folders if name not in passed]
        others += [Path(top, name) for name in passed]
        for path in (Path(top, name) for name in names):
            special = path.exists() and not path.is_file()  # reading a pipe would wait for ever
            (others if special or path.name.startswith(".") or _BESIDE.fullmatch(path.name) else files).append(path)
        if len(files) + len(others) > MAX_FILES:
            raise FileError(folder, f"it holds more than the limit of {MAX_FILES:,} files")
    return sorted(files, key=natural_path_key), sorted(others, key=natural_path_key)


def read_folder(folder: Path) -> tuple[list[LevelFile], dict[str, bytes], list[str]]:
    """Its level files, Unity's .meta files for those and their subfolders, and the names of the others."""
    paths, others = level_files(folder)
    if not paths:
        raise FileError(folder, "the folder holds no level files")
    files, size, depth = list[LevelFile](), 0, len(folder.parts)
    for path in cancellable(paths):
        files.append(LevelFile("/".join(path.parts[depth:]), read_bytes(path), path))
        if (size := size + len(files[-1].data)) > MAX_BYTES:
            raise FileError(folder, f"its files are together larger than the limit of {MAX_BYTES >> 20} MB")
    owners = {*paths, *(path.parent for path in paths)}
    metas = {
        path: None for path in others if path.suffix == ".meta" and path.with_suffix("") in owners and path.is_file()
    }
    named = {"/".join(path.parts[depth:]): read_bytes(path) for path in cancellable(metas)}
    return files, named, [path.name for path in others if path not in metas]


def files_at(path: Path) -> list[Path]:
    """Those that importing a file or a folder reads."""
    return level_files(path)[0] if path.is_dir() else [path]
