"""A game format in a file of its own, which a team shares."""

import base64
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ..runtime.errors import FileError
from .containers.level_file import WORKBOOK, LevelFile
from .game_source import GameSource, is_safe_name
from .json.json_text import decode_text, parse_json, read_bytes
from .json.models import BadValue, as_object
from .plugin_formats import PLUGIN, plugin_format

SUFFIX = ".pwformat"
MARK = "pourwright-game-format"
VERSION = 1


class SavedFormat(NamedTuple):
    name: str  # for messages
    description: dict[str, Any]
    sample: GameSource | None = None  # a file for levels to be modelled on, where a pack has none of its own

    @property
    def is_plugin(self) -> bool:
        return self.description.get("container") == PLUGIN


class _Sample(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    folder: bool = False  # the game has a folder of such files
    lines: list[str] = []
    base64: bytes = b""  # in place of lines, for what is not UTF-8 text


def load_format(path: Path) -> SavedFormat:
    """A file, or the name of a plug-in's format. Raises FileError."""
    if not path.exists() and (description := plugin_format(str(path))):
        return SavedFormat(str(path), description, GameSource("", False, [LevelFile("", b"")], [description]))
    try:
        value = dict(as_object(parse_json(decode_text(read_bytes(path), path)[0], path)))
    except BadValue as error:
        raise error.in_file(path) from None
    if value.pop("format", None) != MARK:
        raise FileError(path, f'it is no game format: "format" must be "{MARK}"')
    if (version := value.pop("version", VERSION)) != VERSION:
        raise FileError(path, f"version {version} of game formats needs a newer Pourwright")
    try:
        sample = msgspec.convert(value.pop("sample", None), _Sample | None)
    except msgspec.ValidationError as error:
        raise FileError(path, str(error), '"sample"') from None
    if sample is None:
        return SavedFormat(str(path), value)
    if not is_safe_name(sample.name):
        raise FileError(path, '"name" must be a plain file name', '"sample"')
    file = LevelFile(sample.name, sample.base64 or "".join(sample.lines).encode("utf-8", "replace"), f"{path}: sample")
    return SavedFormat(str(path), value, GameSource(sample.name, sample.folder, [file], [value]))


def encode_format(description: dict[str, Any], file: LevelFile, folder: bool) -> bytes:
    """With a file as its sample."""
    sample: dict[str, Any] = {"name": file.name.rpartition("/")[2], "folder": folder}
    if file.container != WORKBOOK and file.text.encode("utf-8", "replace") == file.data:
        sample["lines"] = file.text.splitlines(keepends=True)
    else:
        sample["base64"] = base64.b64encode(file.data).decode()
    value = {"format": MARK, "version": VERSION, **description, "sample": sample}
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def format_beside(path: Path) -> Path | None:
    """The format that is named after a file or a folder, and stands beside it. A file also takes its folder's."""
    places = [format_path_for(path), *([] if path.is_dir() else [format_path_for(path.resolve().parent)])]
    return next((place for place in places if os.path.isfile(place)), None)  # noqa: PTH113  # it raises no error


def format_path_for(path: Path) -> Path:
    real = path.resolve()
    return real.parent / ((real.name if real.is_dir() else real.stem) + SUFFIX)
