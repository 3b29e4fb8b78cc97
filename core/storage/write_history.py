"""Which commands have written a file since anything else last did. It tells a build script's output from other work."""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path

from .contents import path_key
from .folders import cache_folder


def writers_of(path: Path, digest: str) -> set[str]:
    """Empty unless the file, which now has this digest, is just as the last of them left it."""
    try:
        recorded, *writers = _record(path).read_text("ascii").split()
    except (OSError, ValueError):
        return set()
    return set(writers) if recorded == digest else set()


def note_writers(path: Path, digest: str, writers: set[str]) -> None:
    """Best effort: without a record, the next run at worst asks for --force."""
    record = _record(path)
    with contextlib.suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text("\n".join([digest, *sorted(writers)]), "ascii")


def files_written(path: Path, owners: Sequence[str]) -> dict[str, str]:
    """By name, the digest of each file that was last written to this file or folder, if one of these owners did."""
    try:
        recorded, digests = json.loads(_record(path).with_suffix(".files").read_bytes())
        return {} if set(owners).isdisjoint(recorded) else dict(digests)
    except (OSError, ValueError, TypeError):
        return {}


def note_files(path: Path, owners: Sequence[str], digests: dict[str, str]) -> None:
    """Best effort, as above."""
    with contextlib.suppress(OSError):
        _record(path).parent.mkdir(parents=True, exist_ok=True)
        _record(path).with_suffix(".files").write_text(json.dumps([owners, digests]), "ascii")


def writer(command: str, source: Path | None) -> str:
    """Stands for a command with this input."""
    return f"{command}:{path_key(source)}" if source else command


def _record(path: Path) -> Path:
    return cache_folder() / "outputs" / path_key(path)
