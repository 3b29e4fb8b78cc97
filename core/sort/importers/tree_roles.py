"""Which keys of JSON or YAML stand for what, going by their names and the types of their values."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain
from types import NoneType
from typing import Any

from ...formats.containers.level_file import JSON
from ...formats.containers.paths import Steps, is_each, path_of
from ...formats.json.models import BadValue, bare_key
from ..codec import NEW_LEVEL_KEYS, NEW_TUBE_KEYS
from .cells import plain_value, unit_splitter
from .game_format import HEX, OWN_LEVEL_ROLES, OWN_TUBE_ROLES
from .raw_level import COUNTER, LEVEL, SETTINGS, TUBE, setting

_HIDDEN = "hidden|hide|masked|mask|mystery|secret|unknown|concealed|fog|covered|question"
_PARTS = (
    "paint|liquid|color|ball|unit|layer|cell|segment|slot|index|indice|indexe|position|flag|mark|level|mode|count|num"
)
# A key about hiding has nothing else in it, as "hideTimer" does.
HIDING = re.compile(rf"(is|has|num|n)?({_HIDDEN})(({_PARTS}|amount|depth)s?)*")
_MOST_CAPACITY = 64  # a higher "height" is that of something else

# The keys that a role usually has, and the types of its values.
_OF_LEVELS = {
    "name": (rf"(m|{LEVEL})?name|title", {str, int}),
    "notes": ("notes", {str}),
    "labels": ("labels", {list}),
    "pinned": ("pinned", {bool}),
    "hiddenStopsPour": ("hiddenstopspour", {bool}),
    "id": ("id", {str, int}),
    "number": (rf"({LEVEL}|lv)({COUNTER})?|{COUNTER}", {str, int}),
    "capacity": (rf"\w*capacity|({TUBE})(height|size|volume)", {int, float, str}),
    "tubeCount": (rf"(num(berof)?|total)({TUBE})s?|({TUBE})s?(count|num)", {int}),
    "order": ("(top|bottom)(first|down|up|totop|tobottom)", {bool}),
}
_OF_TUBES = {
    "tubeCapacity": (r"capacity|capacities|heights?|sizes?|max(units|size|height)", {int}),
    "accepts": ("accepts", {int, str}),
    "tag": ("tag", {int}),
}


def _list_of(value: Any, *types: type, length: int | None = None) -> bool:
    return type(value) is list and length in (None, len(value)) and all(type(item) in types for item in value)


_NEW_SHAPES: dict[str, Callable[[Any], bool]] = {
    "goal": lambda value: _list_of(value, int),
    "moveLimit": lambda value: type(value) is int,
    "stars": lambda value: _list_of(value, int, length=2),
    "extraAt": lambda value: _list_of(value, list) and all(map(_NEW_SHAPES["at"], value)),
    "at": lambda value: _list_of(value, int, float, length=2),
    "bombs": lambda value: _list_of(value, dict) and all({"slot", "moves"} <= {*map(bare_key, one)} for one in value),
}


class Roles:
    def __init__(self, values: Mapping[Steps, list[Any]], types: Mapping[Steps, set[type]], container: str) -> None:
        self._values, self._types, self._container = values, types, container
        self.of = cache(self._of)

    def within(self, level: Steps, lists: int) -> list[Steps]:
        """The paths inside a level that go through so many lists."""
        inside = (steps for steps in self._values if steps[: len(level)] == level and len(steps) > len(level))
        return [steps for steps in inside if sum(map(is_each, steps[len(level) :])) == lists]

    def _of(self, level: Steps, leaf: Steps, tubes: Steps | None, flat: bool) -> dict[str, str]:
        """Each role's path from a level, given the paths of the levels, the units and the list of tubes."""
        ours = path_of(leaf[len(level) :]).lower() == "locations/*/elements/*"
        found = dict[str, str]()
        for depth in range(len(level), -1, -1):  # a level's own keys, and then those around it
            for steps in (steps for steps in self._values if steps[:-1] == level[:depth] and steps):
                if not is_each(steps[-1]) and steps != leaf[: len(steps)]:
                    for role in self._level_roles(steps, own=depth == len(level), ours=ours):
                        found.setdefault(role, path_of(steps[-1:]))
        for steps in (*self.within(level, 1), *self.within(level, 2)) if tubes else ():
            key = steps[len(level)]
            parallel = not is_each(key) and steps[len(level) + 1 :] in (("*",), ("*", "*"))
            beside = tubes and (steps[: len(tubes)] == tubes or parallel) and steps != leaf[: len(steps)]
            if beside and (role := self._tube_role(steps, level, leaf, flat, ours)):
                found.setdefault(role, path_of(steps[len(level) :]))
        return found

    def _level_roles(self, steps: Steps, *, own: bool, ours: bool) -> Iterator[str]:
        key, types, values = bare_key(steps[-1]), self._types[steps], self._values[steps]
        if (role := SETTINGS.get(key)) and not types & {list, dict}:
            certain = key in ("capacity", "maxextralocations") or (ours and role == "mode")
            said = [setting(role, str(value)) for value in set(values) - {None}]
            if certain or (None not in said and (role != "capacity" or max(said, default=0) <= _MOST_CAPACITY)):
                yield role
            return
        if key in ("palette", "colors", "colormap") and types & {list, dict} and not ours:
            yield "palette"
        if ours and own and key in NEW_LEVEL_KEYS:
            yield from (role for role in _NEW_SHAPES if bare_key(role) == key and self._is_as_ours(role, steps))
        elif ours and own:
            yield from (role for role in OWN_LEVEL_ROLES if bare_key(role) == key)
        if own and HIDING.fullmatch(key) and types in ({bool}, {int}) and self._are_flags(key, values):
            yield "hiddenFlags"
        for role, (keys, wanted) in _OF_LEVELS.items():
            if types and types <= wanted and re.fullmatch(keys, key) and self._fits(role, steps, own):
                yield role

    def _is_as_ours(self, role: str, steps: Steps) -> bool:
        """For a key of version 2, which a studio may have had first, with another meaning."""
        values = [value for value in self._values[steps] if value is not None]
        if not values or 1 in self._values.get(("version",), ()):
            return False
        return all(value == [] or _NEW_SHAPES[role](value) for value in values)

    def _fits(self, role: str, steps: Steps, own: bool) -> bool:
        values = self._values[steps]
        if role == "number":  # its values differ in one number alone
            return len({re.sub(r"\d+(?=\D*$)", "0", str(value)) for value in values}) == 1 and bool(
                re.search(r"\d", str(values[0]))
            )
        if role == "capacity":
            return all(re.fullmatch(r"\d+(\.0)?", str(value)) for value in values)
        return (own or role == "order") and (role != "labels" or self._types[(*steps, "*")] <= {str})

    def _are_flags(self, key: str, values: list[Any]) -> bool:
        """Unity writes true as 1."""
        named = (
            self._container != JSON or key.startswith(("is", "has")) or all(type(each) is not int for each in values)
        )
        return named and set(values) <= {0, 1, None} and not re.search("count|num|amount|depth", key)

    def _tube_role(self, steps: Steps, level: Steps, leaf: Steps, flat: bool, ours: bool) -> str | None:
        inner = steps[len(level) :]
        key = next((bare_key(step) for step in reversed(inner) if not is_each(step) and not step.isdecimal()), "")
        types, values, lists = self._types[steps], self._values[steps], sum(map(is_each, inner)) + flat
        of_units = lists == 2 and steps[:-1] == leaf[:-1]  # it stands beside the colour, in a unit's object
        if ours and lists == 1 and len(inner) == 3 and key in NEW_TUBE_KEYS:
            return key if self._is_as_ours(key, steps) else None
        if ours and lists == 1 and len(inner) == 3 and (key in OWN_TUBE_ROLES or key in ("hidden", "capacity", "tag")):
            return "tubeCapacity" if key == "capacity" else key
        if of_units and types == {int} and (steps[-1].isdecimal() or re.fullmatch("amount|count|quantity|qty", key)):
            return "amounts"
        if re.fullmatch(r"(is)?(visible|revealed|shown|known)", key) and types in ({bool}, {int}):
            return "shownFlags"
        if HIDING.fullmatch(key) and types - {dict} and (of_units or lists == 1 + flat):
            return "hiddenFlags" if of_units or flat else self._hiding(steps, leaf, key)
        if re.fullmatch(r"(is)?lock(ed)?", key) and types in ({bool}, {int}) and self._locks_empty_tubes(steps, leaf):
            return "locked"
        roles = (role for role, (keys, wanted) in _OF_TUBES.items() if re.fullmatch(keys, key) and types <= wanted)
        return next(roles, None) if lists == 1 and any(values) else None

    def _hiding(self, steps: Steps, leaf: Steps, key: str) -> str | None:
        """For one value a tube. None where that could mean several things."""
        values = self._values[steps]
        values = list(map(plain_value, values)) if self._container == JSON else values
        if set(map(type, values)) - {NoneType} in ({int}, {bool}):
            counts = re.search("count|num|amount|depth", key) or (
                key == "hidden" and max(filter(None, values), default=0) > 1
            )
            return (
                "hiddenFlags"
                if self._are_flags(key, values)
                else "hiddenCount"
                if (counts and steps[-1] != "*") or "count" in key
                else None
            )
        sizes = [len(str(units)) // 8 for units in self._values[leaf]]
        if all(
            isinstance(each, str) and re.fullmatch(f"(0[01]){{{size}}}", each)
            for each, size in zip(values, sizes, strict=False)
        ):
            return "hiddenBytes"
        try:
            lists = [each if isinstance(each, list) else [*unit_splitter(HEX)(str(each or ""))] for each in values]
        except BadValue:
            return None
        if not set(map(type, chain(*lists))) <= {int, bool}:
            return None
        repeats = any(len(set(each)) < len(each) or any(type(item) is bool for item in each) for each in lists)
        return "hiddenFlags" if repeats else "hidden"

    def _locks_empty_tubes(self, steps: Steps, leaf: Steps) -> bool:
        """A tube that has units and is locked opens in some way that only the studio knows."""
        beside = self._values.get((*steps[:-1], *leaf[len(steps) - 1 : len(steps)]), [])
        locks = self._values[steps]
        return len(beside) == len(locks) and not any(lock and units for lock, units in zip(locks, beside, strict=True))
