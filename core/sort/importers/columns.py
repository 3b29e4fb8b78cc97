"""Keeping the columns of a table that say something about a level: its notes, its labels and anything else."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ...formats.importers.questions import ImportQuestions
from .cells import bare
from .headers import role_of
from .level_data import is_known
from .raw_level import Extras


def level_keys(rows: Sequence[Extras], questions: ImportQuestions) -> dict[str, Any]:
    """A level's other keys in our JSON, from its rows."""
    columns: dict[str, list[str]] = {}
    for row in rows:
        for heading, text in row:
            columns.setdefault(heading.strip(), []).append(text.strip())
    keys, notes, labels = dict[str, Any](), list[str](), list[str]()
    for heading, texts in columns.items():
        role, given = role_of(heading), _distinct(texts)
        per_level = given == texts[:1] and (all(texts) or not any(texts[1:]))  # a merged cell fills its first row
        if not given:
            continue
        if role == "notes":
            notes += given
        elif role == "labels" or (per_level and bare(heading) in ("label", "tag")):
            labels += (label.strip() for text in given for label in re.split("[,;|]", text))
        elif per_level and heading:
            key = _key_for(heading)
            keys[key] = int(given[0]) if re.fullmatch("0|-?[1-9][0-9]{0,14}", given[0]) else given[0]
            questions.note(f'The column "{heading[:40]}" is kept as each level\'s key "{key[:48]}", and has no effect.')
        elif role != "index":
            questions.note(f'The column "{heading[:40]}" was left out, since it has no one value for each level.')
    if notes:
        keys["notes"] = "\n".join(_distinct(notes))
    if any(labels):
        keys["labels"] = _distinct(labels)
    return keys


def _key_for(heading: str) -> str:
    """A heading that means something else to us is kept under another name."""
    ours = is_known(heading, "levels") or is_known(heading, "pack")
    return "imported" + "".join(filter(str.isalnum, heading.title())) if ours else heading


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
