"""The formats that JSON or YAML could be in, from the shapes of its lists and the names of its keys."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice, permutations
from types import NoneType
from typing import Any

from ...formats.containers.level_file import JSON, LevelFile
from ...formats.containers.paths import Steps, all_paths, is_each, path_of
from ...formats.containers.separators import BRACKETS, CHARACTERS, SPACES
from ...formats.json.models import BadValue, bare_key
from .cells import channels_value, plain_value, unit_splitter
from .colours import are_colour_names
from .game_format import HEX, OWN_LEVEL_ROLES, OWN_TUBE_ROLES, GameFormat
from .raw_level import COUNTER, LEVEL, SETTINGS, TUBE, order_named, setting

HIDING = "hid|mask|myster|secret|unknown|conceal|fog|cover|question"
_TUBES = re.compile(rf"{TUBE}|cup|pipe|column|board|state|grid")
_LEVELS = re.compile(r"(level|puzzle|stage|board)(s|list)")
_ONE_OF_A_KIND = re.compile(rf"{_LEVELS.pattern}|goal|solved|solution|target")
_NOT_UNITS = re.compile(
    rf"solution|moves|steps|hints?|palette|colormap|labels|tags|[xyzrgba]|pos(ition)?|amount|count|quantity|.*({HIDING}|lock).*"
)
_PALETTES = re.compile(r"palette|colors|colormap")
_MOST_PATHS, _MOST_TRIED = 3000, 40

# The keys that a role usually has, and the types of its values.
_OF_LEVELS = {
    "name": (rf"(m|{LEVEL})?name|title", {str, int}),
    "notes": ("notes", {str}),
    "labels": ("labels", {list}),
    "pinned": ("pinned", {bool}),
    "hiddenStopsPour": ("hiddenstopspour", {bool}),
    "id": ("id", {str, int}),
    "number": (rf"({LEVEL})({COUNTER})?|{COUNTER}", {str, int}),
    "capacity": (rf"\w*capacity|({TUBE})(height|size|volume)", {int, float, str}),
    "tubeCount": (rf"(num(berof)?|total)({TUBE})s|({TUBE})s?(count|num)", {int}),
    "order": ("(top|bottom)first", {bool}),
}
_OF_TUBES = {
    "tubeCapacity": (r"capacity|capacities|heights?|sizes?|max(units|size|height)", {int}),
    "accepts": ("accepts", {int, str}),
    "tag": ("tag", {int}),
}


class Shapes:
    """Every path in some files, with all the values that it leads to."""

    def __init__(self, files: Sequence[LevelFile]) -> None:
        """Raises FileError."""
        self.container: Any = files[0].container
        try:
            self.values = dict(islice(all_paths([file.value for file in files]), _MOST_PATHS))
        except BadValue as error:
            if len(files) > 1:
                for file in files:  # to find the one at fault
                    Shapes([file])
            raise error.in_file(files[0].shown) from None
        self._types = {steps: set(map(type, values)) - {NoneType} for steps, values in self.values.items()}
        self._roles_of = cache(self._roles)

    def formats(self, chosen: str = "") -> Iterator[GameFormat]:
        """With `chosen`, only those whose units are at that path."""
        ours = [steps for steps in self.values if path_of(steps[-4:]).lower() == "locations/*/elements/*"]
        if ours and not chosen:
            yield self._format(ours[0], ours[0][:-3])
            return
        leaves = [steps for steps in self.values if (path_of(steps) == chosen if chosen else self._may_be_units(steps))]
        for leaf in sorted(leaves, key=lambda steps: -len(self.values[steps]))[:_MOST_TRIED]:
            yield from self._formats_of(leaf)

    def _may_be_units(self, steps: Steps) -> bool:
        types, keys = self._types[steps], [bare_key(step) for step in steps if not is_each(step)]
        if any(map(_NOT_UNITS.fullmatch, keys[-2:] if steps[-1:] != ("*",) else keys[-1:])):
            return False
        for number in (number for number, step in enumerate(steps) if step == "*"):
            if isinstance(holder := self.values[steps[:number]][0], dict) and any(
                map(_ONE_OF_A_KIND.fullmatch, map(bare_key, holder))
            ):
                return False  # its keys are not all levels, or all tubes
        if steps[-1:] in (("0",), ("1",)) and self._types.get((*steps[:-1], "10"[int(steps[-1])])) != {int}:
            return False  # of a pair, the other must be an amount
        if types == {int} and len(set(self.values[steps][:4000])) > 2000:  # they count something
            return False
        return bool(types & {int, float, str}) or self._are_colours(steps)

    def _are_colours(self, steps: Steps) -> bool:
        return self._types[steps] == {dict} and bool(channels_value(next(filter(None, self.values[steps]), {})))

    def _formats_of(self, leaf: Steps) -> Iterator[GameFormat]:
        lists = [leaf[: number + 1] for number, step in enumerate(leaf) if is_each(step)]
        texts = "\n".join(value for value in self.values[leaf][:20_000] if isinstance(value, str))
        marks = [mark for mark in ",;|/:-" if mark in texts]
        inner = [*([] if are_colour_names(texts) else [CHARACTERS]), *marks, *([SPACES] if " " in texts else [])]
        if self.container != JSON and re.fullmatch(r"([0-9a-f]{8}|\n)*", texts):
            inner = [HEX]
        if len(lists) > 1 and self._may_be_tubes(lists[-2]):
            yield self._format(leaf, lists[-2], rgb=self._are_colours(leaf))
        if texts.strip() and lists and self._may_be_tubes(lists[-1]):
            yield from (self._format(leaf, lists[-1], unit_separator=each) for each in inner)
        if lists:
            yield from self._flat(self._format(leaf, lists[-1], flat=True, rgb=self._are_colours(leaf)), leaf)
        if texts.strip():
            outer = [*marks, SPACES, *([BRACKETS] if "[" in texts else []), *([";|"] if ";" in marks else [])]
            outer += ["\n"] if any("\n" in str(value) for value in self.values[leaf][:100]) else []
            for each in inner:
                whole = self._format(leaf, None, unit_separator=each)
                yield from (whole.but(tube_separator=mark) for mark in outer if mark != each and each != HEX)
                yield from self._flat(whole.but(flat=True), leaf)

    def _may_be_tubes(self, steps: Steps) -> bool:
        return not (len(steps) > 1 and _LEVELS.fullmatch(bare_key(steps[-2])) and self._types[steps] == {dict})

    def _flat(self, form: GameFormat, leaf: Steps) -> Iterator[GameFormat]:
        """By the numbers beside the list, if some give its size; or else at each usual capacity."""
        if "capacity" in form.fields or "tubeCount" in form.fields:
            yield form
            return
        level = tuple(form.levels.split("/")) if form.levels else ()
        sizes = [steps for steps in self._within(level, 0) if self._types[steps] == {int}][:8]
        lengths = [len(each) for each in self.values[leaf[:-1]] if isinstance(each, list)]
        pairs = [
            {"capacity": path_of(one[len(level) :]), "tubeCount": path_of(other[len(level) :])}
            for one, other in permutations(sizes, 2)
            if [(a or 0) * (b or 0) for a, b in zip(self.values[one], self.values[other], strict=False)] == lengths
        ]
        yield from (form.but(fields=form.fields | pair) for pair in pairs)
        yield from () if pairs else (form.but(capacity=size) for size in (4, 5, 6, 3, 7, 8))

    def _format(self, leaf: Steps, tubes: Steps | None, **settings: Any) -> GameFormat:
        """`tubes` is the list in a level, if there is one. The level is the item or the object that holds it."""
        above = leaf if tubes is None else tubes[:-1]
        listed = [number for number, step in enumerate(above) if is_each(step)]
        level = above[: listed[-1] + 1] if listed else above[:-1] if tubes is None or tubes[-1] == "*" else above
        fields = {"units": path_of(leaf[len(level) :])} | self._roles_of(
            level, leaf, tubes, settings.get("flat", False)
        )
        order: Any = order_named(path_of(leaf)) or "bottom"
        return GameFormat(container=self.container, levels=path_of(level), fields=fields, order=order, **settings)

    def _within(self, level: Steps, lists: int) -> list[Steps]:
        """The paths inside a level that go through so many lists."""
        inside = (steps for steps in self.values if steps[: len(level)] == level and len(steps) > len(level))
        return [steps for steps in inside if sum(map(is_each, steps[len(level) :])) == lists]

    def _roles(self, level: Steps, leaf: Steps, tubes: Steps | None, flat: bool) -> dict[str, str]:
        ours = path_of(leaf[len(level) :]).lower() == "locations/*/elements/*"
        found = dict[str, str]()
        for depth in range(len(level), -1, -1):  # a level's own keys, and then those around it
            for steps in (steps for steps in self.values if steps[:-1] == level[:depth] and steps):
                if not is_each(steps[-1]) and steps != leaf[: len(steps)]:
                    for role in self._level_roles(steps, own=depth == len(level), ours=ours):
                        found.setdefault(role, path_of(steps[-1:]))
        if tubes is None:
            return found
        for steps in (*self._within(level, 1), *self._within(level, 2)):
            beside = steps[: len(tubes)] == tubes or len(self.values[steps]) in self._sizes(tubes, leaf)
            if beside and steps != leaf[: len(steps)] and (role := self._tube_role(steps, level, leaf, flat, ours)):
                found.setdefault(role, path_of(steps[len(level) :]))
        return found

    def _sizes(self, tubes: Steps, leaf: Steps) -> tuple[int, int]:
        return len(self.values[tubes]), len(self.values[leaf])

    def _level_roles(self, steps: Steps, *, own: bool, ours: bool) -> Iterator[str]:
        key, types, values = bare_key(steps[-1]), self._types[steps], self.values[steps]
        if (role := SETTINGS.get(key)) and not types & {list, dict}:
            certain = key in ("capacity", "maxextralocations") or (ours and role == "mode")
            if certain or all(setting(role, str(value)) is not None for value in set(values) - {None}):
                yield role
            return
        if _PALETTES.fullmatch(key) and types & {list, dict} and not ours:
            yield "palette"
        if ours and own:
            yield from (role for role in OWN_LEVEL_ROLES if bare_key(role) == key)
        if own and types == {bool} and re.search(HIDING, key) and key != "hiddenstopspour":
            yield "hiddenFlags"
        for role, (keys, wanted) in _OF_LEVELS.items():
            fits = types and types <= wanted and re.fullmatch(keys, key)
            if fits and role == "labels":
                fits = self._types[(*steps, "*")] <= {str}
            elif fits and role in ("number", "capacity"):
                fits = all(re.search(r"\d" if role == "number" else r"^\d+(\.0)?$", str(value)) for value in values)
            if fits and (own or role in ("number", "capacity", "order")):
                yield role

    def _tube_role(self, steps: Steps, level: Steps, leaf: Steps, flat: bool, ours: bool) -> str | None:
        inner = steps[len(level) :]
        key = next((bare_key(step) for step in reversed(inner) if not is_each(step) and not step.isdecimal()), "")
        types, values, lists = self._types[steps], self.values[steps], sum(map(is_each, inner)) + flat
        of_units = lists == 2 and steps[:-1] == leaf[:-1]  # it stands beside the colour, in a unit's object
        if ours and lists == 1 and len(inner) == 3 and (key in OWN_TUBE_ROLES or key in ("hidden", "capacity", "tag")):
            return "tubeCapacity" if key == "capacity" else key
        if of_units and types == {int} and (steps[-1].isdecimal() or re.fullmatch("amount|count|quantity|qty", key)):
            return "amounts"
        if re.fullmatch(r"(is)?(visible|revealed|shown|known)", key) and types in ({bool}, {int}):
            return "shownFlags"
        if re.search(HIDING, key) and types - {dict} and (lists == 1 or types != {list}):
            return self._hiding(steps, leaf, of_units or flat or key.startswith(("is", "has")))
        if re.fullmatch(r"(is)?lock(ed)?", key) and types in ({bool}, {int}) and self._locks_empty_tubes(steps, leaf):
            return "locked"
        roles = (role for role, (keys, wanted) in _OF_TUBES.items() if re.fullmatch(keys, key) and types <= wanted)
        return next(roles, None) if lists == 1 and any(values) else None

    def _hiding(self, steps: Steps, leaf: Steps, flags: bool) -> str | None:
        values = self.values[steps]
        values = list(map(plain_value, values)) if self.container == JSON else values
        types = set(map(type, values)) - {NoneType}
        if steps[-1] == "*" and self._types[steps[:-1]] == {list} and self._types[steps] != {list}:
            return "hiddenFlags" if types == {bool} and steps[:-1].count("*") <= leaf.count("*") - 2 else None
        if types == {int} and not flags:
            return "hiddenCount"
        if types in ({int}, {bool}):
            return "hiddenFlags"
        try:
            lists = [each if isinstance(each, list) else unit_splitter(HEX)(str(each or "")) for each in values]
        except BadValue:
            return None
        if not set(map(type, chain(*lists))) <= {int, bool}:
            return None
        repeats = any(len(set(each)) < len(each) or any(type(item) is bool for item in each) for each in lists)
        return "hiddenFlags" if repeats else "hidden"

    def _locks_empty_tubes(self, steps: Steps, leaf: Steps) -> bool:
        """A tube that has units and is locked opens in some way that only the studio knows."""
        beside = self.values.get((*steps[:-1], *leaf[len(steps) - 1 : len(steps)]), [])
        locks = self.values[steps]
        return len(beside) == len(locks) and not any(lock and units for lock, units in zip(locks, beside, strict=True))


def names_tubes(form: GameFormat) -> bool:
    """Whether the keys on the way to its units are such as "bottles"."""
    return form.is_tree and bool(_TUBES.search(bare_key(form.fields["units"])))
