"""Rinse's part of the exports. docs/ship/binary.md fixes the fields."""

from typing import Any

from ..formats.binary.records import Cursor, Record
from ..formats.exporters.export import Exporting, Json
from .level import GRIMY, MAX_SIDE, MUD, RinseLevel


class RinseExporting(Exporting):
    code = 2
    facts = ("orderRate", "randomFailRate", "greedyFailRate", "winChance", "winChanceExact")

    def write_board(self, out: Record, level: Json) -> None:
        out.sint(level["tank"])
        out.uint(len(level["rows"]))
        for row in level["rows"]:
            out.text(row)

    def read_board(self, cursor: Cursor) -> Json:
        return {"tank": cursor.sint(), "rows": [cursor.text() for _ in range(cursor.count("rows", MAX_SIDE))]}

    def write_moves(self, out: Record, moves: list[Any]) -> None:
        out.sint(*moves)

    def read_moves(self, cursor: Cursor, length: int) -> list[Any]:
        return cursor.run(length)

    def columns(self, puzzle: RinseLevel) -> dict[str, int | str]:
        cells = "".join(puzzle.rows)
        return {
            "width": puzzle.width,
            "height": puzzle.height,
            "tank": puzzle.tank,
            "grimy tiles": sum(map(cells.count, GRIMY)),
            "mud": cells.count(MUD),
        }
