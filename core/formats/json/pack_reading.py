"""From JSON to a pack. The whole file is checked before any of it is used."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ...colour.palette import DEFAULT_PALETTE, MAX_COLOUR, NUMBER, Palette, Swatch
from ...game.interface import AnyGame
from ...game.registry import DEFAULT_GAME, GAMES
from ...pack.model import Level, Pack, derive_id
from ...runtime.errors import FileError
from ...runtime.garbage_collection import collector_paused
from . import batches
from .curve_file import MAX_TIERS, decode_curve, decode_weights
from .json_text import decode_text, parse_json, read_bytes
from .reader import Reader, show
from .style_file import decode_asset, decode_style

FORMAT = "pourwright-pack"
VERSION = 1
MAX_LEVELS = 1_000_000
MAX_MOVES = 10_000_000


class Opened(NamedTuple):
    pack: Pack
    bare: bool  # the file held one level and no pack, so saving over it would change its shape
    notices: tuple[str, ...]  # what had to be changed on the way in


def read_pack(path: Path) -> Opened:
    data = read_bytes(path)
    if large := decode_in_batches(data, path):
        return large
    with collector_paused():
        text, notices = decode_text(data, path)
        opened = decode_pack(parse_json(text, path), path)
    return opened._replace(notices=notices + opened.notices)


def decode_in_batches(data: bytes, file: object) -> Opened | None:
    """A large pack in the layout that we write. None for anything else, a faulty one included."""
    try:
        with collector_paused():
            head, levels = batches.split(data)
            return decode_pack(head, file, levels) if head.get("format") == FORMAT and "game" in head else None
    except (batches.Unusual, FileError):
        return None


def decode_pack(value: Any, file: object, more: Iterable[Any] = ()) -> Opened:
    """`more` are levels beyond those in the value."""
    return read_pack_value(Reader(value, file), more)


def read_pack_value(reader: Reader, more: Iterable[Any] = ()) -> Opened:
    value = reader.value
    if isinstance(value, list):
        reader.fail('the file holds a bare list; a pack has its levels inside {"levels": [...]}')
    game = _game_of(reader)
    reader.ours = value.get("format") == FORMAT
    profile = _profile(game, reader)
    if "levels" not in value and _is_bare_level(game, value):
        levels, _ = _with_ids(game, [read_level(game, reader, profile)])
        return Opened(Pack(game.key, levels, profile=profile), bare=True, notices=())
    found = [read_level(game, item, profile) for item in reader.each("levels", "level", MAX_LEVELS)]
    found += (read_level(game, reader.inside(item, ""), profile) for item in islice(more, MAX_LEVELS + 1))
    if len(found) > MAX_LEVELS:
        reader.fail(f"it has more than the limit of {MAX_LEVELS:,} levels")
    levels, notices = _with_ids(game, found)
    pack = Pack(game.key, levels, reader.text("name", ""), _palette(reader), preview=decode_style(game, reader))
    curve = decode_curve(game, inner) if (inner := reader.child("curve")) else None
    pack = replace(pack, curve=curve, weights=decode_weights(game, reader), kept=reader.rest(), profile=profile)
    return Opened(pack, bare=False, notices=notices)


def decode_curve_file(value: Any, file: object, wanted: str | None) -> Pack:
    """An empty pack with the game, curve, weights and profile of a curve file, or of a pack that has a curve."""
    reader = Reader(value, file)
    game = GAMES[reader.choice("game", GAMES) if reader.has("game") else _game_of_curve(reader, wanted)]
    if wanted and game.key != wanted:
        reader.fail(f"this is a curve for {game.key}, not for {wanted}")
    if "levels" in value and "tiers" not in value and not reader.has("curve"):
        reader.fail('it has neither "tiers", as a curve file does, nor the "curve" of a generated pack')
    weights, profile = decode_weights(game, reader), _profile(game, reader)
    return Pack(game.key, curve=decode_curve(game, reader.child("curve") or reader), weights=weights, profile=profile)


def _game_of_curve(reader: Reader, wanted: str | None) -> str:
    """For a file that names none: the game that has all of its settings."""
    curve = reader.child("curve") or reader
    owners = [*curve.each("tiers", "tier", MAX_TIERS, required=False), reader.child("weights")]
    used = {key for owner in owners if owner and isinstance(owner.value, dict) for key in owner.value}
    known = {
        key: used & {knob.key for knob in (*game.scoring.tier_knobs, *game.scoring.weight_knobs)}
        for key, game in GAMES.items()
    }
    every = set[str]().union(*known.values())
    fitting, usual = [key for key in GAMES if known[key] == every], wanted or DEFAULT_GAME
    if usual in fitting or (wanted and len(fitting) != 1):
        return usual
    if len(fitting) != 1:
        foreign = ", ".join(map(show, sorted(every - known[usual])))
        reader.fail(f'it names no game, and {usual} has no {foreign}; add "game": {" or ".join(map(show, GAMES))}')
    return fitting[0]


def _profile(game: AnyGame, owner: Reader) -> str:
    return owner.text("ruleProfile", "").strip() if game.profiles else ""


def _game_of(reader: Reader) -> AnyGame:
    if (named := reader.text("format", FORMAT)) != FORMAT:
        reader.fail(f'"format" is {show(named)}, not "{FORMAT}"')
    version = reader.whole("version", VERSION)
    if version > VERSION:
        reader.fail(f"format version {version} needs a newer Pourwright; this one reads version {VERSION}")
    if version < 1:
        reader.fail(f'"version" is {version}, but versions start at 1')
    return GAMES[reader.choice("game", GAMES, _evident_game(reader.value))]


def _evident_game(value: dict[str, Any]) -> str:
    """For a file that names none: the default, unless its first level has keys of another game's alone."""
    levels = value.get("levels")
    level = levels[0] if isinstance(levels, list) and levels else value
    fitting = [key for key, game in GAMES.items() if isinstance(level, dict) and _is_bare_level(game, level)]
    return fitting[0] if len(fitting) == 1 else DEFAULT_GAME


def _is_bare_level(game: AnyGame, value: dict[str, Any]) -> bool:
    return any(key.lower() in game.codec.encode(game.editing.blank()) for key in value)


def read_level(game: AnyGame, reader: Reader, profile: str) -> Level:
    if (own := _profile(game, reader)) and own != profile:
        reader.fail(f'it has the "ruleProfile" {show(own)}, but all of a pack\'s levels go by the one beside "levels"')
    puzzle = game.codec.decode(reader)
    stored = reader.has("solution")
    listed = reader.each("solution", "move", MAX_MOVES, required=False)
    moves = game.codec.decode_plain_moves(reader.value["solution"]) if stored else ()
    steps = list(listed) if moves is None else []
    moves = tuple(map(game.codec.decode_move, steps)) if moves is None else moves
    kept_in_moves = tuple(step.rest() for step in steps)
    return Level(
        id=reader.text("id", ""),
        puzzle=puzzle,
        name=reader.text("name", ""),
        notes=reader.text("notes", ""),
        labels=reader.texts("labels"),
        pinned=reader.flag("pinned", False),
        solution=moves if stored else None,
        difficulty=_difficulty(reader.child("difficulty")),
        origin=_origin(reader.child("generator")),
        kept_in_moves=kept_in_moves if any(kept_in_moves) else (),
        kept=reader.rest(),
    )


def _difficulty(reader: Reader | None) -> dict[str, Any] | None:
    if reader is None:
        return None
    difficulty = reader.rest()
    reader.number("score", None)  # only to check it, and after `rest`, which would otherwise leave it out
    return difficulty


def _origin(reader: Reader | None) -> dict[str, Any] | None:
    return None if reader is None else reader.rest()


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
        board = repr(game.codec.encode(level.puzzle))
        copies[board] += 1
        fresh = derive_id(taken, board, copies[board])
        levels[row] = replace(level, id=fresh)
        taken.add(fresh)
    return tuple(levels), tuple(notices)


def _palette(pack: Reader) -> Palette:
    listed = pack.has("palette")
    swatches: dict[int, Swatch] = {}
    for position, reader in enumerate(pack.each("palette", "palette entry", MAX_COLOUR, required=False), 1):
        colour = reader.whole("id", position)
        if not 1 <= colour <= MAX_COLOUR:
            reader.fail(f'"id" must be from 1 to {MAX_COLOUR:,}, not {colour}')
        if colour in swatches:
            reader.fail(f"id {colour} is listed twice")
        name, symbol = reader.text("name", ""), reader.text("symbol", NUMBER)
        image, mesh = decode_asset(reader, "image"), decode_asset(reader, "mesh")
        swatches[colour] = Swatch(colour, name, reader.colour("color"), symbol, reader.rest(), image, mesh)
    return Palette(tuple(swatches.values())) if listed else DEFAULT_PALETTE
