"""Sort's `ForeignFormats`: reading other programs' levels, and writing levels as text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...formats.importers.questions import Answers, ForeignFormats, ImportOption, ImportQuestions
from ...formats.json.models import fields_of
from ...pack.model import Level
from ...runtime.errors import FileError
from ..codec import BoardModel
from ..level import MAX_CAPACITY, Mode, SortLevel, Tube
from .json_levels import read_json_levels
from .raw_level import BLANKS, CAPACITY, EMPTY, LAYOUT, MODE, ORDER, ZERO
from .resolving import resolve
from .texts import read_text


class SortForeignFormats(ForeignFormats[SortLevel]):
    options = (
        ImportOption(ORDER, "Which end of a tube IN lists first.", {"--top-first": "top", "--bottom-first": "bottom"}),
        ImportOption(
            LAYOUT, "Whether a tube is a column, as drawn, or a row.", {"--columns": "columns", "--rows": "rows"}
        ),
        ImportOption(EMPTY, "Add N empty tubes to each level.", limits=(0, 64)),
        ImportOption(CAPACITY, "Units in a full tube.", limits=(1, MAX_CAPACITY)),
        ImportOption(MODE, "run is water, and single is balls.", choices={"run": "run", "single": "single"}),
        ImportOption(ZERO, "What 0 stands for.", choices={"empty": "empty", "colour": "colour", "color": "colour"}),
        ImportOption(
            BLANKS, "Whether blank rows or columns are empty tubes.", choices={"tubes": "tubes", "nothing": "nothing"}
        ),
    )

    def from_json(self, value: Any, questions: ImportQuestions) -> dict[str, Any] | None:
        return read_json_levels(value, questions)

    def from_text(self, text: str, questions: ImportQuestions) -> dict[str, Any]:
        return resolve(read_text(text, questions), questions)

    def to_text(self, levels: Sequence[Level]) -> str | None:
        """The text is read back, which shows whether it lost any rule."""
        text, questions = "\n".join(map(_as_text, levels)), ImportQuestions("", {})
        try:
            read = self.from_text(text, questions)["levels"]
        except FileError:
            return None
        boards = [{key: level[key] for key in fields_of(BoardModel) if key in level} for level in read]
        return text if boards == [BoardModel.dump(level.puzzle) for level in levels] and not questions.asked else None

    def overridden(self, puzzle: SortLevel, overrides: Answers) -> SortLevel:
        tubes = puzzle.tubes
        if overrides.get(ORDER) == "top":
            tubes = tuple(tube.keeping(range(len(tube.units))[::-1]) for tube in tubes)
        tubes += (Tube(),) * overrides.get(EMPTY, 0)
        capacity, mode = overrides.get(CAPACITY, puzzle.capacity), Mode(overrides.get(MODE, puzzle.mode))
        return replace(puzzle, capacity=capacity, mode=mode, tubes=tubes)


def _as_text(level: Level) -> str:
    puzzle: SortLevel = level.puzzle
    name = " ".join(level.name.split())
    rules = f"capacity={puzzle.capacity} mode={puzzle.mode.value} extra={puzzle.boosters} order=bottom-first"
    if all(tube.units for tube in puzzle.tubes):
        rules += " empty=0"
    tubes = " ".join(f"[{' '.join(map(str, tube.units))}]" for tube in puzzle.tubes)
    return (f"Name: {name}\n" if name else "") + f"{rules}\n{tubes}\n"
