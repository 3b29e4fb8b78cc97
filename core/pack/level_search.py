"""What is typed to find levels: words, or a list of numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .level_numbers import LevelNumbers, level_numbers
from .model import Level

_ID_START = 8  # so many of an id's first characters find it. Ids are not on show, so fewer would puzzle


@dataclass(frozen=True)
class Search:
    words: tuple[str, ...] = ()  # casefolded. Each must be in the level's text, or be its number or its id
    numbers: LevelNumbers | None = None  # if the words are such a list, they find these levels too

    @staticmethod
    def of(text: str) -> "Search":
        return Search(tuple(text.casefold().split()), level_numbers(text))

    def finds(self, row: int, level: Level, text: str, total: int) -> bool:
        """`text` is the level's `searched_text`, and `total` the length of its pack."""
        return self._lists(row, level, total) or all(x in text or _identifies(x, row, level) for x in self.words)

    def rows(self, levels: Sequence[Level]) -> list[int]:
        """Those to select. Where a list names any, levels that only mention the numbers are left out."""
        listed = [row for row, level in enumerate(levels) if self._lists(row, level, len(levels))]
        return listed or [row for row, x in enumerate(levels) if self.finds(row, x, searched_text(x), len(levels))]

    def lacking(self, levels: Sequence[Level]) -> str:
        """Says which of the listed numbers are no level's, if any."""
        return self.numbers.beyond(len(levels), _numbers_as_names(levels)) if self.numbers else ""

    def _lists(self, row: int, level: Level, total: int) -> bool:
        """A number means a position in the pack. One that is no position means a level of that name."""
        if not self.numbers:
            return False
        named = (number for number in _numbers_as_names([level]) if not 1 <= number <= total)
        return any(map(self.numbers.has, (row + 1, *named)))


def searched_text(level: Level) -> str:
    return "\n".join((level.name, level.notes, *level.labels)).casefold()


def _numbers_as_names(levels: Sequence[Level]) -> Iterator[int]:
    return (int(name) for level in levels if (name := level.name.strip()).isdecimal() and len(name) < 10)


def _identifies(word: str, row: int, level: Level) -> bool:
    level_id = level.id.casefold()
    return word in (str(row + 1), level_id) or (len(word) >= _ID_START and level_id.startswith(word))
