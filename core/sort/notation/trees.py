"""Levels in other programs' JSON: lists of tubes, under whatever keys."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...formats.json_text import Repeated
from ...formats.notation import Inquiry
from ...formats.reader import show
from ..level import MAX_CAPACITY, MAX_TUBES
from .cells import PAD, Cells, bare, cell, hex_value, is_number, unit_cell
from .colours import Legend, named_colour
from .declared import declared_level, is_declared, is_known, respelled
from .dialects import tube_units
from .lines import COUNTER, TUBE
from .settling import settle
from .sketch import EMPTY, MAX_AMOUNT, MODE, ORDER, SETTINGS, Sketch, setting
from .texts import read_text

_TUBES = re.compile(rf"(initial|start|starting)?(({TUBE}|cup|pipe|column|testtube)(e?s|list|data)|board|state|grid)")
_OTHERWISE = re.compile(r"puzzle|layout|level|map|data|start|initial")
_LEVELS = re.compile(r"(level|puzzle|stage|board)(s|list)")
_UNITS = re.compile(r"(element|color|ball|unit|value|layer|content|item|liquid|segment|block|slot)s?|water|stack")
_COLOUR = ("color", "colorid", "colorindex", "colorname", "type", "value", "name", "id")
_AMOUNT = ("amount", "count", "quantity")
_ASIDE = re.compile(r"solution|moves|steps|hints?|palette|colors|colormap|labels|tags")
_PALETTES = ("palette", "colors", "colormap")
_TUBE_LABEL = re.compile(rf"({TUBE})?({COUNTER}|name)")
_TYPES = {"id": str, "name": str, "notes": str, "pinned": bool, "hiddenStopsPour": bool}
_DEEPEST = 6  # wrappers around a level


def read_tree(value: Any, inquiry: Inquiry) -> dict[str, Any] | None:
    found = list(_levels(value, {}, "", inquiry, 0))
    if not found:
        return None
    head = respelled(value, "pack", inquiry, "", deep=False) if isinstance(value, dict) else {}
    places = [f"level {number}" if len(found) > 1 else "" for number in range(1, len(found) + 1)]
    alone = found[0][0] is value
    rest = {key: inner for key, inner in head.items() if not alone and not _holds(inner, found[0][0], 0)}
    if any(is_declared(level) for level, _, _ in found):
        levels = [declared_level(level, inquiry, place) for (level, _, _), place in zip(found, places, strict=True)]
        for level, (_, said, _) in zip(levels, found, strict=True):
            if isinstance(level, dict):
                level |= {key: inner for key, inner in said.items() if key not in level and key not in (EMPTY, ORDER)}
        if alone:
            return levels[0]
        return _set_aside(respelled(rest, "pack", inquiry, ""), {"version": int}, ()) | {"levels": levels}
    sketches = [each for one, place in zip(found, places, strict=True) for each in _sketches(*one, place, inquiry)]
    listed = _listed_colours(head, [level for level, _, _ in found], inquiry)
    pack = settle(sketches, inquiry, lambda zero: _legend(listed, zero))
    kept = {key: inner for key, inner in rest.items() if bare(key) not in SETTINGS and inner is not listed}
    kept = _set_aside(
        kept, {"name": str, "ruleProfile": str}, ("format", "version", "game", "curve", "weights", "preview")
    )
    return {key: head[key] for key in ("ruleProfile",) if key in head} | kept | pack


def _holds(value: Any, level: Any, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is level or (depth < _DEEPEST and any(_holds(item, level, depth + 1) for item in islice(inner, 20)))


def _refuse_repeats(value: Any, inquiry: Inquiry, place: str) -> None:
    if isinstance(value, Repeated):
        inquiry.fail(f"{show(value.key)} is given twice; keep the one that is meant", place)


def _listed_colours(head: dict[str, Any], levels: list[Any], inquiry: Inquiry) -> Any:
    """The palette beside the levels, or else the one that each of them has."""

    def listed(owner: Any) -> Any:
        items = owner.items() if isinstance(owner, dict) else ()
        return next((inner for key, inner in items if bare(key) in _PALETTES and isinstance(inner, list | dict)), None)

    own = list(map(listed, levels))
    if shared := listed(head):
        return shared
    if all(each == own[0] for each in own):
        return own[0]
    inquiry.note("The levels list different colours. A pack has one palette, so those lists were not used.")
    return None


# Finding levels


def _key(value: dict[str, Any], *patterns: re.Pattern[str]) -> str | None:
    keys = [key for key, inner in value.items() if isinstance(inner, list | dict | str)]
    return next((key for pattern in patterns for key in keys if pattern.fullmatch(bare(key))), None)


def _is_unit(value: Any) -> bool:
    if isinstance(value, dict):
        return not any(isinstance(inner, list) for inner in value.values())
    return not isinstance(value, list)


def _units_key(tube: dict[str, Any]) -> str | None:
    board = len(tube) > 1 and (_board_key(tube) or _key(tube, _LEVELS))
    if board and not (isinstance(tube[board], str) and _is_tube(tube[board])):
        return None  # it is a level or a world, and its "colors" are a palette
    lists = [key for key, inner in tube.items() if isinstance(inner, list)]
    return _key(tube, _UNITS) or (lists[0] if len(lists) == 1 and not _key(tube, _TUBES, _LEVELS) else None)


def _is_tube(value: Any) -> bool:
    if isinstance(value, dict):
        key = _units_key(value)
        return not value or (key is not None and not isinstance(value[key], dict) and _is_tube(value[key]))
    if isinstance(value, list):
        return all(map(_is_unit, value))
    return value is None or (isinstance(value, str) and not re.search(r"[;|\n]", value))


def _is_board(value: Any) -> bool:
    if isinstance(value, dict):
        numbered = all(re.fullmatch(rf"({TUBE}|t)?(\d+|[a-z])", bare(key)) for key in value)
        return numbered and _is_board(list(value.values()))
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


def _levels(
    value: Any, said: dict[str, Any], name: str, inquiry: Inquiry, depth: int
) -> Iterator[tuple[Any, Any, str]]:
    """Each with the settings of the objects around it, and the key that it stands under."""
    if depth > _DEEPEST or not isinstance(value, list | dict):
        return
    _refuse_repeats(value, inquiry, "")
    if _is_board(value) or is_declared(value) or (isinstance(value, dict) and _board_key(value)):
        yield value, said, name
    elif isinstance(value, list):
        found = [list(_levels(item, said, "", inquiry, depth + 1)) for item in value]
        texts = all(isinstance(item, str) for item in value)
        for item, levels in zip(value, found, strict=True) if any(found) or texts else ():
            yield from levels or [(item, said, "")]  # one that is no level is refused, not passed over
    elif any(isinstance(inner, list | dict) or re.search(r"[;|]", str(inner)) for inner in value.values()):
        said = said | _said(value, inquiry, "")
        keys = [key] if (key := _key(value, _LEVELS)) else [key for key in value if not _ASIDE.fullmatch(bare(key))]
        if key and _is_board(value[key]) and all(isinstance(item, dict) for item in value[key]):
            inquiry.fail(f'each of {show(key)} needs a list of tubes, as in "tubes": [[1, 2], [2, 1], []]')
        for other in (other for other in value if other not in keys and _more_levels(other, value[other])):
            inquiry.note(f"Only {show(keys[0])} was read as levels, and not {show(other)}.")
        yield from _by_key({key: value[key] for key in keys}, said, name, inquiry, depth + 1)


def _more_levels(key: str, value: Any) -> bool:
    return bool(_LEVELS.search(bare(key))) and isinstance(value, list) and not _is_tube(value)


def _by_key(
    value: dict[str, Any], said: dict[str, Any], name: str, inquiry: Inquiry, depth: int
) -> Iterator[tuple[Any, Any, str]]:
    found: dict[str, list[tuple[Any, Any, str]]] = {}
    for key, inner in value.items():
        named = key if len(value) > 1 and re.search(r"\d", key) else name
        if isinstance(inner, str) and named and re.search(r"[;|]", inner):
            found[key] = [(inner, said, named)]
        elif isinstance(inner, dict) or len(value) == 1 or not (isinstance(inner, list) and _is_tube(inner)):
            found[key] = list(_levels(inner, said, named, inquiry, depth))
    alone = {key for key, levels in found.items() if levels and levels[0][0] is value[key]}
    series = {re.sub(r"\d+", "0", key) for key in alone}
    for key, inner in value.items():
        if (key in alone and len(alone) > 1) or (not found.get(key) and re.sub(r"\d+", "0", key) in series):
            yield inner, said, key  # one that is only named like the levels is refused, not passed over
        else:
            yield from found.get(key, ())


def _board_key(level: dict[str, Any]) -> str | None:
    if _key(level, _LEVELS) and not _key(level, _TUBES):
        return None
    key = _key(level, _TUBES)
    if key and (not isinstance(level[key], dict) or _is_board(level[key])):
        return key
    keys = (key for key, inner in level.items() if _OTHERWISE.fullmatch(bare(key)))
    return next((key for key in keys if _is_board(level[key]) or re.search(r"[;|\n]", str(level[key])[:999])), None)


# Reading one


def _said(value: dict[str, Any], inquiry: Inquiry, place: str) -> dict[str, Any]:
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
                inquiry.fail(f"{show(key)} must be a whole number, not {show(inner)}", place)
            elif ours == MODE:
                inquiry.note(f"The mode {show(inner)} is not one of ours.")
    return said


def _sketches(value: Any, said: dict[str, Any], name: str, place: str, inquiry: Inquiry) -> list[Sketch]:
    board, keys = value, {}
    if isinstance(value, dict) and (key := _board_key(value)):
        board, said = value[key], said | _said(value, inquiry, place)
        others = {each: inner for each, inner in value.items() if each != key and bare(each) not in SETTINGS}
        keys = respelled(others, "levels", inquiry, place, deep=False)
        keys |= {each: str(keys[each]) for each in ("id", "name") if type(keys.get(each)) is int}
        keys = _set_aside(keys, _TYPES, ("solution", "difficulty", "generator", "labels", "locations"))
        if any(bare(each) in ("capacities", "heights", "sizes") for each in keys):
            inquiry.note('A list of capacities is kept, but has no effect; give each tube its own "capacity".')
        name = next((inner for each, inner in keys.items() if bare(each) == "title" and type(inner) is str), name)
    keys = ({"name": f"Level {name}" if is_number(name) else name} if name else {}) | keys
    if isinstance(board, str):
        sketches = read_text(board, within := Inquiry(f"{inquiry.file}{place and ': '}{place}", {}))
        for notice in within.notices:
            inquiry.note(f"In {place}: {notice}" if place else notice)
        for sketch in sketches:
            sketch.said, sketch.keys, sketch.place, sketch.places = said | sketch.said, keys, place, []
        return sketches
    _refuse_repeats(board, inquiry, place)
    if isinstance(board, dict) and _is_board(board):
        board = list(board.values())
    if not isinstance(board, list):
        inquiry.fail(f"expected a list of tubes, not {show(board)}", place)
    if len(board) > MAX_TUBES:
        inquiry.fail(f"it has {len(board):,} tubes, more than the limit of {MAX_TUBES:,}", place)
    lettered = not any(isinstance(tube, str) and " " in tube.strip() for tube in board)
    places = [f"{place}{place and ', '}tube {number}" for number in range(1, len(board) + 1)]
    tubes = [_tube(tube, lettered, inquiry, where) for tube, where in zip(board, places, strict=True)]
    extras = [extra for _, extra in tubes]
    sizes = {extra.get("capacity") if type(extra.get("capacity")) is int else None for extra in extras}
    if len(sizes) == 1 and (size := sizes.pop()) is not None and said.get("capacity", size) == size:
        said = said | {"capacity": size}  # no tube is special for having the size of all
        extras = [{key: inner for key, inner in extra.items() if key != "capacity"} for extra in extras]
    grid = "layout" in inquiry.orders and not any(extras)
    return [Sketch([units for units, _ in tubes], place, said, keys, grid, grid, tube_keys=extras)]


def _set_aside(keys: dict[str, Any], types: dict[str, type], foreign: tuple[str, ...]) -> dict[str, Any]:
    """A key that means something else to us is kept under another name."""
    clashing = {key for key, value in keys.items() if key in foreign or type(value) is not types.get(key, type(value))}
    return {f"imported{key.title()}" if key in clashing else key: value for key, value in keys.items()}


def _tube(value: Any, lettered: bool, inquiry: Inquiry, place: str) -> tuple[Cells, dict[str, Any]]:
    extra: dict[str, Any] = {}
    if isinstance(value, dict) and (_units_key(value) or _is_left_empty(value)):
        key = _units_key(value)
        extra = respelled(value, "locations", inquiry, place)
        value = extra.pop(key if key in extra else "elements", [])
        for each in (each for each, inner in extra.items() if inner and not _is_understood(each)):
            inquiry.note(f"A tube's {show(each)} is kept, but is no rule of ours and has no effect.")
    if value is None or isinstance(value, str):
        return tube_units(value or "", lettered=lettered), extra
    if not isinstance(value, list):
        inquiry.fail(f"a tube must be a list of colours, not {show(value)}", place)
    if len(value) > MAX_CAPACITY:
        inquiry.fail(f"it holds more than the limit of {MAX_CAPACITY:,} units", place)
    return [unit for item in value for unit in _units(item, inquiry, place)], extra


def _is_understood(key: str) -> bool:
    return is_known(key, "locations") or bool(_TUBE_LABEL.fullmatch(bare(key)))


def _is_left_empty(tube: dict[str, Any]) -> bool:
    """Serializers write null for a list that was never made, or leave it out."""
    return all(inner is None or _is_understood(key) for key, inner in tube.items())


def _units(value: Any, inquiry: Inquiry, place: str) -> Cells:
    if value is None or type(value) is str:
        return [unit_cell(value or "") or PAD]
    if type(value) is int or (type(value) is float and value.is_integer()):
        return [cell(str(int(value)))]
    if not isinstance(value, dict):
        inquiry.fail(f"a colour must be a whole number or a name, not {show(value)}", place)
    _refuse_repeats(value, inquiry, place)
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
        inquiry.fail(f'a unit may have a "color" and an "amount" of up to {MAX_AMOUNT}, and no other key', place)
    return _units(keys[key], inquiry, place) * amount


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
