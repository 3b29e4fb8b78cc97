"""The files of a folder of levels."""

import os
import re
from pathlib import Path

from ...runtime.errors import FileError, cause_of

MAX_FILES = 100_000

_BESIDE = re.compile(
    r"(readme|licen[cs]e|changelog)(\..*)?|~\$.*|thumbs\.db|desktop\.ini|.*(~|\.(meta|md|png|jpe?g|gif|webp|pdf|bak))",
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


def files_at(path: Path) -> list[Path]:
    """Those that importing a file or a folder reads."""
    return level_files(path)[0] if path.is_dir() else [path]


def natural_path_key(path: Path) -> tuple[list[list[str | int]], str]:
    """Puts level 2 before level 10."""
    parts = (re.split(r"([0-9]+)", part.casefold()) for part in (*path.parent.parts, path.stem))
    return [[int(piece) if n % 2 else piece for n, piece in enumerate(pieces)] for pieces in parts], path.name
