"""Reading levels from whatever people have. The content decides what a file is, never its name."""

import hashlib
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import msgspec

from ...colour.palette import DEFAULT_PALETTE
from ...game.editing import Knob
from ...game.interface import obstacle
from ...game.registry import DEFAULT_GAME, GAMES
from ...pack.merging import merged
from ...pack.model import Level, Pack
from ...runtime.cancelling import cancellable
from ...runtime.errors import FileError, Refusal
from ...runtime.garbage_collection import collector_paused
from ...runtime.words import count, some_names
from ..binary.binary_pack import MAGIC, decode_binary
from ..containers.level_file import JSON, LevelFile
from ..game_source import GameSource, with_source, without_source
from ..json.json_text import FORMAT, MAX_BYTES, TOO_DEEP, read_bytes
from ..json.models import fields_of
from ..json.pack_reading import Opened, decode_pack
from ..json.versions import NewKeyRefused
from ..plugin_formats import PLUGIN, PluginWriter, plugin_format_for
from ..saved_formats import MARK, SavedFormat, format_beside, load_format
from .level_folders import read_folder
from .questions import OVERRIDE, SAVED_FORMAT, Answers, Doubt, Excerpt, ForeignLevels, Question

__all__ = ["OVERRIDE", "Answers", "Imported", "Question", "import_path", "import_paths", "import_text"]

_LOOKED_AT = 20  # of many files, the largest, in case one holds play data


class Imported(NamedTuple):
    pack: Pack
    own: bool = False  # the file is a pack in our own JSON, so saving over it loses nothing
    notices: tuple[str, ...] = ()  # sentences about what had to be changed on the way in
    questions: tuple[Question, ...] = ()
    bare: bool = False  # the file is one level in our own JSON
    doubts: tuple[Doubt, ...] = ()
    knobs: Callable[[], list[Knob]] = list
    excerpt: Callable[[int], Excerpt] | None = None

    def certain(self) -> "Imported":
        """For a caller that can't show the boards to anyone. Raises FileError if they may be misread."""
        if self.doubts:
            file, place, cause, remedy = self.doubts[0]
            more = f", and {count(len(self.doubts) - 1, 'more place')} in doubt" if len(self.doubts) > 2 else ""
            raise FileError(file, f"{cause}{more}. {remedy}", place)
        return self


def import_path(path: Path, answers: Answers | None = None) -> Imported:
    """A file or a folder. Another program's files are kept in the pack, for writing back. Raises FileError."""
    if not path.is_dir():
        return _import([_level_file(path)], answers or {}, path)
    files, metas, others = read_folder(path)
    imported = _import(files, answers or {}, path, metas)
    passed = [f"Passed over {count(len(others), 'other file')}: {some_names(others)}."] if others else []
    pack = replace(imported.pack, name=path.resolve().name)
    return imported._replace(pack=pack, own=False, bare=False, notices=(*passed, *imported.notices))


def import_paths(paths: Sequence[Path], answers: Answers | None = None) -> Imported:
    """Files or folders as one pack, in the order given."""
    files = []
    for path in paths:
        files += read_folder(path)[0] if path.is_dir() else [_level_file(path)]
    imported = _import(files, answers or {}, paths[0], {})
    return imported._replace(own=False, bare=False)


def import_text(text: str, name: str, answers: Answers | None = None) -> Imported:
    """Pasted or dropped text. `name` stands for it in messages. Raises FileError."""
    if len(text) > MAX_BYTES:
        raise FileError(name, f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    return _import([LevelFile(name, text)], answers or {}, None)


def _level_file(path: Path) -> LevelFile:
    try:
        return LevelFile(path.name, read_bytes(path), path)
    except FileError:  # an export of events is often past the limit
        _refuse_events(path)
        raise


def _refuse_events(shown: object, data: bytes | None = None) -> None:
    """Read as levels, their players' ids would be kept in the pack."""
    from ..play_data.looking import holds_events  # slow to load

    if holds_events(Path(str(shown)), data):
        remedy = "give it to `pourwright fit`, or to Players › Import play data"
        raise FileError(shown, f"it holds play data, and no levels; {remedy}")


@collector_paused()
def _import(
    files: Sequence[LevelFile], answers: Answers, path: Path | None, metas: Mapping[str, bytes] | None = None
) -> Imported:
    """`metas` is given for a folder, in which unnamed levels are named after their files."""
    described = bool(answers.get(SAVED_FORMAT) or (path and format_beside(path)))
    alone = metas is None and not described
    ours = {file: found for file in cancellable(files) if (found := _ours_if_no_events(file, answers, alone=alone))}
    foreign = [file for file in files if file not in ours]
    for file in () if described else sorted(foreign, key=lambda file: -len(file.data))[:_LOOKED_AT]:
        _refuse_events(file.shown, file.data)
    if not foreign and metas is None:
        return ours[files[0]]
    imported, ends = Imported(Pack(DEFAULT_GAME)), dict[LevelFile, tuple[int, int]]()
    if foreign:
        imported, counts, formats = _foreign(foreign, answers, path, named=metas is not None)
        if path and not ours:
            source = GameSource(
                path.resolve().name, metas is not None, files, formats, counts=counts, metas=metas or {}
            )
            return imported._replace(pack=with_source(imported.pack, source))
        ends = {file: (end - size, end) for file, size, end in zip(foreign, counts, accumulate(counts), strict=True)}
    if not ours:
        return imported
    packs = [
        _named(ours[file].pack, file)
        if file in ours
        else replace(imported.pack, levels=imported.pack.levels[slice(*ends[file])])
        for file in files
    ]
    pack, dropped = _merged(files, packs)
    notices = (f"{file.name}: {notice}" for file, each in ours.items() for notice in each.notices)
    return imported._replace(pack=pack, notices=(*imported.notices, *notices, *dropped), knobs=list, excerpt=None)


def _merged(files: Sequence[LevelFile], packs: Sequence[Pack]) -> tuple[Pack, tuple[str, ...]]:
    first = packs[0]
    for file, pack in zip(files, packs, strict=True):
        if pack.game != first.game:
            theirs, ours = GAMES[pack.game].label, GAMES[first.game].label
            raise FileError(file.shown, f"it holds {theirs} levels, but {files[0].name} holds {ours} levels")
    numbered = any(pack.palette is DEFAULT_PALETTE for pack in packs)  # those ids need the usual colours
    start = replace(first, levels=(), curve=None, palette=DEFAULT_PALETTE if numbered else first.palette)
    try:
        pack, _, dropped = merged(without_source(start), 0, packs)
    except Refusal as refusal:
        raise FileError(files[0].shown, str(refusal)) from None
    return pack, dropped


def _named(pack: Pack, file: LevelFile) -> Pack:
    if len(pack.levels) != 1 or pack.levels[0].name:
        return pack
    return replace(pack, levels=(replace(pack.levels[0], name=PurePath(file.name).stem),))


def _ours_if_no_events(file: LevelFile, answers: Answers, *, alone: bool) -> Imported | None:
    try:
        return _ours(file, answers, alone=alone)
    except FileError:  # as for a gzipped file
        _refuse_events(file.shown, file.data)
        raise


def _ours(file: LevelFile, answers: Answers, *, alone: bool) -> Imported | None:
    """None for another program's file. What claims to be ours gets no second chance.

    Nor does one that is ours but for a key of version 2, if it comes `alone`: with no format, and not in a folder.
    """
    data = file.data
    if data.startswith(MAGIC[:4]) or data.startswith(MAGIC[1:6], 1) or (data and MAGIC.startswith(data)):
        return _overridden(Opened(decode_binary(data, file.shown), False, ()), file, answers)
    try:
        if file.container != JSON:
            return None
    except FileError:
        if FORMAT.encode() not in data and (
            (answers.get(SAVED_FORMAT) or SavedFormat("", {})).is_plugin or plugin_format_for(file)
        ):
            return None
        raise
    listed = isinstance(file.value, list)
    head: dict[str, Any] = {"levels": file.value} if listed else file.value
    if head.get("format") == MARK:
        raise FileError(
            file.shown, "it is a game format, and holds no levels; give it with --format, or in the import dialog"
        )
    if not ("levels" in head or _is_one_board(head) or _claims_to_be_ours(head)):
        return None
    try:
        opened = decode_pack(head, file.shown)
    except FileError as error:
        if _claims_to_be_ours(head) or (alone and not listed and isinstance(error, NewKeyRefused)):
            raise
        return None
    if listed and opened.pack.game == DEFAULT_GAME:
        return None
    opened = opened._replace(pack=opened.pack if "format" in head else _unrated(opened.pack))
    imported = _overridden(opened._replace(notices=file.notices + opened.notices), file, answers)
    return imported if listed else imported._replace(own=not opened.bare, bare=opened.bare)


def _is_one_board(head: dict[str, Any]) -> bool:
    """This may load every game, which a pack need not wait for."""
    boards = (fields_of(game.codec.board_model) for game in GAMES.values())
    return any(all(key in head for key, field in keys.items() if field.required) for keys in boards)


def _claims_to_be_ours(head: dict[str, Any]) -> bool:
    first = levels[0] if isinstance(levels := head.get("levels"), list) and levels else head
    for game in (game for game in GAMES.values() if game.foreign_formats is None):
        keys = fields_of(game.codec.board_model)
        if head.get("game") == game.key or (isinstance(first, dict) and 2 * len(keys.keys() & first) > len(keys)):
            return True
    keys = fields_of(GAMES[DEFAULT_GAME].codec.board_model)
    no_board = (
        isinstance(first, dict) and first.keys() <= keys.keys() and not any(type(v) is list for v in first.values())
    )
    return head.get("format") == FORMAT or levels == [] or no_board


def _overridden(opened: Opened, file: LevelFile, answers: Answers) -> Imported:
    pack, game = opened.pack, GAMES[opened.pack.game]
    overrides = {key: answers[key] for key in answers if key not in (OVERRIDE, SAVED_FORMAT) and answers.get(OVERRIDE)}
    if not overrides:
        return Imported(pack, notices=opened.notices)
    if (formats := game.foreign_formats) is None:
        raise FileError(file.shown, f"it holds {game.label} levels, which the options for reading tubes don't fit")

    def overridden(board: Level) -> Level:
        return board.with_puzzle(formats.overridden(board.puzzle, overrides))

    pack = replace(pack, levels=tuple(level.with_each_board(overridden) for level in pack.levels))
    return Imported(pack, notices=(*_unplayable(pack), *opened.notices))


def _foreign(
    files: Sequence[LevelFile], answers: Answers, path: Path | None, *, named: bool
) -> tuple[Imported, Sequence[int], list[dict[str, Any]]]:
    """Also each file's number of levels, and its format. Foreign files name no game, so they are the default's."""
    formats, notices = GAMES[DEFAULT_GAME].foreign_formats, list[str]()
    assert formats is not None
    saved: SavedFormat | None = answers.get(SAVED_FORMAT)
    if SAVED_FORMAT not in answers and path and (beside := format_beside(path)):
        saved, notices = load_format(beside), [f"Read in the format {beside.name}."]
    description = saved.description if saved else plugin_format_for(files[0])
    try:
        if description and description.get("container") == PLUGIN:
            lists = [PluginWriter(file, description).levels for file in cancellable(files)]
            pack = {"levels": [level for levels in lists for level in levels]}
            found = ForeignLevels(pack, list(map(len, lists)), [description], [0] * len(files))
        else:
            given = {key: answer for key, answer in answers.items() if key != SAVED_FORMAT}
            found = formats.read(files, given, description, saved.name if saved else "")
        levels = found.pack["levels"]
        for file, size, end in zip(files, found.counts, accumulate(found.counts), strict=True):
            for number, level in enumerate(levels[end - size : end] if named else (), 1):
                if not level.get("name") and (size == 1 or "name" not in level):
                    level["name"] = PurePath(file.name).stem + (f" ({number})" if size > 1 else "")
        if path is None:
            levels[:] = [formats.pasted | level for level in levels]
        _give_ids(levels)
        opened = decode_pack(found.pack, files[0].shown if len(files) == 1 else path)
    except RecursionError:
        raise FileError(files[0].shown, TOO_DEEP) from None
    pack = _unrated(opened.pack)
    notices += (*dict.fromkeys(notice for file in files for notice in file.notices), *found.notices, *opened.notices)
    said = (*_unplayable(pack, found.suspects), *notices)
    imported = Imported(
        pack, False, said, found.questions, doubts=found.doubts, knobs=found.knobs, excerpt=found.excerpt
    )
    return imported, found.counts, [found.formats[index] for index in found.format_of]


def _give_ids(levels: list[dict[str, Any]]) -> None:
    """The same board gets the same id in every import, so that two of them can be compared."""
    copies = dict[str, int]()
    for level in (level for level in levels if not level.get("id")):
        digest = hashlib.blake2b(msgspec.json.encode(level.get("locations")), digest_size=6).hexdigest()
        earlier = copies[digest] = copies.get(digest, -1) + 1
        level["id"] = f"{digest}-{earlier}" if earlier else digest


def _unrated(pack: Pack) -> Pack:
    """Unity writes every field, so a level that was never analysed has no moves and a difficulty of zeros."""

    def cleared(level: Level) -> Level:
        if level.difficulty is None or level.solution or any((level.difficulty or {}).values()):
            return level
        return replace(level, solution=None, difficulty=None)

    return replace(pack, levels=tuple(map(cleared, pack.levels)))


def _unplayable(pack: Pack, suspects: Container[int] | None = None) -> list[str]:
    """A notice, if levels came out invalid: the usual sign of a misread layout."""
    game = GAMES[pack.game]
    rows = (row for row in range(0 if pack.profile else len(pack.levels)) if suspects is None or row in suspects)
    problems = ((row, obstacle(game, pack.levels[row].puzzle, pack.palette)) for row in cancellable(rows))
    invalid = [f"level {row + 1}, {problem.text}" for row, problem in problems if problem]
    return [f"As read, {count(len(invalid), 'level')} can't be played. In {invalid[0]}."] if invalid else []
