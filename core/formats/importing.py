"""Reading levels from whatever people have."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..editing import Knob
from ..pack import Pack
from .pack_reading import read_pack

Answers = Mapping[str, Any]  # by the keys of questions' knobs


class Question(NamedTuple):
    """Something that the file can't say. The knob's default is what was assumed, or answered."""

    knob: Knob
    assumed: str  # as a clause, with the flag that says otherwise; empty once it is answered


class Imported(NamedTuple):
    pack: Pack
    own: bool  # the file is a pack in our own JSON, so saving over it loses nothing
    notices: tuple[str, ...] = ()  # sentences about what had to be changed on the way in
    questions: tuple[Question, ...] = ()


def import_path(path: Path, answers: Answers | None = None) -> Imported:
    """A file or a folder. Raises FileError."""
    opened = read_pack(path)
    return Imported(opened.pack, not opened.bare, opened.notices)
