"""Typed access to a JSON value that knows where in which file it stands."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from ...game.editing import Knob
from ...runtime.errors import FileError
from .json_text import MAX_DEPTH, TOO_DEEP, Repeated

T = TypeVar("T")

REQUIRED: Any = object()
_FEW = 64  # keys
_PLAIN = frozenset((str, int, float, bool, type(None)))


class Reader:
    """Each getter takes a key and, if that is optional, a default, which `null` also gives."""

    __slots__ = ("_file", "_place", "_taken", "ours", "value")

    def __init__(self, value: Any, file: object, place: str = "") -> None:
        self.value = value
        self._file = file
        self._place = place
        self._taken: set[str] = set()
        self.ours = False  # the file says that Pourwright wrote it

    def fail(self, cause: str) -> NoReturn:
        raise FileError(self._file, cause, self._place)

    def has(self, key: str) -> bool:
        return self._take(key, None) is not None

    def text(self, key: str, default: T = REQUIRED) -> str | T:
        return self._typed(key, default, (str,), "text in quotes")

    def flag(self, key: str, default: T = REQUIRED) -> bool | T:
        return self._typed(key, default, (bool,), "true or false")

    def number(self, key: str, default: T = REQUIRED) -> float | T:
        number = self._typed(key, default, (int, float), "a number")
        if number is not default and abs(number) > 1e300:
            self.fail(f'"{key}" is too large')
        return number

    def whole(self, key: str, default: T = REQUIRED) -> int | T:
        value = self._take(key, default)
        return value if value is default else self._whole(value, f'"{key}"')

    def own_whole(self, what: str) -> int:
        """The value itself, as opposed to one of its keys."""
        return self._whole(self.value, what)

    def own_wholes(self, *names: str) -> tuple[int, ...]:
        if not isinstance(self.value, list) or len(self.value) != len(names):
            found = f"a list of {len(self.value):,}" if isinstance(self.value, list) else show(self.value)
            self.fail(f"expected [{', '.join(names)}], not {found}")
        return tuple(self._whole(item, f"its {name}") for item, name in zip(self.value, names, strict=True))

    def choice(self, key: str, choices: Collection[str], default: str = REQUIRED) -> str:
        value = self._take(key, default)
        if isinstance(value, str) and value.strip().lower() in choices:
            return value.strip().lower()
        self.fail(f'"{key}" must be {" or ".join(map(show, choices))}, not {show(value)}')

    def colour(self, key: str, default: str = REQUIRED) -> str:
        text = self.text(key, default)
        match = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", text.strip().lower())
        if not match:
            self.fail(f'"{key}" must look like "#e5383b", not {show(text)}')
        return "#" + (match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1]))

    def setting(self, knob: Knob, default: Any = None) -> Any:
        """A value that the knob allows; where the key is missing, `default` or else the knob's own."""
        key, default = knob.key, knob.default if default is None else default
        if knob.choices:
            return self.choice(key, dict(knob.choices), default)
        if knob.is_colour:
            return self.colour(key, default)
        if isinstance(knob.default, bool):
            return self.flag(key, default)
        value = float(self.number(key, default)) if isinstance(knob.default, float) else self.whole(key, default)
        if not knob.allows(value):
            self.fail(f'"{key}" must be from {knob.low:,} to {knob.high:,}, not {show(self.value[key])}')
        return value

    def numbers(self, key: str, low: float, high: float) -> tuple[float, ...]:
        items = self._typed(key, (), (list,), "a list")
        for i, item in enumerate(items, 1):
            if type(item) not in (int, float) or not low <= item <= high:
                self.fail(f'item {i} of "{key}" must be a number from {low} to {high}, not {show(item)}')
        return tuple(items)

    def wholes(self, key: str) -> tuple[int, ...]:
        items = self._typed(key, REQUIRED, (list,), "a list")
        if all(type(item) is int for item in items):
            return tuple(items)
        return tuple(self._whole(item, f'item {i} of "{key}"') for i, item in enumerate(items, 1))

    def texts(self, key: str, *, required: bool = False) -> tuple[str, ...]:
        items = self._typed(key, REQUIRED if required else (), (list,), "a list")
        for i, item in enumerate(items, 1):
            if not isinstance(item, str):
                self.fail(f'item {i} of "{key}" must be text in quotes, not {show(item)}')
        return tuple(items)

    def child(self, key: str) -> "Reader | None":
        value = self._typed(key, None, (dict,), "an object in { }")
        return None if value is None else self.inside(value, f'"{key}"')

    def each(self, key: str, noun: str, most: int, *, required: bool = True) -> Iterator["Reader"]:
        """The items of a list, each placed as `noun` and its number from 1."""
        items = self._typed(key, REQUIRED if required else (), (list,), "a list")
        if len(items) > most:
            self.fail(f'"{key}" has {len(items):,} items, more than the limit of {most:,}')
        return (self.inside(item, f"{noun} {i}") for i, item in enumerate(items, 1))

    def rest(self, known: Collection[str] = ()) -> dict[str, Any]:
        """The keys that nobody asked for so far, checked to be fit for writing back.

        `known` tells the spelling check of keys that mean something, although they are left among these.
        """
        if not isinstance(self.value, dict):
            return {}
        rest = {key: value for key, value in self._object().items() if key not in self._taken}
        for key, value in rest.items():
            if type(value) not in _PLAIN and not (type(value) is dict and _PLAIN.issuperset(map(type, value.values()))):
                self.inside(value, show(key))._check_nesting()
        return rest

    def _check_nesting(self) -> None:
        layer = [self.value]
        for _ in range(MAX_DEPTH):
            inner = []
            for value in layer:
                if isinstance(value, dict):
                    inner += self._checked(value).values()
                elif isinstance(value, list):
                    inner += value
            if not inner:
                return
            layer = inner
        self.fail(TOO_DEEP)

    def inside(self, value: Any, place: str) -> "Reader":
        inner = Reader(value, self._file, f"{self._place}, {place}" if self._place else place)
        inner.ours = self.ours
        return inner

    def _object(self) -> dict[str, Any]:
        if type(self.value) is dict:
            return self.value
        if not isinstance(self.value, dict):
            self.fail(f"expected an object in {{ }}, not {show(self.value)}")
        return self._checked(self.value)

    def _checked(self, value: dict[str, Any]) -> dict[str, Any]:
        if isinstance(value, Repeated):
            self.fail(f"{show(value.key)} is given twice; keep the one that is meant")
        return value

    def _take(self, key: str, default: Any) -> Any:
        found = self._object()
        self._taken.add(key)
        value = found.get(key)
        if value is not None:
            return value
        if key not in found:
            # Passing over "MaxExtraLocations" as an unknown key would silently change a verdict.
            for other in _lookalikes(key, tuple(found)) if len(found) < _FEW else _lookalikes.__wrapped__(key, found):
                if other not in self._taken:
                    self.fail(f'"{key}" is missing (there is {show(other)}; spelling must match)')
        if default is REQUIRED:
            self.fail(f'"{key}" is null, but needs a value' if key in found else f'"{key}" is missing')
        return default

    def _typed(self, key: str, default: Any, types: tuple[type, ...], wanted: str) -> Any:
        value = self._take(key, default)
        kind = dict if type(value) is Repeated else type(value)  # exact, since a bool is also an int
        if value is not default and kind not in types:
            self.fail(f'"{key}" must be {wanted}, not {show(value)}')
        return value

    def _whole(self, value: Any, what: str) -> int:
        """Spreadsheets and scripts write 4 as 4.0."""
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(value)
        self.fail(f"{what} must be a whole number, not {show(value)}")


@lru_cache(maxsize=1024)
def _lookalikes(key: str, others: Iterable[str]) -> list[str]:
    """A pack's levels mostly have the same keys, so this is worth remembering."""
    return [other for other in others if bare_key(other) == bare_key(key)]


def bare_key(key: str) -> str:
    return "".join(filter(str.isalnum, key.lower())).replace("colour", "color")


def show(value: Any) -> str:
    """A value as it would stand in the file, short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else text[:39] + "…"
