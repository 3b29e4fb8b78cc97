"""Sort levels as a Unity game's `LevelData`, within what `JsonUtility` reads."""

import json
from collections.abc import Iterator
from itertools import chain

from ...curve.facts import amount
from ...formats.exporters.export import Export, ExportRequest, Json, Progress, Purpose, refuse
from ...formats.json.models import show
from ...pack.model import Level, SpareKind
from ...pack.plan_labels import is_public, public_labels
from ...runtime.errors import Refusal
from ...runtime.words import numbered
from ..gaps import gapped
from ..level import Mode

_MODES = {Mode.SINGLE: 0, Mode.RUN: 1}
_KINDS = {SpareKind.RETRY: 0, SpareKind.EASIER: 1}
_KEYS = {"capacity", "mode", "locations", "maxExtraLocations", "solution", "difficulty"}
_INT = range(-(2**31), 2**31)


def _check(request: ExportRequest) -> None:
    pack, numbers = request.pack, request.numbers
    try:
        if pack.profile:
            under = f" ({numbered('level', numbers)})" if numbers else ""
            raise Refusal(f"Unity JSON can't hold the rule profile {show(pack.profile)}{under}")
        pairs = zip(numbers, pack.levels, strict=True)
        refuse("Unity JSON", ((number, what) for number, level in pairs for what in _all_faults(level)))
    except Refusal as refusal:
        raise Refusal(f"{refusal}; a binary pack or a Pourwright pack can") from None


def _all_faults(level: Level) -> list[str]:
    own = list(_faults(level))
    in_spares = (f"{what} in a spare board" for _, board in level.spares for what in _faults(board) if what not in own)
    return [*own, *dict.fromkeys(in_spares)]


def _faults(level: Level) -> Iterator[str]:
    puzzle = level.puzzle
    if any(tube.special for tube in puzzle.tubes):
        yield "special tubes"
    if gapped(puzzle):  # a reader would take them for padding
        yield "tubes with gaps"
    if puzzle.goal:
        yield "goals"
    if puzzle.move_limit is not None:
        yield "move limits"
    units, tags = (tube.units for tube in puzzle.tubes), (tube.tag for tube in puzzle.tubes)
    numbers = [puzzle.capacity, puzzle.boosters, *tags, *chain(*units), *chain.from_iterable(level.solution or ())]
    if min(numbers) not in _INT or max(numbers) not in _INT:
        yield "numbers beyond 32 bits"


def _left_out(request: ExportRequest) -> list[str]:
    levels = zip(request.numbers, request.pack.levels, strict=True)
    puzzles = [(number, board.puzzle) for number, level in levels for board in level.boards]
    found = {
        "Layouts": {number for number, puzzle in puzzles if puzzle.places or puzzle.extra_places},
        "Stars": {number for number, puzzle in puzzles if puzzle.stars},
    }
    lines = [f"{what} were left out: {numbered('level', numbers)}." for what, numbers in found.items() if numbers]
    return lines + (["The pack's star rule was left out."] if request.pack.star_rule else [])


def _encode(request: ExportRequest, progress: Progress) -> bytes:
    """A level has a line of its own, so that a diff shows which changed."""
    _check(request)
    levels, lines = request.pack.levels, []
    for done, level in enumerate(levels):
        progress(done / len(levels))
        lines.append(json.dumps(_level_data(level), separators=(",", ":")))
    return (lines[0] if request.lone else '{"levels":[\n' + ",\n".join(lines) + "\n]}").encode() + b"\n"


def _level_data(level: Level) -> Json:
    puzzle, facts = level.puzzle, level.difficulty or {}
    length = int(amount(facts.get("optimalLength")) or 0)
    spares = [{"kind": _KINDS[kind], "level": _level_data(board)} for kind, board in level.spares]
    return {
        "capacity": puzzle.capacity,
        "mode": _MODES[puzzle.mode],
        "locations": [{"elements": tube.units, "tag": tube.tag} for tube in puzzle.tubes],
        "maxExtraLocations": puzzle.boosters,
        "solution": [move._asdict() for move in level.solution or ()],
        "difficulty": {
            "score": float(amount(facts.get("score")) or 0),
            "optimalLength": length if length in _INT else 0,
            "branchingFactor": float(amount(facts.get("branchingFactor")) or 0),
            "trapRate": float(amount(facts.get("trapRate")) or 0),
            "boosterRequired": facts.get("boosterRequired") is True,
        },
        **({"labels": labels} if (labels := public_labels(level)) else {}),
        **({"spares": spares} if spares else {}),
    }


def _ours(level: Json) -> set[str]:
    """Labels that we would not have written are the game's own."""
    labels = level.get("labels")
    return {"labels"} if labels and all(map(is_public, labels)) else set()


def _our_spares(level: Json) -> set[str]:
    """The key, if it holds what `_level_data` writes and nothing of a studio's."""
    spares = level.get("spares")
    ours = type(spares) is list and all(each.keys() == {"kind", "level"} for each in spares)
    return {"spares"} if ours and all(each["level"].keys() == _KEYS for each in level["spares"]) else set()


def _wrote(data: bytes) -> bool:
    """A game's own file with more keys than these is not ours to replace."""
    if b'"boosterRequired"' not in data or b'"format"' in data:
        return False
    try:
        value = json.loads(data)
        levels = value["levels"] if value.keys() == {"levels"} else [value]
        return all(
            level.keys() - _ours(level) - _our_spares(level) == _KEYS and type(level["mode"]) is int for level in levels
        )
    except (ValueError, RecursionError, AttributeError, TypeError):
        return False


UNITY = Export(
    "unity",
    "Unity JSON",
    "LevelData for JsonUtility. It has no names, colours, layouts, stars, special tubes,\n"
    "goals, move limits or custom rules.",
    (".json", ".txt"),
    Purpose.GAME,
    _encode,
    _check,
    _wrote,
    _left_out,
)
