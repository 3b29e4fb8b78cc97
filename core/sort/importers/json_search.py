"""Finding the levels in other programs' JSON, by the names of its keys and the shapes of its lists."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from ...formats.importers.questions import ImportQuestions
from ...formats.json.json_text import Repeated
from ...formats.json.models import show
from .cells import PAD, bare, cell, hex_value
from .colours import named_colour
from .level_data import is_declared
from .lines import TUBE
from .raw_level import MODE, ORDER, SETTINGS, setting

_TUBES = re.compile(rf"(initial|start|starting)?(({TUBE}|cup|pipe|column|testtube)(e?s|list|data)|board|state|grid)")
_MAYBE_TUBES = re.compile(r"puzzle|layout|level|map|data|start|initial")
_LEVELS = re.compile(r"(level|puzzle|stage|board)(s|list)")
_UNITS = re.compile(r"(element|color|ball|unit|value|layer|content|item|liquid|segment|block|slot)s?|water|stack")
_NOT_LEVELS = re.compile(r"solution|moves|steps|hints?|palette|colors|colormap|labels|tags")
_DEEPEST = 6  # wrappers around a level


class Found(NamedTuple):
    level: Any  # as the file has it. It may be no level at all, if it stands among levels
    said: dict[str, Any]  # the settings of the objects around it
    name: str  # the key that it stands under, if that names it


def find_levels(value: Any, questions: ImportQuestions) -> list[Found]:
    return list(_levels(value, {}, "", questions, 0))


def holds(value: Any, level: Any, depth: int = 0) -> bool:
    """Whether this very level is somewhere near the start of the value."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is level or (depth < _DEEPEST and any(holds(item, level, depth + 1) for item in islice(inner, 20)))


def refuse_repeats(value: Any, questions: ImportQuestions, place: str) -> None:
    if isinstance(value, Repeated):
        questions.fail(f"{show(value.key)} is given twice; keep the one that is meant", place)


def _key(value: dict[str, Any], *patterns: re.Pattern[str]) -> str | None:
    """The first that fits a pattern and holds a list, an object or a text. Earlier patterns win."""
    keys = [key for key, inner in value.items() if isinstance(inner, list | dict | str)]
    return next((key for pattern in patterns for key in keys if pattern.fullmatch(bare(key))), None)


def _is_unit(value: Any) -> bool:
    if isinstance(value, dict):
        return not any(isinstance(inner, list) for inner in value.values())
    return not isinstance(value, list)


def units_key(tube: dict[str, Any]) -> str | None:
    """The key that holds a tube's units; None if the object is no tube."""
    board = len(tube) > 1 and (board_key(tube) or _key(tube, _LEVELS))
    if board and not (isinstance(tube[board], str) and _is_tube(tube[board])):
        return None  # it is a level or a world, and its "colors" are a palette
    lists = [key for key, inner in tube.items() if isinstance(inner, list)]
    return _key(tube, _UNITS) or (lists[0] if len(lists) == 1 and not _key(tube, _TUBES, _LEVELS) else None)


def _is_tube(value: Any) -> bool:
    if isinstance(value, dict):
        key = units_key(value)
        return not value or (key is not None and not isinstance(value[key], dict) and _is_tube(value[key]))
    if isinstance(value, list):
        return all(map(_is_unit, value))
    return value is None or (isinstance(value, str) and not re.search(r"[;|\n]", value))


def is_board(value: Any) -> bool:
    if isinstance(value, dict):
        numbered = all(re.fullmatch(rf"({TUBE}|t)?(\d+|[a-z])", bare(key)) for key in value)
        return numbered and is_board(list(value.values()))
    if not isinstance(value, list) or not any(value) or not all(map(_is_tube, value)):
        return False
    return not _are_levels_of_words(value)


def _are_levels_of_words(value: list[Any]) -> bool:
    """[["ABCC", "BAAC", ""], …] holds levels, where [["red", "blue"], …] holds tubes: its words never repeat."""
    words = [word for tube in value[:50] if isinstance(tube, list) for word in tube if isinstance(word, str)]
    words = [word for word in words if cell(word) not in ("", PAD)]
    if not words or any(hex_value(word) or named_colour(word) for word in words[:20]):
        return False
    return min(map(len, words)) > 2 and len(set(words)) > 0.7 * len(words)


def _levels(value: Any, said: dict[str, Any], name: str, questions: ImportQuestions, depth: int) -> Iterator[Found]:
    if depth > _DEEPEST or not isinstance(value, list | dict):
        return
    refuse_repeats(value, questions, "")
    if is_board(value) or is_declared(value) or (isinstance(value, dict) and board_key(value)):
        yield Found(value, said, name)
    elif isinstance(value, list):
        found = [list(_levels(item, said, "", questions, depth + 1)) for item in value]
        texts = all(isinstance(item, str) for item in value)
        for item, levels in zip(value, found, strict=True) if any(found) or texts else ():
            yield from levels or [Found(item, said, "")]  # one that is no level is refused, not passed over
    elif any(isinstance(inner, list | dict) or re.search(r"[;|]", str(inner)) for inner in value.values()):
        said = said | settings_in(value, questions, "")
        keys = (
            [key] if (key := _key(value, _LEVELS)) else [key for key in value if not _NOT_LEVELS.fullmatch(bare(key))]
        )
        if key and is_board(value[key]) and all(isinstance(item, dict) for item in value[key]):
            questions.fail(f'each of {show(key)} needs a list of tubes, as in "tubes": [[1, 2], [2, 1], []]')
        for other in (other for other in value if other not in keys and _more_levels(other, value[other])):
            questions.note(f"Only {show(keys[0])} was read as levels, and not {show(other)}.")
        yield from _by_key({key: value[key] for key in keys}, said, name, questions, depth + 1)


def _more_levels(key: str, value: Any) -> bool:
    return bool(_LEVELS.search(bare(key))) and isinstance(value, list) and not _is_tube(value)


def _by_key(
    value: dict[str, Any], said: dict[str, Any], name: str, questions: ImportQuestions, depth: int
) -> Iterator[Found]:
    found: dict[str, list[Found]] = {}
    for key, inner in value.items():
        named = key if len(value) > 1 and re.search(r"\d", key) else name
        if isinstance(inner, str) and named and re.search(r"[;|]", inner):
            found[key] = [Found(inner, said, named)]
        elif isinstance(inner, dict) or len(value) == 1 or not (isinstance(inner, list) and _is_tube(inner)):
            found[key] = list(_levels(inner, said, named, questions, depth))
    alone = {key for key, levels in found.items() if levels and levels[0].level is value[key]}
    series = {re.sub(r"\d+", "0", key) for key in alone}
    for key, inner in value.items():
        if (key in alone and len(alone) > 1) or (not found.get(key) and re.sub(r"\d+", "0", key) in series):
            yield Found(inner, said, key)  # one that is only named like the levels is refused, not passed over
        else:
            yield from found.get(key, ())


def board_key(level: dict[str, Any]) -> str | None:
    """The key that holds a level's tubes; None if the object is no level."""
    if _key(level, _LEVELS) and not _key(level, _TUBES):
        return None
    key = _key(level, _TUBES)
    if key and (not isinstance(level[key], dict) or is_board(level[key])):
        return key
    keys = (key for key, inner in level.items() if _MAYBE_TUBES.fullmatch(bare(key)))
    return next((key for key in keys if is_board(level[key]) or re.search(r"[;|\n]", str(level[key])[:999])), None)


def settings_in(value: dict[str, Any], questions: ImportQuestions, place: str) -> dict[str, Any]:
    said = {}
    for key, inner in value.items():
        ours = SETTINGS.get(bare(key))
        if bare(key) in ("topfirst", "bottomfirst") and isinstance(inner, bool):
            said[ORDER] = "top" if inner == (bare(key) == "topfirst") else "bottom"
        elif ours and inner is not None:
            found = setting(ours, cell(str(inner))) if type(inner) in (int, float, str) else None
            if found is not None:
                said[ours] = found
            elif bare(key) in ("capacity", "maxextralocations"):
                questions.fail(f"{show(key)} must be a whole number, not {show(inner)}", place)
            elif ours == MODE:
                questions.note(f"The mode {show(inner)} is not one of ours.")
    return said
