"""What writing levels back needs from one of a game's files."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from .level_file import LevelFile

Json = dict[str, Any]
Placed = tuple[int | None, Any]  # the index of the level whose place it keeps, if any, and a piece


class LevelWriter(Protocol):
    """A piece is a level in the file's own form, such as its text. It may go into any file of the same format."""

    file: LevelFile
    levels: Sequence[Json]  # as a pack has them
    lists: Sequence[int]  # for each level, which of the file's lists it stands in
    numbers: Sequence[Any]  # the label that counts each level, such as 7 or "Level 7"; or None
    warnings: list[str]  # sentences about the pieces made, for the caller to take

    def differences(self, index: int, level: Json) -> list[str]:
        """The keys in which a level differs from one of the file's, of those that the file holds."""
        ...

    def piece(self, index: int, level: Json | None, number: int | None, *, new: bool) -> Any:
        """One of the file's levels, changed to another level and number where those are given. Raises Refusal."""
        ...

    def assembled(self, lists: Mapping[int, Sequence[Placed]], name: str) -> bytes:
        """The file with these levels in its lists, under a name that may be another. Raises Refusal."""
        ...

    def reading(self, file: LevelFile) -> "LevelWriter":
        """For what was assembled, to see that it reads back. Raises FileError."""
        ...
