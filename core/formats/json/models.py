"""The base of the declared file models, and the conversion of JSON values to them.

msgspec converts whatever is spelt exactly as declared. Where it refuses, `convert` goes one step down, to keep unknown
keys, allow the lenient spellings of the manual, and name the place of a fault in a designer's words.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta

from ...runtime.errors import FileError
from .json_text import MAX_DEPTH, TOO_DEEP, Repeated

T = TypeVar("T")

_SCALARS = frozenset((str, int, float, bool, NoneType))
_WORDS = {int: "a whole number", float: "a number", str: "text in quotes", bool: "true or false"}
_OBJECT = "an object in { }"


class BadValue(Exception):
    """A value that makes a file unusable. The place is gathered on the way out."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause, self.place = cause, place

    def within(self, outer: str) -> "BadValue":
        return BadValue(self.cause, join_places(outer, self.place))

    def in_file(self, file: object) -> FileError:
        return FileError(file, self.cause, self.place)


class JsonObject(dict[str, Any]):
    """Declares an object with any keys, which is kept as it is."""


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True, rename="camel"):
    """An object in a file. A field with a default is optional, and its key is its name in camel case."""

    kept = dict[str, Any]()  # the unknown keys, in order; an instance that has some gets its own
    always_written: ClassVar[tuple[str, ...]] = ()  # optional keys that are written at their default too

    def keeping(self, kept: Mapping[str, Any]) -> Self:
        vars(self)["kept"] = kept
        return self

    @classmethod
    def counts_as_missing(cls, key: str, value: Any) -> bool:
        return value is None

    @classmethod
    def dump(cls, source: Any) -> dict[str, Any]:
        """The JSON of any object that has this model's attributes."""
        found = {}
        for key, (name, _, default, _, dump) in fields_of(cls).items():
            value = getattr(source, name)
            if value != default or key in cls.always_written:
                found[key] = dump(value)
        found.update(getattr(source, "kept", ()))
        return found


class Field(NamedTuple):
    name: str
    kind: Any  # its annotation
    default: Any
    required: bool
    dump: Callable[[Any], Any]


def about(description: str) -> Meta:
    """For the schema."""
    return Meta(description=description)


def each(noun: str, most: int, description: str | None = None) -> Meta:
    """For a list whose items are placed as "tube 2"."""
    return Meta(max_length=most, description=description, extra={"noun": noun})


@cache
def fields_of(model: type[Model]) -> dict[str, Field]:
    """By key."""
    fields = msgspec.structs.fields(model)
    return {f.encode_name: Field(f.name, f.type, f.default, f.required, _dumper(f.type)) for f in fields}


def convert(value: Any, kind: type[T], subject: str = "") -> T:
    """`subject` is what a message calls the value. Raises BadValue."""
    try:
        return msgspec.convert(value, kind, dec_hook=_json_object)
    except (ValueError, msgspec.ValidationError, BadValue):  # ValueError is for half a surrogate pair
        base, meta = _unwrapped(kind)
    subject = subject or meta.title or ""
    if base is JsonObject or _is_a(base, Model):
        if subject and not isinstance(value, dict):
            raise BadValue(f"{subject} must be {_OBJECT}, not {show(value)}")
        try:
            return _json_object(base, value) if base is JsonObject else _convert_object(value, base)
        except BadValue as error:
            raise error.within(subject) from None
    if get_origin(base) is tuple and isinstance(value, str) and get_origin(get_args(base)[0]) is Literal:
        return convert(value, get_args(base)[0], subject)  # a list of names also takes a single one
    if get_origin(base) is tuple:
        return _convert_list(value, get_args(base)[0], meta, subject)
    if _is_a(base, tuple):
        try:
            return _convert_named_tuple(value, base)
        except BadValue as error:
            raise error.within(subject) from None
    return _convert_scalar(value, kind, subject)


def convert_part(value: dict[str, Any], model: type[T]) -> T:
    """Only those of an object's keys that the model has, in any spelling."""
    return convert({key: value[key] for key in _keys_for(model, tuple(value))}, model)


def as_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadValue(f"expected {_OBJECT}, not {show(value)}")
    if isinstance(value, Repeated):
        raise BadValue(f"{show(value.key)} is given twice; keep the one that is meant")
    return value


def other_keys(value: dict[str, Any], model: type[Model]) -> dict[str, Any]:
    known = fields_of(model)
    return {key: item for key, item in value.items() if key not in known}


def walk(model: Model, place: str = "") -> Iterator[tuple[str, Model]]:
    """A converted value and the models inside it, each with its place."""
    for key, field in fields_of(type(model)).items():
        value = getattr(model, field.name)
        if isinstance(value, Model):
            yield from walk(value, join_places(place, f'"{key}"'))
        elif value and (extra := _unwrapped(field.kind)[1].extra):
            for number, item in enumerate(value, 1):
                if isinstance(item, Model):
                    yield from walk(item, join_places(place, f"{extra['noun']} {number}"))
    yield place, model


def _convert_object(value: Any, model: Any) -> Any:
    fields, kept = fields_of(model), other_keys(as_object(value), model)
    given = {key: value[key] for key in fields if key in value and not model.counts_as_missing(key, value[key])}
    # Keeping "MaxExtraLocations" as an unknown key would silently change a verdict.
    spellings = {bare_key(key): key for key in kept}
    for key, field in fields.items():
        takes_anything = _unwrapped(field.kind)[0] is Any  # so it refuses nothing, not even another spelling
        if key not in value and bare_key(key) in spellings and not takes_anything:
            raise BadValue(f'"{key}" is missing (there is {show(spellings[bare_key(key)])}; spelling must match)')
    try:
        converted = msgspec.convert(given, model, dec_hook=_json_object)
    except (ValueError, msgspec.ValidationError, BadValue):
        converted = model(**dict(_convert_fields(value, given, fields)))
    check_nesting(kept)
    return converted.keeping(kept)


def _convert_fields(value: Any, given: dict[str, Any], fields: dict[str, Field]) -> Iterator[tuple[str, Any]]:
    for key, field in fields.items():
        if key in given:
            yield field.name, convert(given[key], field.kind, f'"{key}"')
        elif field.required:
            raise BadValue(f'"{key}" is null, but needs a value' if key in value else f'"{key}" is missing')


def _convert_list(value: Any, kind: Any, meta: Meta, subject: str) -> Any:
    if not isinstance(value, list):
        raise BadValue(f"{subject} must be a list, not {show(value)}")
    if meta.max_length is not None and len(value) > meta.max_length:
        raise BadValue(f"{subject} has {len(value):,} items, more than the limit of {meta.max_length:,}")
    if not meta.extra:
        return tuple(convert(item, kind, f"item {number} of {subject}") for number, item in enumerate(value, 1))
    items = []
    try:
        for item in value:
            items.append(convert(item, kind))
    except BadValue as error:
        raise error.within(f"{meta.extra['noun']} {len(items) + 1}") from None
    return tuple(items)


def _convert_named_tuple(value: Any, kind: Any) -> Any:
    parts = kind.__annotations__
    if not isinstance(value, list) or len(value) != len(parts):
        found = f"a list of {len(value):,}" if isinstance(value, list) else show(value)
        raise BadValue(f"expected [{', '.join(parts)}], not {found}")
    return kind(*(convert(item, parts[name], f"its {name}") for item, name in zip(value, parts, strict=True)))


def _convert_scalar(value: Any, kind: Any, subject: str) -> Any:
    base, meta = _unwrapped(kind)
    choices = list(base) if _is_a(base, StrEnum) else get_args(base)  # of a Literal
    lenient = value.strip().lower() if isinstance(value, str) else value
    if base is int and type(value) is float and value.is_integer():  # spreadsheets and scripts write 4 as 4.0
        lenient = int(value)
    try:
        return msgspec.convert(lenient, kind)
    except (ValueError, msgspec.ValidationError):
        pass
    if choices:
        wanted = "be " + " or ".join(map(show, choices))
    elif meta.examples and meta.pattern:
        wanted = f"look like {show(meta.examples[0])}"
    elif meta.ge is not None and type(lenient) in (int, base):
        wanted = f"be from {meta.ge:,} to {meta.le:,}"
    else:
        wanted = f"be {_WORDS[base]}"
    raise BadValue(f"{subject} must {wanted}, not {show(value)}")


def _json_object(kind: type, value: Any) -> Any:
    check_nesting(as_object(value))
    return kind(value)


def check_nesting(members: dict[str, Any], place: str = "") -> None:
    """Values that are kept as they came must be fit to write back: not too deep, and with no key twice."""
    for key, item in members.items():
        if type(item) in _SCALARS or (type(item) is dict and _SCALARS.issuperset(map(type, item.values()))):
            continue
        try:
            _check_depth(item, MAX_DEPTH)
        except BadValue as error:
            raise error.within(join_places(place, show(key))) from None


def _check_depth(value: Any, room: int) -> None:
    if not room:
        raise BadValue(TOO_DEEP)
    if isinstance(value, dict | list):
        for item in value if isinstance(value, list) else as_object(value).values():
            _check_depth(item, room - 1)


@cache
def _unwrapped(kind: Any) -> tuple[Any, Meta]:
    """An annotation's own type, without `| None`, and its constraints."""
    if get_origin(kind) is Annotated:
        return _unwrapped(get_args(kind)[0])[0], get_args(kind)[1]
    if get_origin(kind) in (Union, UnionType):
        return _unwrapped(get_args(kind)[0])
    return kind, Meta()


def _dumper(kind: Any) -> Callable[[Any], Any]:
    base = _unwrapped(kind)[0]
    if _is_a(base, Model):
        return base.dump
    if _is_a(base, StrEnum):
        return attrgetter("value")
    if get_origin(base) is tuple and get_args(base)[0] is not int:
        dump_item = _dumper(get_args(base)[0])
        return lambda items: list(map(dump_item, items))
    return list if get_origin(base) is tuple or _is_a(base, tuple) else lambda value: value


def _is_a(kind: Any, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


@lru_cache(maxsize=256)
def _keys_for(model: type[Model], keys: tuple[str, ...]) -> list[str]:
    known = set(map(bare_key, fields_of(model)))
    return [key for key in keys if bare_key(key) in known]


@lru_cache(maxsize=1024)
def bare_key(key: str) -> str:
    """What all spellings of a key have in common."""
    return "".join(filter(str.isalnum, key.casefold())).replace("colour", "color")


def join_places(outer: str, inner: str) -> str:
    return f"{outer}, {inner}" if outer and inner else outer or inner


def show(value: Any) -> str:
    """A value as it would stand in the file, short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else text[:39] + "…"
