"""Aequor's part of the exports. docs/ship/binary.md fixes the fields."""

from typing import Any

from ..formats.binary.records import Cursor, Record
from ..formats.exporters.export import Exporting, Json
from .level import MAX_SIDE, Chamber

_TOOLS = ("jar", "chisel")
_NUMBERS = ("height", "jars", "chisels")


class AequorExporting(Exporting):
    code = 3
    facts = ("chiselCount", "orderRate", "randomFailRate", "greedyFailRate", "winChance", "winChanceExact")

    def write_board(self, out: Record, level: Json) -> None:
        out.sint(*(level[key] for key in _NUMBERS))
        out.sints(level["stone"])
        out.sints(level["water"])
        out.uint(len(level["seeds"]))
        for seed in level["seeds"]:
            out.sint(*seed)

    def read_board(self, cursor: Cursor) -> Json:
        return {
            **{key: cursor.sint() for key in _NUMBERS},
            "stone": cursor.sints("columns of stone", MAX_SIDE),
            "water": cursor.sints("columns of water", MAX_SIDE),
            "seeds": [cursor.run(2) for _ in range(cursor.count("seeds", 10 * MAX_SIDE))],
        }

    def write_moves(self, out: Record, moves: list[Any]) -> None:
        for move in moves:
            out.uint(_TOOLS.index(move["tool"]))
            out.sint(move["column"])

    def read_moves(self, cursor: Cursor, length: int) -> list[Any]:
        return [{"tool": _TOOLS[cursor.below(len(_TOOLS), "a tool")], "column": cursor.sint()} for _ in range(length)]

    def columns(self, puzzle: Chamber) -> dict[str, int | str]:
        return {
            "width": puzzle.width,
            "height": puzzle.height,
            "seeds": len(puzzle.seeds),
            "jars": puzzle.jars,
            "chisels": puzzle.chisels,
        }
