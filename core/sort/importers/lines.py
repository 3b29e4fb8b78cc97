"""The lines of a text, by kind: titles, settings, breaks, and those that hold tubes."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from ...formats.importers.cancelling import cancellable
from ...formats.importers.questions import ImportQuestions
from .cells import PAD, bare, visible
from .raw_level import EMPTY, ORDER, SETTINGS, Extras, order_named, setting

MAX_CHARACTERS = 8 * 2**20
MAX_LINES = 500_000
MAX_LINE = 100_000  # characters

TUBE = "tube|bottle|vial|flask|stack|container|beaker|jar|glass|location"
LEVEL = "level|lvl|stage|puzzle|world"
COUNTER = "id|no|nr|num|number|index|idx"  # after those, in a heading

_COMMENT = re.compile(
    r"^\s*(?://|#(?![0-9a-f]{3}(?:[0-9a-f]{3}(?:[0-9a-f]{2})?)?\b|\d|[,;\t]|n/a))|\s(?://\s|# )", re.I
)
_DIVIDER = re.compile(r"(?=.*?(?:[=+~\u2500-\u257f]|\|\s?:?---))[\s=+~|:\u2500-\u257f-]*+|sep=.|```\w*")
_TITLE = re.compile(rf"[\W_]{{0,12}}((?:{LEVEL})(?![a-z])(?:\s?#?\d+)?)(.*)", re.I)
_NAME = re.compile(r"\s*(?:name|title)\s?[:=]\s*(.+)", re.I)
_LABEL = re.compile(
    rf"\s*(?:(?:{TUBE}|t)[\s_]?#?\d{{1,4}}\s?[:=)]|(?:(?:{TUBE}) )?[a-z]:|"
    rf"#?\d{{1,4}}(?:\s?:|\)|\.(?=\s|$)))[ ]*",
    re.I,
)
_PAIR = re.compile(r"""[\s,;"]*([a-z][a-z _-]{0,22}?)[\s"]*[:=,;\t ][\s"]*([\w.-]+(?: first)?)(?![\w.-])""", re.I)
_RGB = re.compile(r"rgb\(\s*(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})\s*\)", re.I)
_BULLET = re.compile(r"^\s*[-*•] (?!\s*[-*](\s|$))")
_DASHED_LABEL = re.compile(rf"\s*(?:{TUBE}) ?#?\d{{1,4}}( [-–—](?: |$))?", re.I)
_ASIDE = re.compile(r" ?\(([^()]{1,40})\)(?= ?:)")
_TRIM = " \t,;\"'"


class Kind(Enum):
    TUBES = auto()
    TITLE = auto()  # also with no text, where one level ends for certain
    SETTINGS = auto()
    BREAK = auto()


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str = ""
    said: dict[str, Any] | None = None  # its settings
    labelled: bool = False  # it began as "Tube 3:"
    extras: Extras = ()  # of a title that stands for a table's row


def read_lines(
    text: str, rows_under: Callable[[str], Callable[[str], bool] | None], questions: ImportQuestions
) -> list[Line]:
    """`rows_under` gives the test for a table's rows, if a line is its header."""
    if len(text) > MAX_CHARACTERS:
        questions.fail(f"it is not JSON, and is longer than the limit of {MAX_CHARACTERS:,} characters for a text")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        questions.fail(f"it is not JSON, and has more than the limit of {MAX_LINES:,} lines for a text")
    if control := re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        questions.fail(
            "it has control characters, so it is neither plain text nor a binary pack of ours", f"line {line}"
        )
    lines, is_row = list[Line](), None
    for number, each in cancellable(_numbered(text, questions)):
        tabled = is_row and is_row(each) and not _settings(each)
        lines += [Line(number, Kind.TUBES, each)] if tabled else _classified(number, each)
        is_row = rows_under(each) or is_row
    listed = [line.text for line in lines if line.kind is Kind.TUBES]
    if all(_BULLET.match(each) for each in listed):
        lines = [line._replace(text=_BULLET.sub("", line.text)) if line.kind is Kind.TUBES else line for line in lines]
    if all(found[1] for each in listed if (found := _DASHED_LABEL.match(each))):  # or else the dash is padding
        lines = list(map(_undashed, lines))
    return lines


def _undashed(line: Line) -> Line:
    if line.kind is not Kind.TUBES or not (label := _DASHED_LABEL.match(line.text)):
        return line
    return line._replace(text=line.text[label.end() :].strip() or PAD, labelled=True)


def _numbered(text: str, questions: ImportQuestions) -> Iterator[tuple[int, str]]:
    """A spreadsheet's cell may hold line breaks, inside its quotes."""
    lines, skip = re.split(r"\r{0,3}\n|\r", text.rstrip("\x1a")), 0
    for index, line in enumerate(lines):
        if len(line) > MAX_LINE:
            questions.fail(f"it is longer than the limit of {MAX_LINE:,} characters", f"line {index + 1}")
        if index < skip:
            continue
        if line.count('"') % 2 and re.search(r'(^|[,;\t])"[^"]*$', line):
            ends = (end for end in range(index + 1, min(index + 20, len(lines))) if lines[end].count('"') % 2)
            skip = next(ends, index) + 1
            line = " ".join(lines[index:skip])
        yield index + 1, re.sub(r"[^\S\t]{40,}|\t{5000,}", " ", _RGB.sub(_as_hex, visible(line)))


def _as_hex(found: re.Match[str]) -> str:
    return "#" + bytes(min(255, int(channel)) for channel in found.groups()).hex()


def _classified(number: int, text: str) -> Iterator[Line]:
    if not text.strip(" "):
        yield Line(number, Kind.BREAK)
        return
    if not _NAME.match(text) and (comment := _COMMENT.search(text)):
        text, remark = text[: comment.start()], text[comment.end() :].strip("# \t,;")
        if not text and _TITLE.fullmatch(remark):
            yield Line(number, Kind.TITLE, remark)
        if said := _settings(remark) or ({ORDER: order} if (order := _order(remark)) else None):
            yield Line(number, Kind.SETTINGS, said=said)
    if not text or (len(text) < 1000 and _DIVIDER.fullmatch(text)):
        if text.startswith("==="):
            yield Line(number, Kind.BREAK)
    elif said := _settings(text):
        yield Line(number, Kind.SETTINGS, said=said)
    elif parts := _beside_order(number, text):
        yield from parts
    elif len(text) < 80 and not _NAME.match(text) and (order := _order(text)):
        if _TITLE.fullmatch(text):
            yield Line(number, Kind.TITLE, text.strip(_TRIM))
        yield Line(number, Kind.SETTINGS, said={ORDER: order})
    elif name := _NAME.fullmatch(text):
        yield Line(number, Kind.TITLE, name[1].strip())
    elif title := _TITLE.fullmatch(text.rstrip(_TRIM)):
        yield from _titled(number, text, title)
    elif label := _LABEL.match(text):
        yield Line(number, Kind.TUBES, text[label.end() :].strip() or PAD, labelled=True)
    elif text.rstrip().endswith(":"):
        yield Line(number, Kind.TITLE, text.strip(" \t:"))
    else:
        yield Line(number, Kind.TUBES, text)


def _order(text: str) -> str | None:
    """The order that a line states. In "Level 2: Top Down", those words are only a name."""
    named = _TITLE.fullmatch(text) and re.search(r"\d.*(up|down)[ ,;]*$", text[:200], re.I)
    return None if named else order_named(text)


def _beside_order(number: int, text: str) -> list[Line]:
    """What stands beside the order, in a line such as "Tube 1 (top first): a b b"."""
    if not (aside := _ASIDE.search(text, 0, 80)) or not (order := order_named(aside[1])):
        return []
    rest = text[: aside.start()] + text[aside.end() :]
    if _ASIDE.search(rest, 0, 80) or not (_LABEL.match(rest) or _TITLE.match(rest)):
        return []
    parts = [Line(number, Kind.SETTINGS, said={ORDER: order}), *_classified(number, rest)]
    return sorted(parts, key=lambda line: line.kind is not Kind.TITLE)


def _titled(number: int, text: str, title: re.Match[str]) -> Iterator[Line]:
    """After "Level 3" may come the rest of its name, its tubes, or the other cells of a table's row."""
    rest = title[2].strip()
    words = rest.lstrip(":=").split()
    parted = len(re.findall(r"[,;\t|/]", text[title.end(1) :])) >= 2 or bool(re.search(r"[])}]\W*[\[({]", rest))
    spaced = len(words) >= 3 and len(set(map(len, words))) <= 2 and not any(word.istitle() for word in words)
    if rest.startswith((":", "=")) and (parted or spaced or rest.endswith("[")):
        yield Line(number, Kind.TITLE, title[1])
        yield Line(number, Kind.TUBES, text[title.end(1) :].lstrip(" :="))
    elif re.match(rf'(?i)[ _-]?({COUNTER}|name|title|#|\d+)?\.?[ "]*[,;\t|]', title[2]):
        yield Line(number, Kind.TUBES, text)
    else:
        name = (title[1] + title[2]).strip(" :=*#-_")
        yield Line(number, Kind.TITLE, name if "[" in name else name.removesuffix("]"))


def _settings(text: str) -> dict[str, Any] | None:
    """A line such as "capacity: 4" or "capacity=4 mode=run", if that is all there is on it."""
    said, at, text = {}, 0, text.rstrip(_TRIM)
    while len(text) < 200 and (pair := _PAIR.match(text, at)):
        key = SETTINGS.get(bare(pair[1]))
        if key is None or (value := setting(key, pair[2])) is None:
            return None
        if key == EMPTY and bare(pair[1]) == "empty" and not re.search("[:=]", pair[0]):
            return None  # a tube that is padded first
        said[key], at = value, pair.end()
    return said if said and at == len(text) else None
