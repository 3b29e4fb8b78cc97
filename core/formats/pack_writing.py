"""From a pack to its file. A level has lines of its own, so that a diff shows only what changed."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import FileError
from ..game import AnyGame
from ..games import DEFAULT_GAME, GAMES
from ..pack import Level, Pack
from ..palette import DEFAULT_PALETTE, Swatch
from . import json_text
from .atomic import write_atomically
from .curve_file import encode_curve
from .pack_reading import FORMAT, VERSION
from .style_file import encode_values

_compact = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def write_pack(path: Path, pack: Pack) -> None:
    data = encode_pack(pack)
    if len(data) > json_text.MAX_BYTES:
        raise FileError(path, f"can't be saved: it would be past the {json_text.MAX_BYTES >> 20} MB that can be opened")
    write_atomically(path, data)


def encode_pack(pack: Pack) -> bytes:
    game = GAMES[pack.game]
    head = {"format": FORMAT, "version": VERSION, "game": pack.game, "name": pack.name, **pack.kept}
    lines = [_member(key, value) for key, value in head.items()] + _profile(pack)
    if pack.weights:
        lines.append(_member("weights", pack.weights))
    if pack.curve:
        lines.append('"curve": ' + _block("{}", _members(encode_curve(game, pack.curve), 2), 1))
    if pack.preview:
        settings = (_member(key, value) for key, value in encode_values(pack.preview).items())
        lines.append('"preview": ' + _block("{}", settings, 1))
    if game.coloured or pack.palette != DEFAULT_PALETTE:
        lines.append('"palette": ' + _block("[]", map(_swatch, pack.palette.swatches), 1))
    levels = (_block("{}", _level(game, level, 3), 2) for level in pack.levels)
    lines.append('"levels": ' + _block("[]", levels, 1))
    return _bytes(_block("{}", lines, 0))


def write_bare_level(path: Path, pack: Pack) -> None:
    """Write a pack of one level as that level alone, the way some files hold it."""
    (level,) = pack.levels
    head = [] if pack.game == DEFAULT_GAME else [_member("game", pack.game)]
    write_atomically(path, _bytes(_block("{}", head + _profile(pack) + _level(GAMES[pack.game], level, 1), 0)))


def _profile(pack: Pack) -> list[str]:
    return [_member("ruleProfile", pack.profile)] if pack.profile else []


def _bytes(text: str) -> bytes:
    # Half a surrogate pair has no UTF-8 form; this handler writes it as its JSON escape.
    return (text + "\n").encode("utf-8", "backslashreplace")


def _swatch(swatch: Swatch) -> str:
    known = {"id": swatch.id, "name": swatch.name, "color": swatch.colour, "symbol": swatch.symbol}
    assets = {key: asset for key, asset in (("image", swatch.image), ("mesh", swatch.mesh)) if asset}
    return _compact(known | dict(swatch.kept) | encode_values(assets))


def _level(game: AnyGame, level: Level, depth: int) -> list[str]:
    about = {"name": level.name, "notes": level.notes, "labels": level.labels, "pinned": level.pinned}
    lines = [_member("id", level.id), *(_member(key, value) for key, value in about.items() if value)]
    lines += _members(game.encode(level.puzzle), depth)
    if level.solution is not None:
        moves = [game.encode_move(move) for move in level.solution]
        for move, kept in zip(moves, level.kept_in_moves, strict=False):
            move.update(kept)
        lines.append(_member("solution", moves))
    if level.difficulty is not None:
        lines.append(_member("difficulty", level.difficulty))
    if level.origin is not None:
        lines.append(_member("generator", level.origin))
    return lines + [_member(key, value) for key, value in level.kept.items()]


def _members(values: dict[str, Any], depth: int) -> Iterator[str]:
    """A line for each key, and for each item of a list that is not just numbers."""
    for key, value in values.items():
        if isinstance(value, list) and not all(isinstance(item, int | float) for item in value):
            yield f"{_compact(key)}: {_block('[]', map(_compact, value), depth)}"
        else:
            yield _member(key, value)


def _member(key: str, value: Any) -> str:
    return f"{_compact(key)}: {_compact(value)}"


def _block(brackets: str, lines: Iterable[str], depth: int) -> str:
    outer = "\n" + "  " * depth
    body = f",{outer}  ".join(lines)
    return f"{brackets[0]}{outer}  {body}{outer}{brackets[1]}" if body else brackets
