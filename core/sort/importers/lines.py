"""The parts of a text's lines: titles, settings, labels and comments, and what is left for tubes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ...formats.containers.separators import BRACKETS
from ...formats.containers.splicing import line_at
from ...formats.json.models import bare_key
from ...runtime.errors import FileError
from .game_format import GameFormat
from .raw_level import COUNTER, LEVEL, SETTINGS, TUBE, order_named, setting

MAX_CHARACTERS = 16 * 2**20
MAX_LINES = 500_000

_CELL_ERROR = r"n/a|(?:div/0|ref|value|num|null|spill|calc|error)!|name\?"  # as a spreadsheet writes them after "#"
COMMENT = re.compile(
    rf"^\s*(?://|#(?![0-9a-f]{{3}}(?:[0-9a-f]{{3}}(?:[0-9a-f]{{2}})?)?\b|\d|[,;\t]|{_CELL_ERROR}))|\s(?://\s|# )", re.I
)
_MARKED = re.compile(  # spares most lines the tests below
    rf"[:=#+~`)|─-╿]|//|top|bottom|{LEVEL}|{TUBE}|^\s*(\d+\.\s|[\[({{]\s*[\[({{])|^\W*(cap|hei|max|bal|mod|tra|emp|num|ext|boo|ord)",
    re.I,
)
_NUMBERS = re.compile(r"(?!\s*\d+\s?:[^:]*$)[\d,;:\t -]*")
_DIVIDER = re.compile(r"(?=.*?(?:[=+~\u2500-\u257f]|\|\s?:?---))[\s=+~|:\u2500-\u257f-]*+|sep=.\W*|```\w*")
_TITLE = re.compile(rf"[\W_]{{0,12}}((?:{LEVEL})(?![a-z])(?:\s?#?\d+)?)(.*)", re.I)
_NAME = re.compile(r"\s*(?:name|title)\s?[:=]\s*(.+)", re.I)
_LABEL = re.compile(
    rf"\s*(?:(?:{TUBE}|t)[\s_]?#?\d{{1,4}}\s*[:=)]|(?:(?:{TUBE}) )?[a-z]:|#?\d{{1,4}}(?:\s?:|\)|\.(?=\s|$))) *(?!.*:)",
    re.I,
)
_ASSIGNED = re.compile(r"\s*([\w ]{1,40})([:=])\s*(?=[\[({])")
_PAIR = re.compile(r"""[\s,;"]*([a-z][a-z _-]{0,22}?)[\s"]*[:=,;\t ][\s"]*([\w.-]+(?: first)?)(?![\w.-])""", re.I)
_BULLET = re.compile(r"\s*[-*•] (?!\s*[-*](\s|$))")
_DASHED_LABEL = re.compile(rf"\s*(?:{TUBE}) ?#?\d{{1,4}}( [-–—](?: |$))?", re.I)
_ASIDE = re.compile(r" ?\(([^()]{1,40})\)(?= ?:)")
_QUOTED = r'(?<![^,;\t\r\n])"(?:[^"]{0,2000}+"")*+[^"]{0,2000}+"(?![^,;\t\r\n])'  # a cell, which may hold line breaks
_TRIM = " \t,;\"'"


class Line(NamedTuple):
    body: slice | None = None  # where its tubes stand
    starts: bool = False  # a level begins here
    name: str = ""
    label: str = ""  # such as "Tube 3:"
    said: dict[str, Any] | None = None  # its settings


PLAIN = Line(slice(0, None))


def check_text(text: str, file: object) -> None:
    if len(text) > MAX_CHARACTERS or max(text.count("\n"), text.count("\r")) > MAX_LINES:
        limits = f"{MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines"
        raise FileError(file, f"it is not JSON, and is past the limit of {limits} for a text")
    if control := re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        cause = "it has control characters, so it is neither plain text nor a binary pack of ours"
        raise FileError(file, cause, f"line {line_at(text, control.start())}")


@lru_cache(maxsize=8)
def split_lines(text: str, line_end: str, separator: str) -> list[tuple[int, str, Line]]:
    """Where each starts, its text and its parts."""
    ends = rf"\r{{0,3}}\n|\r|\x1a?\Z|{re.escape(line_end)} *(?:\r?\n)?" if line_end else r"\r{0,3}\n|\r|\x1a?\Z"
    if separator == BRACKETS:
        ends += r"|(?<=[\])}][\])}]), ?(?=[\[({])"
    plain = rf"[^\r\n\x1a{re.escape(line_end)}]*+"  # the same as the other, and much quicker
    inside = rf"(?:{_QUOTED}|[^\r\n])*?" if '"' in text or len(line_end) > 1 or separator == BRACKETS else plain
    found = ((each.start(), each[1]) for each in re.finditer(f"(?!\\Z)({inside})(?:{ends})", text))
    lines = [(start, each, classified(each)) for start, each in found]
    listed = [each for _, each, line in lines if line.body and each.strip()]
    if all(map(_BULLET.match, listed)):
        return [(start, each, _after(_BULLET, each, line)) for start, each, line in lines]
    dashes = [label[1] for each in listed[:1000] if (label := _DASHED_LABEL.match(each))]
    if dashes and all(dashes):  # or else a dash is padding
        return [(start, each, _after(_DASHED_LABEL, each, line)) for start, each, line in lines]
    return lines


def _after(prefix: re.Pattern[str], text: str, line: Line) -> Line:
    if not line.body or not (found := prefix.match(text)):
        return line
    return line._replace(body=slice(found.end(), line.body.stop), label=found[0] if prefix is _DASHED_LABEL else "")


@lru_cache(maxsize=2**15)
def classified(text: str) -> Line:
    if _NUMBERS.fullmatch(text) or not _MARKED.search(text):
        return PLAIN
    if name := _NAME.fullmatch(text):
        return Line(starts=True, name=name[1].strip())
    said = None
    if comment := COMMENT.search(text):
        text, remark = text[: comment.start()], text[comment.end() :].strip("# \t,;")
        said = _settings(remark) or _order(remark)
        if not text.strip():
            titled = bool(_TITLE.fullmatch(remark))
            return Line(starts=titled, name=remark if titled else "", said=said)
    if (aside := _ASIDE.search(text, 0, 80)) and (order := _order(aside[1])):  # as in "Tube 1 (top first): a b b"
        said, text = order, text[: aside.start()] + " " * len(aside[0]) + text[aside.end() :]
    return _uncommented(text, said)


def _uncommented(text: str, said: dict[str, Any] | None) -> Line:
    end = len(text.rstrip(" "))
    if len(text) < 1000 and _DIVIDER.fullmatch(text):
        return Line(starts=text.startswith("==="))
    if settings := _settings(text):
        return Line(said=settings)
    title = _TITLE.fullmatch(text.rstrip(_TRIM))
    if len(text) < 80 and (order := _order(text)):
        if len(re.findall(r"[,;\t]\s*\w", text)) > 1:  # a header, with the order in one of its headings
            return Line(slice(0, end), said=order)
        return Line(starts=bool(title), name=text.strip(_TRIM) if title else "", said=order)
    if title and not re.match(rf'(?i)[ _-]?({COUNTER}|name|title|#|\d+)?\.?[ "]*[,;\t|]', title[2]):
        return _titled(text, title)._replace(said=said)
    if label := _LABEL.match(text):
        return Line(slice(label.end(), end), label=label[0], said=said)
    if assigned := _ASSIGNED.match(text):
        return Line(slice(assigned.end(), end), True, assigned[1].strip() if assigned[2] == ":" else "", said=said)
    if text.rstrip().endswith(":") and text.count(":") == 1 and not re.fullmatch(r"[\d,\s:]*", text):
        return Line(starts=True, name=text.strip(" \t:"), said=said)
    if len(fenced := text.strip()) > 1 and fenced[0] == fenced[-1] == "|":  # a table in Markdown
        return Line(slice(text.index("|") + 1, text.rindex("|")), said=said)
    return Line(slice(0, end), bool(re.match(r"\s*[\[({]\s*[\[({]", text)), said=said)


def _order(text: str) -> dict[str, Any] | None:
    """The order that a line states. In "Level 2: Top Down", those words are only a name."""
    named = _TITLE.fullmatch(text) and re.search(r"\d.*(up|down)[ ,;]*$", text[:200], re.I)
    return {"order": order} if not named and (order := order_named(text)) else None


def _titled(text: str, title: re.Match[str]) -> Line:
    """After "Level 3" may come the rest of its name, or its tubes."""
    rest = text[title.end(1) :].lstrip()
    words = rest.lstrip(":=").split()
    parted = len(re.findall(r"[,;\t|/]", rest)) >= 2 or re.search(r"[])}]\W*[\[({]|\[\s*$|\w[;|]\w", rest)
    spaced = len(words) >= 3 and len(set(map(len, words))) <= 2 and not any(word.istitle() for word in words)
    if rest.startswith((":", "=")) and (parted or spaced):
        return Line(slice(len(text) - len(rest.lstrip(" :=")), len(text.rstrip(" "))), True, title[1])
    name = " ".join((title[1] + title[2]).strip(" :=*#-_").split())
    return Line(starts=True, name=name if "[" in name else name.removesuffix("]"))


def setting_pairs(text: str) -> Iterator[tuple[str | None, re.Match[str]]]:
    """Each "name: value" from the start of the text, with the key of the setting that it names."""
    at = 0
    while pair := _PAIR.match(text, at):
        yield SETTINGS.get(bare_key(pair[1])), pair
        at = pair.end()


def _settings(text: str) -> dict[str, Any] | None:
    """A line such as "capacity: 4" or "capacity=4 mode=run", if that is all there is on it."""
    said, end, text = {}, 0, text.rstrip(_TRIM)
    for key, pair in setting_pairs(text) if len(text) < 200 else ():
        if key is None or (value := setting(key, pair[2])) is None:
            return None
        if bare_key(pair[1]) == "empty" and not re.search("[:=]", pair[0]):
            return None  # a tube that is padded first
        said[key], end = value, pair.end()
    return said if said and end == len(text) else None


def lines_in(text: str, form: GameFormat) -> list[tuple[int, str, Line]]:
    split = split_lines if len(text) < 2**16 else split_lines.__wrapped__  # only samples are read again and again
    return split(text, form.line_end, BRACKETS if form.separator == BRACKETS else "")
