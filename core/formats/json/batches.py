"""A large pack's JSON, a few levels at a time. Parsed whole, it would take several times the memory of the pack.

This relies on the lines that we write. Whatever differs from those raises `Unusual`, and is then parsed whole.
"""

import json
import math
from collections.abc import Iterator
from typing import Any

from ...runtime.errors import FileError
from .json_text import parse_json

_BATCH = 2**17  # bytes


class Unusual(Exception):
    pass


def split(data: bytes) -> tuple[dict[str, Any], Iterator[Any]]:
    """The pack with an empty list of levels, and the levels."""
    newline = b"\r\n" if data.startswith(b"{\r\n") else b"\n"
    opening, closing = newline + b'  "levels": [' + newline, newline + b"  ]" + newline + b"}" + newline
    start = data.find(opening) + len(opening)
    if len(data) < _BATCH or start < len(opening) or not data.endswith(closing):
        raise Unusual
    head = _parsed(data[:start] + b"]}")
    if type(head) is not dict or head.get("levels") != []:
        raise Unusual
    return head, _levels(data, start, len(data) - len(closing), b"," + newline + b"    {" + newline)


def _levels(data: bytes, start: int, end: int, between: bytes) -> Iterator[Any]:
    """A cut that is not between two levels leaves a batch that does not parse."""
    while start < end:
        stop = data.find(between, start + _BATCH, end)
        stop = end if stop < 0 else stop
        yield from _parsed(b"[" + data[start:stop] + b"]")
        start = stop + 1


def _parsed(data: bytes) -> Any:
    """Each key has a colon. So if no colon is left over, no key came twice, and the slow search for one is spared."""
    try:
        value = json.loads(text := data.decode(), parse_float=_finite, parse_constant=_finite)
        return value if _keys_in(value, 4) == data.count(b":") else parse_json(text, "")
    except (ValueError, RecursionError, FileError):
        raise Unusual from None


def _finite(token: str) -> float:
    if not math.isfinite(number := float(token)):
        raise ValueError(token)
    return number


def _keys_in(value: Any, depth: int) -> int:
    """At most the true number: inside the items of an inner list, it does not look further."""
    if type(value) is list:
        if depth == 4:
            return sum(_keys_in(item, 3) for item in value)
        return sum(map(len, value)) if {*map(type, value)} == {dict} else 0
    if type(value) is not dict or depth == 0:
        return 0
    return len(value) + sum(_keys_in(item, depth - 1) for item in value.values() if type(item) in (dict, list))
