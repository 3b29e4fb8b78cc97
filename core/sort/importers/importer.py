"""Sort's notations, as the shell sees them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...formats.importers.questions import Answers, ForeignFormats, Inquiry
from ...formats.json.models import fields_of
from ...pack.model import Level
from ...runtime.errors import FileError
from ..codec import BoardModel
from ..level import Mode, SortLevel, Tube
from .json_levels import read_json_levels
from .raw_level import CAPACITY, EMPTY, MODE, ORDER
from .resolving import settle
from .texts import read_text


class SortForeignFormats(ForeignFormats[SortLevel]):
    def from_json(self, value: Any, inquiry: Inquiry) -> dict[str, Any] | None:
        return read_json_levels(value, inquiry)

    def from_text(self, text: str, inquiry: Inquiry) -> dict[str, Any]:
        return settle(read_text(text, inquiry), inquiry)

    def to_text(self, levels: Sequence[Level]) -> str | None:
        """Reading it back is the one test that misses no rule."""
        text, inquiry = "\n".join(map(_as_text, levels)), Inquiry("", {})
        try:
            read = self.from_text(text, inquiry)["levels"]
        except FileError:
            return None
        boards = [{key: level[key] for key in fields_of(BoardModel) if key in level} for level in read]
        return text if boards == [BoardModel.dump(level.puzzle) for level in levels] and not inquiry.questions else None

    def overruled(self, puzzle: SortLevel, orders: Answers) -> SortLevel:
        tubes = puzzle.tubes
        if orders.get(ORDER) == "top":
            tubes = tuple(tube.keeping(range(len(tube.units))[::-1]) for tube in tubes)
        tubes += (Tube(),) * orders.get(EMPTY, 0)
        capacity, mode = orders.get(CAPACITY, puzzle.capacity), Mode(orders.get(MODE, puzzle.mode))
        return replace(puzzle, capacity=capacity, mode=mode, tubes=tubes)


def _as_text(level: Level) -> str:
    puzzle: SortLevel = level.puzzle
    name = " ".join(level.name.split())
    rules = f"capacity={puzzle.capacity} mode={puzzle.mode.value} extra={puzzle.boosters} order=bottom-first"
    tubes = " ".join(f"[{' '.join(map(str, tube.units))}]" for tube in puzzle.tubes)
    return f"Name: {name}\n" * bool(name) + f"{rules}{' empty=0' * all(t.units for t in puzzle.tubes)}\n{tubes}\n"
