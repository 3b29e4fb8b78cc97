"""From JSON to a pack. The whole file is checked before any of it is used."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import UNSET

from ...colour.palette import DEFAULT_PALETTE, Palette, Swatch
from ...game.interface import AnyGame
from ...game.registry import DEFAULT_GAME, GAMES
from ...pack.model import Level, Pack, Spare, derive_id
from ...pack.play_totals import as_copy
from ...pack.spares import with_spares
from ...pack.style import AddedKnob, OpenChoice, full_colour, knobs_of
from ...players.audience import USUAL_AUDIENCE
from ...runtime.garbage_collection import collector_paused
from . import versions
from .curve_file import decode_curve, decode_weights, renamed_head
from .json_text import FORMAT, LazyList, decode_text, parse_pack, read_bytes
from .models import BadValue, as_object, bare_key, check_nesting, convert, convert_part, fields_of, other_keys, show
from .pack_models import (
    MAX_LEVELS,
    SPARES,
    VERSION,
    DifficultyModel,
    HeaderModel,
    SwatchModel,
    models_of,
    profile_of,
)
from .player_models import decode_audience, decode_plays, decode_simulation


class Opened(NamedTuple):
    pack: Pack
    bare: bool  # the file held one level and no pack, so saving over it would change its shape
    notices: tuple[str, ...]  # what had to be changed on the way in


def read_pack(path: Path) -> Opened:
    with collector_paused():
        text, notices = decode_text(read_bytes(path), path)
        opened = decode_pack(parse_pack(text, path), path)
    return opened._replace(notices=notices + opened.notices)


def decode_pack(value: Any, file: object) -> Opened:
    try:
        return _decode(value)
    except BadValue as error:
        if not _opens_as_version_1(value):
            raise error.in_file(file) from None
        remedy = f'If the key is the studio\'s own, say so with "version": 1, or put "{versions.OWN}" before its name'
        raise versions.NewKeyRefused(file, f"{error.cause}. {remedy}", error.place) from None


def _opens_as_version_1(value: Any) -> bool:
    """For a file that names no version."""
    if type(value) is not dict or value.get("version") is not None:
        return False
    try:
        _decode(value | {"version": 1})
    except BadValue:
        return False
    return True


def _decode(value: Any) -> Opened:
    if isinstance(value, list):
        raise BadValue('the file holds a bare list; a pack has its levels inside {"levels": [...]}')
    header = _read_header(as_object(value))
    game = _game_of(value)
    convert_level = partial(_convert_level, game, header.version, value.get("format") == FORMAT)
    if "levels" not in value and _is_bare_level(game, value):
        return _decode_bare_level(game, convert_level(other_keys(value, HeaderModel)))
    head = renamed_head(game, value, versions.marked) if header.version == 1 else value
    return _decode_pack(game, head, convert_level)


def _decode_bare_level(game: AnyGame, level: Any) -> Opened:
    levels, _ = _with_ids(game, [_decode_level(game, level)])
    return Opened(Pack(game.key, levels, profile=profile_of(level)), bare=True, notices=())


def _decode_pack(game: AnyGame, value: dict[str, Any], convert_level: Callable[[Any], Any]) -> Opened:
    listed: Any = value.get("levels")
    head = convert(value | {"levels": []} if isinstance(listed, list | LazyList) else value, models_of(game.key).pack)
    if len(listed) > MAX_LEVELS:
        raise BadValue(f'"levels" has {len(listed):,} items, more than the limit of {MAX_LEVELS:,}')
    profile, found = profile_of(head), list[Level]()
    try:
        for item in listed:
            level = convert_level(item)
            if (own := profile_of(level)) and own != profile:
                rule = 'all of a pack\'s levels go by the one beside "levels"'
                raise BadValue(f'it has the "ruleProfile" {show(own)}, but {rule}')
            found.append(_decode_level(game, level))
    except BadValue as error:
        raise error.within(f"level {len(found) + 1}") from None
    levels, notices = _with_ids(game, found)
    palette = DEFAULT_PALETTE if head.palette is None else _decode_palette(head.palette)
    curve, weights = head.curve and decode_curve(game, head.curve, '"curve"'), decode_weights(game, head.weights)
    style = _decode_style(game, head.preview, value["preview"]) if head.preview else {}
    kept = versions.own_names(head.kept, versions.PACK_KEYS)
    audience = decode_audience(head.pourwright_audience) if head.pourwright_audience else USUAL_AUDIENCE
    pack = Pack(game.key, levels, head.name, palette, curve, weights, style, kept, profile, head.star_rule, audience)
    return Opened(pack.seated(), False, notices)


def _read_header(value: dict[str, Any]) -> HeaderModel:
    """Without its game, since a newer version may have more games."""
    header = convert_part(value | {"game": None} if "game" in value else value, HeaderModel)
    if header.format != FORMAT:
        raise BadValue(f'"format" is {show(header.format)}, not "{FORMAT}"')
    if header.version > VERSION:
        raise BadValue(f"format version {header.version} needs a newer Pourwright; this one reads up to {VERSION}")
    if header.version < 1:
        raise BadValue(f'"version" is {header.version}, but versions start at 1')
    return header


def _game_of(value: dict[str, Any]) -> AnyGame:
    """The game that the file names. Else the default, unless its first level has keys of another game's alone."""
    if named := convert_part(value, HeaderModel).game:
        return GAMES[named]
    levels = value.get("levels")
    level = next(iter(levels)) if isinstance(levels, list | LazyList) and levels else value
    fitting = [game for game in GAMES.values() if isinstance(level, dict) and _is_bare_level(game, level)]
    return fitting[0] if len(fitting) == 1 else GAMES[DEFAULT_GAME]


def _is_bare_level(game: AnyGame, value: dict[str, Any]) -> bool:
    fields, everyday = fields_of(game.codec.board_model), game.codec.added_keys  # any game's level may have "stars"
    return any(key.lower() in fields and bare_key(key) not in everyday for key in value)


def _convert_level(game: AnyGame, version: int, has_format: bool, value: Any) -> Any:
    model = models_of(game.key).level
    if version == 1:
        value = game.codec.renamed(as_object(value), versions.marked)
    try:
        return convert(value, model)
    except BadValue:
        if not has_format:
            raise
    value = game.codec.salvage(as_object(value))
    if isinstance(spares := value.get(SPARES), list):
        value = value | {SPARES: [game.codec.salvage(each) if type(each) is dict else each for each in spares]}
    return convert(value, model)


def _decode_level(game: AnyGame, model: Any) -> Level:
    plays = model.pourwright_plays and decode_plays(model.pourwright_plays)
    about = {"name": model.name, "notes": model.notes, "labels": model.labels, "pinned": model.pinned, "plays": plays}
    level, spares = _decode_board(game, model, model.id, **about), list[Spare]()
    try:
        for each in model.pourwright_spares:
            spares.append(Spare(each.kind, _decode_board(game, each, "")))
    except BadValue as error:
        raise error.within(f"spare {len(spares) + 1}") from None
    return with_spares(level, spares) if spares else level


def _decode_board(game: AnyGame, model: Any, level_id: str, **about: Any) -> Level:
    """The keys that a level and a spare both have."""
    if model.difficulty:
        try:
            convert_part(model.difficulty, DifficultyModel)
        except BadValue as error:
            raise error.within('"difficulty"') from None
    kept_in_moves = tuple([getattr(move, "kept", {}) for move in model.solution]) if model.solution else ()
    return Level(
        id=level_id,
        puzzle=game.codec.decode(model),
        solution=model.solution and tuple(map(game.codec.decode_move, model.solution)),
        difficulty=None if model.difficulty is None else dict(model.difficulty),
        origin=None if model.generator is None else dict(model.generator),
        kept=model.kept and versions.own_names(model.kept, game.codec.added_keys),
        kept_in_moves=kept_in_moves if any(kept_in_moves) else (),
        simulated=decode_simulation(model.pourwright_simulation) if model.pourwright_simulation else None,
        **about,
    )


def _with_ids(game: AnyGame, levels: list[Level]) -> tuple[tuple[Level, ...], tuple[str, ...]]:
    """A level with no id, or with an earlier level's, gets one: the same one every time the file opens."""
    taken = {level.id for level in levels}
    owners: dict[str, int] = {}
    copies: Counter[str] = Counter()
    notices = []
    for row, level in enumerate(levels):
        if level.id and owners.setdefault(level.id, row) == row:
            continue
        if level.id:
            notices.append(f"Level {row + 1} had the same id as level {owners[level.id] + 1} and got a new one.")
        board = id_source(game, level.puzzle)
        copies[board] += 1
        fresh = derive_id(taken, board, copies[board])
        levels[row] = as_copy(level, fresh, levels[owners[level.id]]) if level.id else replace(level, id=fresh)
        taken.add(fresh)
    return tuple(levels), tuple(notices)


def id_source(game: AnyGame, puzzle: Any) -> str:
    """What the id of a level that has none is derived from."""
    board = game.codec.encode(puzzle)
    return repr(versions.in_version_1(game.codec.renamed, board) or board)


def _decode_palette(entries: Iterable[SwatchModel]) -> Palette:
    swatches: dict[int, Swatch] = {}
    for position, entry in enumerate(entries, 1):
        place, number = f"palette entry {position}", entry.id or position
        if number in swatches:
            raise BadValue(f"id {number} is listed twice", place)
        image = entry.image and entry.image.asset(f'{place}, "image"')
        mesh = entry.mesh and entry.mesh.asset(f'{place}, "mesh"')
        swatches[number] = Swatch(number, entry.name, full_colour(entry.color), entry.symbol, entry.kept, image, mesh)
    return Palette(tuple(swatches.values()))


def _decode_style(game: AnyGame, model: Any, written: dict[str, Any]) -> dict[str, Any]:
    """The settings and the unknown keys, in the order written."""
    style = dict(written)
    for knob in knobs_of(game.style_groups):
        value = getattr(model, knob.key)
        if isinstance(knob, OpenChoice | AddedKnob):
            check_nesting({knob.key: written.get(knob.key)}, '"preview"')
        elif value is UNSET:
            style.pop(knob.key, None)
        elif knob.file:
            style[knob.key] = value.asset(f'"preview", "{knob.key}"')
        else:
            style[knob.key] = full_colour(value) if knob.is_colour else value
    return style
