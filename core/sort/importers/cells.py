"""What one slot may say: a colour by number, letter, name or value, or that it is empty."""

import re
import struct
import sys
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from ...formats.containers.separators import CHARACTERS, splitter, unquoted
from ...formats.json.models import BadValue, show
from ...runtime.remembered import Remembered
from .game_format import HEX, LOWER_CASE, GameFormat

Word = Any  # a slot as the file has it: a text, a number or null
BLANK = ""  # a cell with nothing in it, which may be no slot at all
PAD = "-"  # a slot that is said to be empty
NOTHING = frozenset((BLANK, PAD))
UNKNOWN = "?"

_PADS = re.compile(r"[-–—_.·*]+|-1(\.0+)?|empty|none|null|nil|nan|blank|void|n/?a|#n/a|leer|vide|vac[ií]o", re.I)
_WHOLE = re.compile(r"\+?(-?[0-9]{1,18})(?:[.,]0+)?")
_HEX = re.compile(r"(?:#|0x)([0-9a-f]{6})(?:ff)?|#([0-9a-f]{3})|((?=.*[a-f])[0-9a-f]{6})", re.I)
_RGB = re.compile(r"rgb\(\s*(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})\s*\)", re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a"))
_WRAPPED = re.compile(r"""\s*["'(\[]?(.*?)["')\]]?\s*""", re.DOTALL)


@lru_cache(maxsize=4096)
def cell(text: str) -> str:
    """With its quotes and spare spaces gone, and one spelling for each number and for padding."""
    text = " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).replace("−", "-").split())
    if len(text) >= 2 and text[0] + text[-1] in ('""', "''", "“”", "‘’"):
        text = text[1:-1].strip()
    plain = unicodedata.normalize("NFKC", text)
    if _PADS.fullmatch(plain.removesuffix(".") or plain):
        return PAD
    if re.fullmatch(r"\d(\.\d{1,9})?E\+0\d", plain, re.ASCII) and float(plain).is_integer():  # from a spreadsheet
        return str(int(float(plain)))
    return str(int(whole[1])) if (whole := _WHOLE.fullmatch(plain)) else text


def is_number(text: str) -> bool:
    return text.isascii() and len(text) < 20 and text.removeprefix("-").isdigit()


def plain_value(value: Any) -> Any:
    """Scripts and spreadsheets write 1 as 1.0 or "1", and true as "true"."""
    if isinstance(value, list):
        return [item if type(item) in (int, bool, list) else plain_value(item) for item in value]
    if not isinstance(value, str | float):
        return value
    text = cell(str(value))
    return int(text) if is_number(text) else {"true": True, "false": False}.get(text.lower(), value)


def hex_value(text: str) -> str | None:
    """As "#rrggbb"."""
    if found := _RGB.fullmatch(text):
        return "#" + bytes(min(255, int(channel)) for channel in found.groups()).hex()
    if not (found := _HEX.fullmatch(text)):
        return None
    return "#" + (found[1] or found[3] or "".join(digit * 2 for digit in found[2])).lower()


def channels_value(value: dict[str, Any]) -> str | None:
    """Unity writes a colour as red, green and blue, from 0 to 1 or to 255."""
    try:
        channels = [float(value[key]) for key in "rgb"]
        scale = 255 if max(channels) <= 1 else 1
        return PAD if value.get("a") == 0 else "#" + bytes(round(channel * scale) for channel in channels).hex()
    except (LookupError, ValueError, TypeError, OverflowError):
        return None


@lru_cache(maxsize=4096)
def folded(text: str, case_matters: bool = False) -> str:
    """The same for all spellings of one colour. A lone letter's case may matter."""
    if is_number(text) or (case_matters and len(text) == 1):
        return text
    return hex_value(text) or re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", text).casefold().rstrip(".")) or text


def colour_in(word: Word, form: GameFormat) -> tuple[str, bool]:
    """A slot's colour, or BLANK if it is empty; and whether it is marked as hidden."""
    text, marked = "" if word is None else unquoted(str(word)), False
    if form.hidden_marker == LOWER_CASE:
        marked = text.islower() and cell(text) != PAD
        text = text.upper() if marked else text
    elif form.hidden_marker:
        before, _, after = form.hidden_marker.partition("{}")
        if marked := len(text) > len(before + after) and text.startswith(before) and text.endswith(after):
            text = text.removeprefix(before).removesuffix(after)
    if len(text) == 6 and text.isdecimal() and not form.rgb:  # a value, as in 008000: no id is that high
        return f"#{text}", marked
    colour = cell(text)
    return (BLANK if colour in (PAD, form.padding) else colour), marked or colour == UNKNOWN


def inside(text: str) -> tuple[int, int]:
    """The span of a tube's or a board's text, within any quotes or brackets around it."""
    ends = text.strip()
    if len(ends) < 2 or ends[0] + ends[-1] not in ('""', "''", "()", "[]") or ends[0] in ends[1:-1]:
        return 0, len(text)
    return found.span(1) if (found := _WRAPPED.fullmatch(text)) else (0, len(text))


@cache
def unit_splitter(separator: str, marker: str = "") -> Callable[[str], tuple[Word, ...]]:
    """Cuts a tube that is written as one text."""
    split = _hex_numbers if separator == HEX else splitter(separator or CHARACTERS)
    if separator == CHARACTERS and "{}" in marker:
        split = re.compile(r"\S".join(map(re.escape, marker.split("{}"))) + r"|\S").findall

    def words(text: str) -> tuple[Word, ...]:
        text = (text if text.isalnum() else text[slice(*inside(text))]).strip()
        whole = separator == CHARACTERS and (" " in text or (len(text) > 2 and text.isalpha() and cell(text) == PAD))
        found = [text] if whole else split(text) if text else []
        return tuple(found if separator == HEX else map(sys.intern, found))  # which spares comparing their letters

    return Remembered(words, 2**15).__getitem__


def _hex_numbers(text: str) -> list[Word]:
    try:
        return list(struct.unpack(f"<{len(text) // 8}i", bytes.fromhex(text)))
    except (ValueError, struct.error):
        raise BadValue(f"{show(text)} is no array of 32-bit numbers") from None
