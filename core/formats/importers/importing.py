"""Reading levels from whatever people have. The content decides what a file is, never its name."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ...colour.palette import DEFAULT_PALETTE
from ...game.interface import obstacle
from ...game.registry import DEFAULT_GAME, GAMES
from ...pack.merging import merged
from ...pack.model import Level, Pack
from ...runtime.errors import FileError, Refusal
from ...runtime.garbage_collection import collector_paused
from ...runtime.words import count
from ..binary.binary_pack import MAGIC, decode_binary
from ..json.json_text import MAX_BYTES, TOO_DEEP, decode_text, parse_json, read_bytes, refuse_conflicts
from ..json.models import fields_of
from ..json.pack_models import FORMAT, MAX_LEVELS
from ..json.pack_reading import decode_pack, parse_pack
from .level_folders import level_files
from .questions import OVERRIDE, Answers, ForeignFormats, ImportQuestions, Question

__all__ = ["OVERRIDE", "Answers", "Imported", "Question", "import_path", "import_paths", "import_text"]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_KEYED = re.compile(r"""[{,]\s*["'“][^"'”\n]{1,80}["'”]\s*:|\A\s*\{\s*(["'“]|\Z)""")  # only JSON has keys


class Imported(NamedTuple):
    pack: Pack
    own: bool  # the file is a pack in our own JSON, so saving over it loses nothing
    notices: tuple[str, ...] = ()  # sentences about what had to be changed on the way in
    questions: tuple[Question, ...] = ()
    bare: bool = False  # the file is one level in our own JSON


def import_path(path: Path, answers: Answers | None = None) -> Imported:
    """A file or a folder. Raises FileError."""
    if path.is_dir():
        return _folder(path, answers)
    data, questions = read_bytes(path), ImportQuestions(path, answers or {})
    if data.startswith(_WORKBOOKS):
        questions.fail("it is a workbook or an archive; save the sheet as CSV, or unpack the archive")
    if data.startswith(MAGIC[:4]) or data.startswith(MAGIC[1:6], 1) or (data and MAGIC.startswith(data)):
        with collector_paused():
            return _finished(decode_binary(data, path), questions, foreign=False)
    text, notices = decode_text(data, path)
    del data
    questions.note(*notices)
    return _import_text(text, questions)


def import_text(text: str, name: str, answers: Answers | None = None) -> Imported:
    """`name` stands for the text in messages. Raises FileError."""
    if len(text) > MAX_BYTES:
        raise FileError(name, f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    return _import_text(text, ImportQuestions(name, answers or {}))


def import_paths(paths: Sequence[Path], answers: Answers | None = None) -> Imported:
    """Files or folders as one pack, in the order given. A file of one unnamed level gives it its name."""
    packs, notices, questions = [], dict[str, list[str]](), dict[str, Question]()
    for path in paths:
        one = import_path(path, answers)
        if packs and one.pack.game != packs[0].game:
            theirs, ours = GAMES[one.pack.game].label, GAMES[packs[0].game].label
            raise FileError(path, f"it holds {theirs} levels, but {paths[0].name} holds {ours} levels")
        packs.append(_named(one.pack, path.stem))
        others = [q for q in one.questions if questions.setdefault(q.knob.key, q).assumed != q.assumed]
        for notice in (*one.notices, *(f"Assumed that {question.assumed}." for question in others)):
            notices.setdefault(notice, []).append(path.name)
    first = packs[0]
    numbered = any(pack.palette is DEFAULT_PALETTE for pack in packs)  # those ids need the usual colours
    start = replace(first, levels=(), curve=None, palette=DEFAULT_PALETTE if numbered else first.palette)
    try:
        pack, _, dropped = merged(start, 0, packs)
    except Refusal as refusal:
        raise FileError(paths[0].parent, str(refusal)) from None
    said = (f"{_some(names)}: {notice}" if len(paths) > 1 else notice for notice, names in notices.items())
    return Imported(pack, False, (*said, *dropped), tuple(questions.values()))


def _folder(folder: Path, answers: Answers | None) -> Imported:
    files, others = level_files(folder)
    if not files:
        raise FileError(folder, "the folder holds no level files")
    imported = import_paths(files, answers)
    passed = [f"Passed over {count(len(others), 'other file')}: {_some([path.name for path in others])}."]
    pack = replace(imported.pack, name=folder.resolve().name)
    return imported._replace(pack=pack, notices=(*(passed if others else ()), *imported.notices))


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")


def _named(pack: Pack, name: str) -> Pack:
    if len(pack.levels) != 1 or pack.levels[0].name:
        return pack
    return replace(pack, levels=(replace(pack.levels[0], name=name),))


def _foreign_formats() -> ForeignFormats[Any]:
    """Foreign files name no game of ours, so they are the default game's."""
    formats = GAMES[DEFAULT_GAME].foreign_formats
    assert formats is not None
    return formats


@collector_paused()
def _import_text(text: str, questions: ImportQuestions) -> Imported:
    """All text takes this route: parse it, decode it as ours or else translate it to ours, and apply the overrides."""
    value = _parse(text, questions)
    foreign = not isinstance(value, dict)
    if isinstance(value, str):
        opened = decode_pack(_foreign_formats().from_text(value, questions), questions.file)
    else:
        try:
            opened = decode_pack({"levels": value} if isinstance(value, list) and value else value, questions.file)
        except FileError as refusal:
            opened, foreign = decode_pack(_translated_json(value, refusal, questions), questions.file), True
    questions.note(*opened.notices)
    pack = _unrated(opened.pack) if foreign or "format" not in value else opened.pack
    imported = _finished(pack, questions, foreign=foreign)
    return imported if foreign else imported._replace(own=not opened.bare, bare=opened.bare)


def _parse(text: str, questions: ImportQuestions) -> dict[str, Any] | list[Any] | str:
    """The JSON object or list that the text holds, or else the text itself. Raises FileError for broken JSON."""
    text = text.lstrip("\ufeff")
    if fenced := re.match(r"\s*```\w*", text):  # as chats and wikis hand it over
        text = text[fenced.end() :].rstrip().removesuffix("```")
    try:
        value = parse_pack(text, questions.file)
    except FileError:
        refuse_conflicts(text, questions.file)
        value = _json_lines(text, questions)
        if value is None and (not text.strip() or _KEYED.search(text, 0, 2**16)):
            raise
    return value if isinstance(value, dict | list | str) else text


def _json_lines(text: str, questions: ImportQuestions) -> list[Any] | None:
    """Objects or lists of lists, one after another. Flat lists are left to be read as text."""
    if not re.match(r"\s*(\{\s*\"|\[\s*[\[{])", text):
        return None
    values, at, decoder, gap = [], 0, json.JSONDecoder(), re.compile(r"[\s,]*")
    while (at := found.end() if (found := gap.match(text, at)) else at) < len(text) and len(values) <= MAX_LEVELS:
        try:
            end = decoder.raw_decode(text, at)[1]
        except json.JSONDecodeError as error:
            if values and _KEYED.search(text, 0, 2**16):
                questions.fail(f"not valid JSON: {error.msg.lower()}", f"line {error.lineno}, column {error.colno}")
            return None
        except (ValueError, RecursionError):
            return None
        values.append(parse_json(text[at:end], questions.file))
        at = end
    return values if len(values) > 1 else None


def _translated_json(value: Any, refusal: FileError, questions: ImportQuestions) -> dict[str, Any]:
    """Another program's JSON as a pack's. What claims to be ours gets no second chance, and the refusal stands."""
    head = value if isinstance(value, dict) else {"levels": value}
    first = levels[0] if isinstance(levels := head.get("levels"), list) and levels else head
    for game in (game for game in GAMES.values() if game.foreign_formats is None):
        keys = fields_of(game.codec.board_model)
        if head.get("game") == game.key or (isinstance(first, dict) and 2 * len(keys.keys() & first) > len(keys)):
            raise refusal
    if head.get("format") == FORMAT:
        raise refusal
    try:
        found = _foreign_formats().from_json(value, questions)
    except RecursionError:
        questions.fail(TOO_DEEP)
    if found is None and isinstance(value, list):
        questions.fail("no level was found in this list; a level is a list of tubes, as in [[1, 2], [2, 1], []]")
    if found is None:
        raise refusal
    return found


def _unrated(pack: Pack) -> Pack:
    """Unity writes every field, so a level that was never analysed has no moves and a difficulty of zeros."""

    def cleared(level: Level) -> Level:
        if level.solution or any((level.difficulty or {}).values()):
            return level
        return level if level.difficulty is None else replace(level, solution=None, difficulty=None)

    return replace(pack, levels=tuple(map(cleared, pack.levels)))


def _finished(pack: Pack, questions: ImportQuestions, *, foreign: bool) -> Imported:
    """With the overrides that no importer has applied, and a notice if levels came out invalid."""
    game, notices = GAMES[pack.game], list(questions.notices)
    overriding = questions.overrides and not questions.overrides_applied
    if overriding:
        if (formats := game.foreign_formats) is None:
            questions.fail(f"it holds {game.label} levels, which the options for reading tubes don't fit")
        levels = (level.with_puzzle(formats.overridden(level.puzzle, questions.overrides)) for level in pack.levels)
        pack = replace(pack, levels=tuple(levels))
    if (foreign or overriding) and not pack.profile:  # invalid levels are the usual sign of a misread layout
        problems = (obstacle(game, level.puzzle, pack.palette) for level in pack.levels)
        if invalid := [f"level {n}, {problem.text}" for n, problem in enumerate(problems, 1) if problem]:
            notices.insert(0, f"As read, {count(len(invalid), 'level')} can't be played. In {invalid[0]}.")
    return Imported(pack, False, tuple(notices), tuple(questions.asked.values()))
