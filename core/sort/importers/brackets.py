"""Texts whose tubes stand in brackets, as in [1 2 2] [2 1 1] []."""

import re
from collections.abc import Iterator

from ...formats.importers.questions import ImportQuestions
from ...formats.json.json_text import MAX_DEPTH, TOO_DEEP
from .cells import PAD
from .lines import MAX_LINE, Kind, Line

GROUP = "\x1f"  # stands between tubes once their brackets are gone

_OPENS = re.compile(r"\s*(?:[\w ]{1,40}[:=]\s*)?[\[({]")


def without_brackets(lines: list[Line], questions: ImportQuestions) -> list[Line]:
    """Where brackets separate the tubes, they are replaced by GROUP."""
    opening = [bool(_OPENS.match(line.text)) for line in lines if line.kind is Kind.TUBES]
    bracketed = opening and (opening[0] or 2 * sum(opening) >= len(opening))
    return list(_unbracketed(lines, questions)) if bracketed else lines


def _unbracketed(lines: list[Line], questions: ImportQuestions) -> Iterator[Line]:
    """The innermost brackets hold tubes, and any around those hold a level."""
    opened: list[tuple[str, int]] = []
    groups: list[str] = []
    inside: str | None = None  # the text since a bracket opened, while no other has come
    for line in lines:
        if line.kind is not Kind.TUBES or not (opened or _OPENS.match(line.text)):
            if not opened or line.kind is Kind.SETTINGS:
                yield line
            continue
        place = f"line {line.number}"
        for piece in re.split(r"([\[\](){}])", line.text + " "):
            if piece in ("[", "(", "{"):
                if inside and inside.strip(" \t,;|"):
                    questions.fail("a list holds both colours and other lists", place)
                opened.append(("])}"["[({".index(piece)], line.number))
                if len(opened) > MAX_DEPTH:
                    questions.fail(TOO_DEEP, place)
                inside = ""
            elif piece in ("]", ")", "}"):
                if not opened or opened.pop()[0] != piece:
                    questions.fail(f"{piece} closes no bracket of its kind", place)
                if inside is not None:
                    groups.append(inside.strip(" \t,") or PAD)
                elif groups:
                    yield line._replace(text=GROUP.join(groups))
                    yield Line(line.number, Kind.TITLE)
                    groups = []
                inside = None
            elif inside is not None:
                inside += piece
            elif not opened and not groups and piece.rstrip().endswith((":", "=")):
                yield Line(line.number, Kind.TITLE, piece.strip(" \t:") if ":" in piece else "")
            elif piece.strip(" \t,;|/"):
                questions.fail(f'"{piece.strip()[:30]}" stands outside the brackets of any tube', place)
        if len(inside or "") > MAX_LINE:
            questions.fail(f"a tube is longer than the limit of {MAX_LINE:,} characters", place)
        if groups and not opened:
            yield line._replace(text=GROUP.join(groups))
            groups = []
    if opened:
        questions.fail("a bracket is never closed: the text is cut short", f"line {opened[-1][1]}")
