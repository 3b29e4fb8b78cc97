"""Changing parts of a text in the style of their neighbours."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

Span = tuple[int, int]
Item = tuple[int | None, str]  # the index of the span that it stays in, if any, and its text

_LAST_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,15}(?=[^0-9]*$)")


def spliced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """Each change is a span and its new text. They must not overlap."""
    pieces, at = [], 0
    for start, end, new in sorted(changes):
        pieces += text[at:start], new
        at = end
    return "".join(pieces) + text[at:]


def joined_like(text: str, spans: Sequence[Span], items: Iterable[Item], gap: str) -> tuple[int, int, str]:
    """The change that puts the items where the spans are.

    An item that stays keeps the gap before it. Others get the commonest gap, or `gap` if there is none to copy.
    """
    gaps = [text[before[1] : after[0]] for before, after in pairwise(spans)]
    counts = Counter(gaps)
    usual = min(counts, key=lambda each: (-counts[each], len(each)), default=gap)
    pieces, last = [], 0
    for index, item in items:
        if pieces:
            # Of the gaps around removed items, the longest has the line break or the comment.
            pieces.append(usual if index is None else max(gaps[last:index], key=len, default=usual))
        pieces.append(item)
        last = last if index is None else index
    return spans[0][0], spans[-1][1], "".join(pieces)


def in_place(texts: Iterable[str], room: int) -> list[Item]:
    """Items that fill the spans from the first."""
    return [(index if index < room else None, text) for index, text in enumerate(texts)]


def shared_out(items: Sequence[Any], sizes: Sequence[int]) -> list[list[Any]]:
    """Cut into as many parts as there are sizes, and in their proportions."""
    total, ends = sum(sizes), [0]
    for number in range(1, len(sizes) + 1):
        ends.append(-(-len(items) * sum(sizes[:number]) // total) if total else len(items))
    return [list(items[start:end]) for start, end in pairwise(ends)]


def number_in(label: object) -> int | None:
    """The last number in a label, such as 7 in "level_007"."""
    return int(found[0]) if label is not None and (found := _LAST_NUMBER.search(str(label))) else None


def with_number(label: Any, number: int) -> Any:
    """The label with another number, which keeps its leading zeros."""
    if not isinstance(label, str):
        return number
    return _LAST_NUMBER.sub(lambda old: str(number).zfill(len(old[0]) if old[0][0] == "0" else 0), label)


def counted_on(label: str, steps: int) -> str:
    """The label that comes so many after "Tube 3" or "C"."""
    if (number := number_in(label)) is not None:
        return with_number(label, number + steps)
    return re.sub(r"\b[A-Za-z]\b(?=\W*$)", lambda letter: chr(ord(letter[0]) + steps), label)


def line_break_of(text: str) -> str:
    return found[0] if (found := re.search(r"\r*\n|\r", text)) else "\n"


def line_at(text: str, offset: int) -> int:
    return 1 + text.count(line_break_of(text)[-1], 0, offset)
