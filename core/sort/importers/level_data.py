"""Levels in the shape of ours and of Unity's `LevelData`, which leave nothing open but may be spelled otherwise."""

from typing import Any

from ...formats.importers.questions import ImportQuestions
from ...formats.json.json_text import Repeated
from ...formats.json.models import fields_of
from ...formats.json.pack_models import LevelModel
from ..codec import BoardModel, GateModel, KeyModel, PourModel, TubeModel, UntilModel
from .cells import bare
from .raw_level import mode_named

# The keys that we know, by the key of the object that they stand in.
_KEYS = {
    "pack": ["format", "version", "game", "name", "levels", "palette", "ruleProfile", "curve", "weights", "preview"],
    "levels": [*fields_of(LevelModel), *fields_of(BoardModel), "solution"],
    "locations": fields_of(TubeModel),
    "keys": fields_of(KeyModel),
    "gate": fields_of(GateModel),
    "until": fields_of(UntilModel),
    "solution": fields_of(PourModel),
    "difficulty": ["score", "optimalLength", "branchingFactor", "trapRate", "boosterRequired"],
    "palette": ["id", "name", "color", "symbol"],
}
_SPELLINGS = {owner: {bare(key): key for key in keys} for owner, keys in _KEYS.items()}


def respelled(value: Any, owner: str, questions: ImportQuestions, place: str, *, deep: bool = True) -> Any:
    """An object, or a list of them, with the keys that we know in our spelling."""
    if isinstance(value, list):
        return [respelled(item, owner, questions, place) if isinstance(item, dict) else item for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value, Repeated):
        questions.fail(f'"{value.key}" is given twice; keep the one that is meant', place)
    found, known = {}, _SPELLINGS[owner]
    for key, inner in value.items():
        ours = known.get(key) or known.get(bare(key))
        if (ours or key) in found:
            questions.fail(f'"{ours}" is given twice, in two spellings; keep the one that is meant', place)
        found[ours or key] = respelled(inner, ours, questions, place) if deep and ours in _KEYS else inner
    return found


def is_known(key: str, owner: str) -> bool:
    return bare(key) in _SPELLINGS[owner]


def is_declared(level: Any) -> bool:
    if not isinstance(level, dict):
        return False
    tubes = next((value for key, value in level.items() if bare(key) == "locations"), None)
    return isinstance(tubes, list) and all(
        isinstance(tube, dict) and ("elements" in tube or "elements" in map(bare, tube)) for tube in tubes
    )


def declared_level(value: Any, questions: ImportQuestions, place: str) -> Any:
    """Whatever else is wrong with it is for the pack's decoder to name."""
    level = respelled(value, "levels", questions, place)
    if not isinstance(level, dict):
        return level
    mode = level.get("mode")
    if isinstance(mode, str) or (type(mode) in (int, float) and mode in (0, 1)):
        level["mode"] = mode_named(mode if isinstance(mode, str) else "1" if mode else "0") or mode
    if type(level.get("id")) is int:
        level["id"] = str(level["id"])
    return level
