"""Sort's part of the exports. docs/ship/binary.md fixes every code and bit here."""

from typing import Any

from ...formats.binary.records import Cursor, Record
from ...formats.exporters.export import Exporting, Json
from ...runtime.errors import Refusal
from ..blockers.registry import labels
from ..level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS, SortLevel
from .unity import UNITY

_RUN, _HIDDEN_POURS = 1, 2
_NUMBERS = {"tag": 1, "capacity": 2, "accepts": 4}
_HIDDEN, _KEYS, _GATE = 8, 16, 32
_BITS = _NUMBERS | {"hidden": _HIDDEN, "keys": _KEYS, "gate": _GATE}
_BLOCKS = ("in", "out", "both")
_TRIGGERS = ("", "completed", "color", "key", "moves")


class SortExporting(Exporting):
    def __init__(self) -> None:
        self.code = 1
        self.exports = (UNITY,)
        self.facts = ("branchingFactor", "trapRate", "winChance", "winChanceExact", "boosterRequired")

    def write_board(self, out: Record, level: Json) -> None:
        out.flags({_RUN: level["mode"] == "run", _HIDDEN_POURS: level.get("hiddenStopsPour") is False})
        out.sint(level["capacity"], level["maxExtraLocations"])
        out.uint(len(level["locations"]))
        for tube in level["locations"]:
            _write_tube(out, tube)

    def read_board(self, cursor: Cursor) -> Json:
        flags = cursor.below(4, "the board's flags")
        capacity, boosters = cursor.run(2)
        return {
            "capacity": capacity,
            "mode": "run" if flags & _RUN else "single",
            "maxExtraLocations": boosters,
            **({"hiddenStopsPour": False} if flags & _HIDDEN_POURS else {}),
            "locations": [_read_tube(cursor) for _ in range(cursor.count("tubes", MAX_TUBES))],
        }

    def write_moves(self, out: Record, moves: list[Any]) -> None:
        for move in moves:
            out.sint(move["source"], move["target"], move["quantity"])

    def read_moves(self, cursor: Cursor, length: int) -> list[Any]:
        numbers = iter(cursor.run(3 * length))
        moves = zip(numbers, numbers, numbers, strict=True)
        return [{"source": source, "target": target, "quantity": quantity} for source, target, quantity in moves]

    def columns(self, puzzle: SortLevel) -> dict[str, int | str]:
        return {
            "mode": puzzle.mode.value,
            "colors": len(puzzle.counts()),
            "tubes": len(puzzle.tubes),
            "capacity": puzzle.capacity,
            "extra tubes allowed": puzzle.boosters,
            "special tubes": sum(tube.special for tube in puzzle.tubes),
            "special kinds": ", ".join(labels(puzzle)),
        }


def _write_tube(out: Record, tube: Json) -> None:
    out.sints(tube["elements"])
    out.uint(sum(_BITS.get(key, 0) for key in tube))
    if len(tube) == 1:
        return
    out.sint(*(tube[key] for key in _NUMBERS if key in tube))
    if "hidden" in tube:
        if len(tube["hidden"]) > MAX_UNITS:
            raise Refusal(f"tubes with more than {MAX_UNITS:,} hidden slots")
        out.sints(tube["hidden"])
    if "keys" in tube:
        out.uint(len(tube["keys"]))
        for key in tube["keys"]:
            out.sint(key["slot"], key["key"])
    if "gate" in tube:
        until = tube["gate"].get("until", {})
        if len(until) > 1 or any(key not in _TRIGGERS[1:] for key in until):
            raise Refusal("gates with an unknown trigger, or with two")
        out.uint(_BLOCKS.index(tube["gate"]["blocks"]))
        out.uint(_TRIGGERS.index(next(iter(until), "")))
        out.sint(*until.values())


def _read_tube(cursor: Cursor) -> Json:
    tube: Json = {"elements": cursor.sints("units", MAX_UNITS)}
    if not (flags := cursor.below(64, "a tube's flags")):
        return tube
    tube |= {key: cursor.sint() for key, bit in _NUMBERS.items() if flags & bit}
    if flags & _HIDDEN:
        tube["hidden"] = cursor.sints("hidden slots", MAX_UNITS)
    if flags & _KEYS:
        tube["keys"] = [
            {"slot": cursor.sint(), "key": cursor.sint()} for _ in range(cursor.count("keys", MAX_CAPACITY))
        ]
    if flags & _GATE:
        blocks = _BLOCKS[cursor.below(len(_BLOCKS), "what a gate blocks")]
        trigger = _TRIGGERS[cursor.below(len(_TRIGGERS), "a gate's trigger")]
        tube["gate"] = {"blocks": blocks, **({"until": {trigger: cursor.sint()}} if trigger else {})}
    return tube
