"""From a file's bytes to JSON values, with errors that a person can act on."""

import codecs
import json
import math
import re
from collections import Counter
from pathlib import Path
from typing import Any, NoReturn

from ...runtime.errors import FileError, cause_of

MAX_BYTES = 256 * 2**20
MAX_DEPTH = 100
TOO_DEEP = f"it nests deeper than the limit of {MAX_DEPTH} levels"

_GUESSED = "The file is not UTF-8 and was read as Windows-1252. If names look wrong, save it as UTF-8 first."
_CONFLICT = re.compile(r"^(<{7}|>{7})(?![<>])", re.MULTILINE)
_STRING = r'"(?:[^"\\]|\\.)*"'


class _BadToken(ValueError):
    def __init__(self, token: str, cause: str) -> None:
        super().__init__(cause)
        self.token = token


class Repeated(dict[str, Any]):
    """An object in which `key` stood twice. Whoever reads it knows the place, and refuses it."""

    key: str


def read_json(path: Path) -> tuple[Any, tuple[str, ...]]:
    """The value, and a notice if the encoding had to be guessed."""
    text, notices = decode_text(read_bytes(path), path)
    return parse_json(text, path), notices


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > MAX_BYTES
            data = b"" if too_large else file.read(MAX_BYTES + 1)  # a pipe reports no size
    except OSError as error:
        raise FileError(path, f"can't be read: {cause_of(error)}") from error
    if too_large or len(data) > MAX_BYTES:
        raise FileError(path, f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    return data


def decode_text(data: bytes, file: object) -> tuple[str, tuple[str, ...]]:
    """The text, and a notice if the encoding had to be guessed."""
    text, guessed = _decode(data, file)
    return text, (_GUESSED,) if guessed else ()


def refuse_conflicts(text: str, file: object) -> None:
    if marker := _CONFLICT.search(text):
        raise FileError(file, "it has git conflict markers; finish the merge first", _place(text, marker.start()))


def parse_json(text: str, file: object) -> Any:
    if not text.strip():
        raise FileError(file, "the file is empty")
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_finite, parse_constant=_constant)
    except json.JSONDecodeError as error:
        refuse_conflicts(text, file)
        raise FileError(file, _explain(text, error), _place(text, error.pos)) from None
    except _BadToken as error:
        raise FileError(file, str(error), _locate(text, re.escape(error.token))) from None
    except ValueError:  # Python refuses to convert whole numbers of thousands of digits
        raise FileError(file, "a number has too many digits", _locate(text, r"\d{640}")) from None
    except RecursionError:
        raise FileError(file, TOO_DEEP) from None


def _decode(data: bytes, file: object) -> tuple[str, bool]:
    """UTF-8, -16 or -32 with or without a mark; failing that, what Windows calls ANSI in the West."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding), False
    except UnicodeDecodeError as error:
        # Any valid multi-byte character shows that it is damaged UTF-8 and not another encoding.
        if encoding == "utf-8" and data.decode("utf-8", "ignore").isascii() and _reads_as_western(data):
            return data.decode("cp1252"), True
        line = data.count(b"\n", 0, error.start) + 1
        name = codecs.lookup(encoding).name.upper().removesuffix("-SIG")
        raise FileError(file, f"this is not {name} text; save the file as UTF-8", f"line {line}") from None


def _reads_as_western(data: bytes) -> bool:
    """Western text has an accent here and there; other code pages have whole words above 127."""
    return not re.search(rb"[\x80-\xff]{4}|[\x00\x81\x8d\x8f\x90\x9d]", data)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    repeated = Repeated(found)
    repeated.key = Counter(key for key, _ in pairs).most_common(1)[0][0]
    return repeated


def _finite(token: str) -> float:
    number = float(token)
    if not math.isfinite(number):
        raise _BadToken(token, f"the number {token[:24]} is too large")
    return number


def _constant(token: str) -> NoReturn:
    raise _BadToken(token, f"{token} is not a number that JSON allows")


def _explain(text: str, error: json.JSONDecodeError) -> str:
    before, rest = text[: error.pos].rstrip(), text[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated string"):
        return "the JSON is cut short: the file ends too early"
    if (before.endswith(",") and rest[0] in "]}") or "trailing comma" in error.msg:
        return "not valid JSON: remove the comma before the closing bracket"
    if rest.startswith(("//", "/*", "#")):
        return "not valid JSON: it can't hold comments"
    if rest[0] in "'‘’“”":
        return 'not valid JSON: text needs straight double quotes (")'
    return f"not valid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}"


def _locate(text: str, pattern: str) -> str:
    """The place of the first match outside any string."""
    found = (match for match in re.finditer(f"{_STRING}|({pattern})", text) if match[1])
    return next((_place(text, match.start()) for match in found), "")


def _place(text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"
