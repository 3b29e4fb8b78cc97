"""From a pack to its file. A level has lines of its own, so that a diff shows only what changed."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..game import AnyGame
from ..games import GAMES
from ..pack import Level, Pack
from ..palette import Swatch
from .atomic import write_atomically
from .pack_reading import FORMAT, VERSION

_compact = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def write_pack(path: Path, pack: Pack) -> None:
    write_atomically(path, encode_pack(pack))


def encode_pack(pack: Pack) -> bytes:
    game = GAMES[pack.game]
    head = {"format": FORMAT, "version": VERSION, "game": pack.game, "name": pack.name, **pack.kept}
    lines = [_member(key, value) for key, value in head.items()]
    lines.append('"palette": ' + _block("[]", map(_swatch, pack.palette.swatches), 1))
    lines.append('"levels": ' + _block("[]", (_level(game, level) for level in pack.levels), 1))
    # Half a surrogate pair has no UTF-8 form; this handler writes it as its JSON escape.
    return (_block("{}", lines, 0) + "\n").encode("utf-8", "backslashreplace")


def _swatch(swatch: Swatch) -> str:
    known = {"id": swatch.id, "name": swatch.name, "color": swatch.colour, "symbol": swatch.symbol}
    return _compact(known | dict(swatch.kept))


def _level(game: AnyGame, level: Level) -> str:
    about = {"name": level.name, "notes": level.notes, "labels": level.labels, "pinned": level.pinned}
    lines = [_member("id", level.id), *(_member(key, value) for key, value in about.items() if value)]
    for key, value in game.encode(level.puzzle).items():
        if isinstance(value, list) and not all(isinstance(item, int) for item in value):
            lines.append(f"{_compact(key)}: {_block('[]', map(_compact, value), 3)}")
        else:
            lines.append(_member(key, value))
    if level.solution is not None:
        moves = [game.encode_move(move) for move in level.solution]
        for move, kept in zip(moves, level.kept_in_moves, strict=False):
            move.update(kept)
        lines.append(_member("solution", moves))
    if level.difficulty is not None:
        lines.append(_member("difficulty", level.difficulty))
    lines += (_member(key, value) for key, value in level.kept.items())
    return _block("{}", lines, 2)


def _member(key: str, value: Any) -> str:
    return f"{_compact(key)}: {_compact(value)}"


def _block(brackets: str, lines: Iterable[str], depth: int) -> str:
    outer = "\n" + "  " * depth
    body = f",{outer}  ".join(lines)
    return f"{brackets[0]}{outer}  {body}{outer}{brackets[1]}" if body else brackets
