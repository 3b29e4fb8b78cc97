"""One edit of many levels."""

import csv
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..game.editing import Field, Spot
from ..game.interface import AnyGame, obstacle
from .model import Level, Pack


def labels_from(text: str) -> tuple[str, ...]:
    """A label with a comma in it stands in quotes."""
    (cells,) = csv.reader([" ".join(text.splitlines())], skipinitialspace=True)
    return tuple(filter(None, map(str.strip, cells)))


def labels_text(labels: Iterable[str]) -> str:
    return ", ".join('"' + x.replace('"', '""') + '"' if "," in x or x.startswith('"') else x for x in labels)


def level_fields(game: AnyGame) -> list[Field[Any]]:
    """The settings that belong to a level as a whole."""
    return [field for field in game.editing.fields if "{}" not in field.knob.label]


@dataclass(frozen=True)
class BulkEdit:
    """None leaves a thing as it is."""

    name: str | None = None  # "{n}" is the level's number, "{i}" its place among those edited, "{name}" its old name
    add_labels: tuple[str, ...] = ()
    remove_labels: tuple[str, ...] = ()
    add_note: str = ""
    pinned: bool | None = None
    settings: Sequence[tuple[Field[Any], Any]] = ()

    def apply(self, pack: Pack, rows: Sequence[int]) -> Pack:
        """`rows` are in the order that "{i}" counts them."""
        return pack.with_levels(self._edited(pack.levels[row], row + 1, i) for i, row in enumerate(rows, 1))

    def cut_rows(self, before: Pack, after: Pack, rows: Iterable[int]) -> list[int]:
        """Those in which a smaller size left no room for something."""
        cuts = {field.cut for field, _ in self.settings if field.cut}
        return [row for row in rows if any(cut(before.levels[row].puzzle, after.levels[row].puzzle) for cut in cuts)]

    def _edited(self, level: Level, number: int, place: int) -> Level:
        puzzle, corner = level.puzzle, Spot(0, 0)
        for field, value in self.settings:
            if field.get(puzzle, corner) not in (None, value):
                puzzle = field.put(puzzle, corner, value)
        pattern = "{name}" if self.name is None else self.name
        labels = [label for label in level.labels if label not in self.remove_labels]
        return replace(
            level.with_puzzle(puzzle),
            name=pattern.replace("{n}", str(number)).replace("{i}", str(place)).replace("{name}", level.name),
            labels=(*labels, *(label for label in dict.fromkeys(self.add_labels) if label not in labels)),
            notes="\n".join(filter(None, (level.notes, self.add_note))),
            pinned=level.pinned if self.pinned is None else self.pinned,
        )


def broken(game: AnyGame, before: Pack, after: Pack) -> list[int]:
    """The rows of the valid levels that an edit made invalid."""
    pairs = enumerate((old.puzzle, new.puzzle) for old, new in zip(before.levels, after.levels, strict=True))
    return [row for row, (old, new) in pairs if new is not old and obstacle(game, new) and not obstacle(game, old)]


def reordered(pack: Pack, rows: Sequence[int]) -> Pack:
    """These levels, in this order, in the places that they hold between them."""
    levels = list(pack.levels)
    for place, row in zip(sorted(rows), rows, strict=True):
        levels[place] = pack.levels[row]
    return replace(pack, levels=tuple(levels))


def moved_to(pack: Pack, ids: Container[str], row: int) -> Pack:
    """Gather the levels so that the first has this row, or as near as the pack's length allows."""
    return pack.without(ids).inserting(row, (level for level in pack.levels if level.id in ids))
