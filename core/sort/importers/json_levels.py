"""Reading the levels that `json_search` finds in other programs' JSON, and the colours listed beside them."""

import re
from typing import Any

from ...formats.importers.cancelling import cancellable
from ...formats.importers.questions import ImportQuestions
from ...formats.json.models import show
from ..level import MAX_CAPACITY, MAX_TUBES
from .cells import PAD, Cells, bare, cell, hex_value, is_number, unit_cell
from .colours import Legend
from .dialects import tube_units
from .json_search import Found, board_key, find_levels, holds, is_board, refuse_repeats, settings_in, units_key
from .level_data import declared_level, is_declared, is_known, respelled
from .lines import COUNTER, TUBE
from .raw_level import EMPTY, MAX_AMOUNT, ORDER, SETTINGS, RawLevel
from .resolving import resolve
from .texts import read_text

_COLOUR = ("color", "colorid", "colorindex", "colorname", "type", "value", "name", "id")
_AMOUNT = ("amount", "count", "quantity")
_PALETTES = ("palette", "colors", "colormap")
_TUBE_LABEL = re.compile(rf"({TUBE})?({COUNTER}|name)")
_TYPES = {"id": str, "name": str, "notes": str, "pinned": bool, "hiddenStopsPour": bool}


def read_json_levels(value: Any, questions: ImportQuestions) -> dict[str, Any] | None:
    """A pack's JSON, or a lone level's. None if the value holds nothing like a level."""
    found = find_levels(value, questions)
    if not found:
        return None
    head = respelled(value, "pack", questions, "", deep=False) if isinstance(value, dict) else {}
    places = [f"level {number}" if len(found) > 1 else "" for number in range(1, len(found) + 1)]
    alone = found[0].level is value
    rest = {key: inner for key, inner in head.items() if not alone and not holds(inner, found[0].level)}
    if any(is_declared(one.level) for one in found):
        levels = [_declared(one, place, questions) for one, place in zip(found, places, strict=True)]
        if alone:
            return levels[0]
        return _set_aside(respelled(rest, "pack", questions, ""), {"version": int}, ()) | {"levels": levels}
    placed = cancellable(zip(found, places, strict=True))
    raw_levels = [each for one, place in placed for each in _raw_levels(one, place, questions)]
    listed = _listed_colours(head, [one.level for one in found], questions)
    pack = resolve(raw_levels, questions, lambda zero: _legend(listed, zero))
    kept = {key: inner for key, inner in rest.items() if bare(key) not in SETTINGS and inner is not listed}
    kept = _set_aside(
        kept, {"name": str, "ruleProfile": str}, ("format", "version", "game", "curve", "weights", "preview")
    )
    return {key: head[key] for key in ("ruleProfile",) if key in head} | kept | pack


def _declared(found: Found, place: str, questions: ImportQuestions) -> Any:
    """The settings around a level fill in for those that it lacks."""
    level = declared_level(found.level, questions, place)
    if isinstance(level, dict):
        level |= {key: inner for key, inner in found.said.items() if key not in level and key not in (EMPTY, ORDER)}
    return level


def _listed_colours(head: dict[str, Any], levels: list[Any], questions: ImportQuestions) -> Any:
    """The palette beside the levels, or else the one that each of them has."""

    def listed(owner: Any) -> Any:
        items = owner.items() if isinstance(owner, dict) else ()
        return next((inner for key, inner in items if bare(key) in _PALETTES and isinstance(inner, list | dict)), None)

    own = list(map(listed, levels))
    if shared := listed(head):
        return shared
    if all(each == own[0] for each in own):
        return own[0]
    questions.note("The levels list different colours. A pack has one palette, so those lists were not used.")
    return None


def _raw_levels(found: Found, place: str, questions: ImportQuestions) -> list[RawLevel]:
    """One level, or several if its board is a text that holds several."""
    value, said, name = found
    board, keys = value, {}
    if isinstance(value, dict) and (key := board_key(value)):
        board, said = value[key], said | settings_in(value, questions, place)
        others = {each: inner for each, inner in value.items() if each != key and bare(each) not in SETTINGS}
        keys = respelled(others, "levels", questions, place, deep=False)
        keys |= {each: str(keys[each]) for each in ("id", "name") if type(keys.get(each)) is int}
        keys = _set_aside(
            keys, _TYPES, ("solution", "difficulty", "generator", "locations", *_unless_texts(keys, "labels"))
        )
        if any(bare(each) in ("capacities", "heights", "sizes") for each in keys):
            questions.note('A list of capacities is kept, but has no effect; give each tube its own "capacity".')
        name = next((inner for each, inner in keys.items() if bare(each) == "title" and type(inner) is str), name)
    keys = ({"name": f"Level {name}" if is_number(name) else name} if name else {}) | keys
    if isinstance(board, str):
        raw_levels = read_text(board, within := ImportQuestions(f"{questions.file}{place and ': '}{place}", {}))
        for notice in within.notices:
            questions.note(f"In {place}: {notice}" if place else notice)
        for raw in raw_levels:
            raw.said, raw.keys, raw.place, raw.places = said | raw.said, keys, place, []
        return raw_levels
    refuse_repeats(board, questions, place)
    if isinstance(board, dict) and is_board(board):
        board = list(board.values())
    if not isinstance(board, list):
        questions.fail(f"expected a list of tubes, not {show(board)}", place)
    if len(board) > MAX_TUBES:
        questions.fail(f"it has {len(board):,} tubes, more than the limit of {MAX_TUBES:,}", place)
    lettered = not any(isinstance(tube, str) and " " in tube.strip() for tube in board)
    places = [f"{place}{place and ', '}tube {number}" for number in range(1, len(board) + 1)]
    tubes = [_tube(tube, lettered, questions, where) for tube, where in zip(board, places, strict=True)]
    extras = [extra for _, extra in tubes]
    sizes = {extra.get("capacity") if type(extra.get("capacity")) is int else None for extra in extras}
    if len(sizes) == 1 and (size := sizes.pop()) is not None and said.get("capacity", size) == size:
        said = said | {"capacity": size}  # no tube is special for having the size of all
        extras = [{key: inner for key, inner in extra.items() if key != "capacity"} for extra in extras]
    grid = "layout" in questions.overrides and not any(extras)
    return [RawLevel([units for units, _ in tubes], place, said, keys, grid, grid, tube_keys=extras)]


def _unless_texts(keys: dict[str, Any], key: str) -> tuple[str, ...]:
    value = keys.get(key)
    return () if isinstance(value, list) and all(type(item) is str for item in value) else (key,)


def _set_aside(keys: dict[str, Any], types: dict[str, type], foreign: tuple[str, ...]) -> dict[str, Any]:
    """A key that means something else to us is kept under another name."""
    clashing = {key for key, value in keys.items() if key in foreign or type(value) is not types.get(key, type(value))}
    return {f"imported{key.title()}" if key in clashing else key: value for key, value in keys.items()}


def _tube(value: Any, lettered: bool, questions: ImportQuestions, place: str) -> tuple[Cells, dict[str, Any]]:
    """Its units, and its other keys."""
    extra: dict[str, Any] = {}
    if isinstance(value, dict) and ((key := units_key(value)) or _is_left_empty(value)):
        extra = respelled(value, "locations", questions, place)
        value = extra.pop(key if key in extra else "elements", [])
        for each in (each for each, inner in extra.items() if inner and not _is_understood(each)):
            questions.note(f"A tube's {show(each)} is kept, but is no rule of ours and has no effect.")
    if value is None or isinstance(value, str):
        return tube_units(value or "", lettered=lettered), extra
    if not isinstance(value, list):
        questions.fail(f"a tube must be a list of colours, not {show(value)}", place)
    if len(value) > MAX_CAPACITY:
        questions.fail(f"it holds more than the limit of {MAX_CAPACITY:,} units", place)
    return [unit for item in value for unit in _units(item, questions, place)], extra


def _is_understood(key: str) -> bool:
    return is_known(key, "locations") or bool(_TUBE_LABEL.fullmatch(bare(key)))


def _is_left_empty(tube: dict[str, Any]) -> bool:
    """Serializers write null for a list that was never made, or leave it out."""
    return all(inner is None or _is_understood(key) for key, inner in tube.items())


def _units(value: Any, questions: ImportQuestions, place: str) -> Cells:
    if value is None or type(value) is str:
        return [unit_cell(value or "") or PAD]
    if type(value) is int or (type(value) is float and value.is_integer()):
        return [cell(str(int(value)))]
    if not isinstance(value, dict):
        questions.fail(f"a colour must be a whole number or a name, not {show(value)}", place)
    refuse_repeats(value, questions, place)
    keys = {bare(key): inner for key, inner in value.items()}
    if colour := _channels(keys):
        return [colour]
    key = next((key for key in _COLOUR if key in keys), None)
    amount = next((keys[key] for key in _AMOUNT if key in keys), 1)
    unknown = [each for each, inner in keys.items() if inner and each not in (*_COLOUR, *_AMOUNT)]
    if (
        key is None
        or unknown
        or isinstance(keys[key], dict)
        or type(amount) is not int
        or not 0 <= amount <= MAX_AMOUNT
    ):
        questions.fail(f'a unit may have a "color" and an "amount" of up to {MAX_AMOUNT}, and no other key', place)
    return _units(keys[key], questions, place) * amount


def _channels(value: dict[str, Any]) -> str | None:
    """Unity writes a colour as red, green and blue, from 0 to 1 or to 255."""
    channels: list[Any] = [value.get(key) for key in "rgb"]
    if not all(type(channel) in (int, float) and 0 <= channel <= 255 for channel in channels):
        return None
    scale = 255 if max(channels) <= 1 else 1
    return PAD if value.get("a") == 0 else "#" + bytes(round(channel * scale) for channel in channels).hex()


def _legend(listed: Any, zero_is_colour: bool) -> Legend:
    """From a list of colours, counted as the units are, or from an object that goes by the units' words."""
    if isinstance(listed, list):
        first = 0 if zero_is_colour or listed[:1] == [None] or cell(str(listed[:1] and listed[0])) == PAD else 1
        pairs = [(item.get("id", n) if isinstance(item, dict) else n, item) for n, item in enumerate(listed, first)]
    else:
        pairs = list(listed.items()) if isinstance(listed, dict) else []
    legend = {}
    for word, item in pairs:
        entry = {bare(key): inner for key, inner in item.items()} if isinstance(item, dict) else {"name": item}
        texts = [text for key in ("color", "hex", "value", "name") if isinstance(text := entry.get(key), str)]
        value = _channels(entry) or next(filter(None, map(hex_value, texts)), "")
        name = next((text for text in reversed(texts) if not hex_value(text)), "")
        if value or name:
            legend[cell(str(word))] = {"name": name, "color": value}
    return legend
