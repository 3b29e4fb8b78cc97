"""Lists of level numbers, as people type or paste them: "3, 17, 40-45", "#12", or a spreadsheet's column."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

_NUMBER = r"(?:(?:levels?|lvl|no)\.?\s*)?#?\s*([0-9]{1,9})(?:\.0+|\.(?!\.))?(?![0-9])"  # a spreadsheet may add .0
_ITEM = re.compile(rf"{_NUMBER}(?:\s*(?:[-‐‑‒–—−]|\.\.\.?|to)\s*{_NUMBER})?")
_BETWEEN = re.compile(r"""(?:[\s,;|&"'()\[\]、]|and)*""")
_HEADING = re.compile(r"\s*(?:levels?(?:[ _]?(?:number|no\.?))?|number|#)\s*[:\r\n]")
_THOUSANDS = re.compile(r"(?<!\S)([1-9][0-9]?),([0-9]{3})(?=[\r\n]|$)")  # in a column, where a comma separates nothing


class LevelNumbers(NamedTuple):
    spans: tuple[tuple[int, int], ...]  # first and last, counted from 1, rising and apart

    def has(self, number: int) -> bool:
        place = bisect_right(self.spans, number, key=lambda span: span[0])
        return place > 0 and number <= self.spans[place - 1][1]

    def rows(self, total: int) -> Iterator[int]:
        """Those that a pack of so many levels has."""
        for first, last in self.spans:
            yield from range(max(first, 1) - 1, min(last, total))

    def beyond(self, total: int, found: Iterable[int] = ()) -> str:
        """Says which of them a pack of so many levels lacks, apart from those `found` otherwise; empty if none."""
        outside = [(0, 0)] * self.has(0) + [(max(first, total + 1), last) for first, last in self.spans if last > total]
        known, spans = sorted(set(found)), []
        for first, last in outside:
            cuts = [first - 1, *known[bisect_left(known, first) : bisect_right(known, last)], last + 1]
            spans += [(before + 1, after - 1) for before, after in pairwise(cuts) if after - before > 1]
        shown = [f"{first}–{last}" if first < last else str(first) for first, last in spans[:8]]
        rest = f" and {sum(last - first + 1 for first, last in spans[8:]):,} more" if spans[8:] else ""
        return f"Numbers not in the pack: {', '.join(shown)}{rest}" if spans else ""


def level_numbers(text: str) -> LevelNumbers | None:
    """None unless the text is such a list and nothing else. A range that is still being typed counts as its start."""
    text = unicodedata.normalize("NFKC", text).casefold().rstrip().rstrip("-–—#.")
    if "\n" in text or "\r" in text:
        text = _THOUSANDS.sub(r"\1\2", text)
    at, spans = heading.end() if (heading := _HEADING.match(text)) else 0, []
    while (at := gap.end() if (gap := _BETWEEN.match(text, at)) else at) < len(text):
        if not (item := _ITEM.match(text, at)):
            return None
        at = item.end()
        spans.append(sorted((int(item[1]), int(item[2] or item[1]))))
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return LevelNumbers(tuple(merged)) if merged else None
