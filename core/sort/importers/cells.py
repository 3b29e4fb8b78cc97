"""What one slot may say: a colour by number, letter, name or value, or that it is empty."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

BLANK = ""  # a cell with nothing in it, which may be no slot at all
PAD = "-"  # a slot that is said to be empty
NOTHING = frozenset((BLANK, PAD))

Cells = list[str]

_PADS = re.compile(r"[-–—_.·*]+|-1(\.0+)?|empty|none|null|nil|nan|blank|void|n/?a|#n/a|leer|vide|vac[ií]o", re.I)
_WHOLE = re.compile(r"\+?(-?[0-9]{1,18})(?:[.,]0+)?")
_HEX = re.compile(r"(?:#|0x)([0-9a-f]{6})(?:ff)?|#([0-9a-f]{3})|((?=.*[a-f])[0-9a-f]{6})", re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0f"))


def bare(text: str) -> str:
    """A key or a heading, without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, text.casefold())).replace("colour", "color")


def visible(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_INVISIBLE)).replace("−", "-")


@lru_cache(maxsize=4096)
def cell(text: str) -> str:
    """With its quotes and spare spaces gone, and one spelling for each number and for padding."""
    text = " ".join(visible(text).split())
    if len(text) >= 2 and text[0] + text[-1] in ('""', "''", "“”", "‘’"):
        text = text[1:-1].strip() or PAD
    plain = unicodedata.normalize("NFKC", text)
    if _PADS.fullmatch(plain.removesuffix(".") or plain):
        return PAD
    return str(int(whole[1])) if (whole := _WHOLE.fullmatch(plain)) else text


def unit_cell(text: str) -> str:
    """Six digits are a colour's value, as in 008000: no id is that high."""
    digits = text.strip()
    return f"#{digits}" if len(digits) == 6 and is_number(digits) and digits.isdigit() else cell(text)


def is_number(text: str) -> bool:
    return text.isascii() and len(text) < 20 and text.removeprefix("-").isdigit()


def hex_value(text: str) -> str | None:
    """As "#rrggbb"."""
    if not (found := _HEX.fullmatch(text)):
        return None
    return "#" + (found[1] or found[3] or "".join(digit * 2 for digit in found[2])).lower()


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """The same for all spellings of one colour. A lone letter keeps its case, which may matter."""
    if len(text) <= 1 or is_number(text):
        return text
    return hex_value(text) or re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", text).casefold().rstrip(".")) or text


def tally(tubes: Iterable[Sequence[str]]) -> Counter[str]:
    """The units of each colour. 0 is left out, since it may be padding."""
    counts: Counter[str] = Counter()
    for text, number in Counter(chain.from_iterable(tubes)).items():
        if text not in NOTHING and text != "0":
            counts[folded(text)] += number
    return counts if case_matters(counts) else _caseless(counts)


def case_matters(counts: Counter[str]) -> bool:
    """Past 26 colours, a and A are two. They are taken so if every colour then has as many units."""
    return len(set(counts.values())) == 1 and min(counts.values()) > 2


def _caseless(counts: Counter[str]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for text, number in counts.items():
        merged[text.lower()] += number
    return merged


def slots(tube: Sequence[str]) -> int:
    return len(tube) - tube.count(BLANK)


def fit(tubes: Sequence[Sequence[str]], *, drawn: bool = False) -> float:
    """The share of units whose colour fills whole tubes. A file that is split wrongly scores near 0.

    With `drawn`, the columns are tried as the tubes too.
    """
    counts, width = tally(tubes), max(map(slots, tubes), default=0)
    if not counts or len(tubes) < 2 or width < 2:
        return 0
    usual = Counter(counts.values()).most_common(1)[0][0]
    fullest = max(slots(tube) - tube.count(PAD) - tube.count("0") for tube in tubes)
    height = sum(map(any, tubes))
    sizes = {width, fullest, *((height,) if drawn else ())}
    if usual >= min(sizes) and len(counts) > 1:
        sizes.add(usual)
    filling = (sum(number for number in counts.values() if number % size == 0) for size in sizes if size > 1)
    return max(filling, default=0) / counts.total()
