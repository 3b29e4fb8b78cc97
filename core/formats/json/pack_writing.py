"""From a pack to its file. A level has lines of its own, so that a diff shows only what changed."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ...colour.palette import DEFAULT_PALETTE, Swatch
from ...game.interface import AnyGame
from ...game.registry import DEFAULT_GAME, GAMES
from ...pack.assets import Asset
from ...pack.model import CLASHES, Level, Pack, Spare
from ...runtime.errors import FileError
from ...storage.atomic import clear_leftovers, write_atomically
from . import json_text, versions
from .curve_file import encode_curve, renamed_curve
from .pack_models import SPARES, AssetModel
from .player_models import encode_audience, encode_plays, encode_simulation

_quoted = json.encoder.encode_basestring
_EXPONENT = re.compile(r'e[-+]?\d++(?![\w"])')


class _MoveTexts(dict[Any, str]):
    """Solutions are half of a pack, and are made of the same few hundred moves."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def __missing__(self, move: Any) -> str:
        text = self[move] = _compact(self._game.codec.encode_move(move))
        return text


class _Keys(NamedTuple):
    """Those of a level's that depend on the version."""

    board: dict[str, Any]
    kept: Mapping[str, Any]


class _LevelText(NamedTuple):
    level: Level  # holding it keeps its id from passing to another
    version_1: bytes | None  # None if that can't hold it
    version_2: bytes


class PackEncoder:
    """Remembers the text of the last pack's levels, so that after an edit only the edited ones are encoded.

    Threads may share one: at worst a level is encoded twice.
    """

    def __init__(self) -> None:
        self._known: dict[int, _LevelText] = {}  # by identity, as levels can't be hashed

    def forget(self) -> None:
        self._known = {}

    def encode(self, pack: Pack, between_levels: Callable[[], None] = lambda: None) -> bytes:
        """`between_levels` may sleep, or raise to stop. What was encoded until then is kept."""
        game, known, used = GAMES[pack.game], self._known, {}
        moves, texts = _MoveTexts(game), list[_LevelText]()
        for level in pack.levels:
            if (text := known.get(id(level))) is None:
                between_levels()
                text = known[id(level)] = _level_text(game, level, moves)
            used[id(level)] = text
            texts.append(text)
        self._known = used
        curve = encode_curve(game, stored) if (stored := pack.seating.stored) else {}
        old_curve = versions.in_version_1(partial(renamed_curve, game), curve)
        version = 1 if pack.star_rule is None and old_curve is not None and all(t.version_1 for t in texts) else 2
        head = _head(game, pack, version, old_curve if version == 1 else curve)
        pieces = [_bytes("{\n  " + ",\n  ".join([*head, '"levels": [']))]
        for text in texts:
            pieces += (version == 1 and text.version_1) or text.version_2, b","
        if pack.levels:
            pieces[-1] = b"\n  "
        pieces.append(b"]\n}\n")
        return b"".join(pieces)  # the only copy of the whole, and one that lets other threads run


def write_encoded(path: Path, data: bytes, before_swap: Callable[[], None] = lambda: None) -> None:
    if len(data) > json_text.MAX_BYTES:
        raise FileError(path, f"can't be saved: it would be past the {json_text.MAX_BYTES >> 20} MB that can be opened")
    clear_leftovers(Path(os.path.realpath(path)).parent)
    write_atomically(path, data, before_swap)


def encode_pack(pack: Pack) -> bytes:
    return PackEncoder().encode(pack)


def _level_text(game: AnyGame, level: Level, moves: _MoveTexts) -> _LevelText:
    def text(keys: _Keys) -> bytes:
        return _bytes("\n    " + _block("{}", _level(game, level, keys, 3, moves), 2))

    old, new = _keys_by_version(game, level)
    version_2 = text(new)
    return _LevelText(level, old and (version_2 if old == new else text(old)), version_2)


def _keys_by_version(game: AnyGame, level: Level) -> tuple[_Keys | None, _Keys]:
    """In version 1, unless that can't hold the level, and in version 2."""
    board = game.codec.encode(level.puzzle)
    old = versions.in_version_1(game.codec.renamed, board)
    return _Keys(old, level.kept) if old else None, _Keys(board, versions.marked(level.kept, game.codec.added_keys))


def _head(game: AnyGame, pack: Pack, version: int, curve: dict[str, Any] | None) -> list[str]:
    kept = pack.kept if version == 1 else versions.marked(pack.kept, versions.PACK_KEYS)
    head = {"format": json_text.FORMAT, "version": version, "game": pack.game, "name": pack.name, **kept}
    clashes = {CLASHES: head.pop(CLASHES)} if CLASHES in head else {}
    lines = [*(_member(key, value) for key, value in head.items()), *_members(clashes, 1), *_profile(pack)]
    if pack.star_rule:
        lines.append(_member("starRule", pack.star_rule))
    if pack.weights:
        lines.append(_member("weights", pack.weights))
    if curve:
        lines.append('"curve": ' + _block("{}", _members(curve, 2), 1))
    if audience := encode_audience(pack.audience):
        lines.append('"pourwrightAudience": ' + _block("{}", _members(audience, 2), 1))
    if pack.preview:
        settings = (_member(key, value) for key, value in _with_assets(pack.preview).items())
        lines.append('"preview": ' + _block("{}", settings, 1))
    if game.colours or pack.palette != DEFAULT_PALETTE:
        lines.append('"palette": ' + _block("[]", map(_swatch, pack.palette.swatches), 1))
    return lines


def encode_bare_level(pack: Pack) -> bytes:
    """A pack of one level as that level alone, the way some files hold it."""
    (level,) = pack.levels
    head = [] if pack.game == DEFAULT_GAME else [_member("game", pack.game)]
    game = GAMES[pack.game]
    old, new = _keys_by_version(game, level)
    if old and old != new:  # without a version, it would be read as the newest
        head.insert(0, _member("version", 1))
    lines = head + _profile(pack) + _level(game, level, old or new, 1, _MoveTexts(game))
    return _bytes(_block("{}", lines, 0) + "\n")


def _profile(pack: Pack) -> list[str]:
    return [_member("ruleProfile", pack.profile)] if pack.profile else []


def _bytes(text: str) -> bytes:
    # Half a surrogate pair has no UTF-8 form; this handler writes it as its JSON escape.
    return text.encode("utf-8", "backslashreplace")


def _with_assets(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: AssetModel.dump(value) if isinstance(value, Asset) else value for key, value in values.items()}


def _swatch(swatch: Swatch) -> str:
    known = {"id": swatch.id, "name": swatch.name, "color": swatch.colour, "symbol": swatch.symbol}
    assets = {key: asset for key, asset in (("image", swatch.image), ("mesh", swatch.mesh)) if asset}
    return _compact(known | dict(swatch.kept) | _with_assets(assets))


def _level(game: AnyGame, level: Level, keys: _Keys, depth: int, texts: _MoveTexts) -> list[str]:
    about = ("name", level.name), ("notes", level.notes), ("labels", level.labels), ("pinned", level.pinned)
    lines = [_member("id", level.id), *[_member(key, value) for key, value in about if value]]
    lines += [*_members(keys.board, depth), *_results(game, level, texts)]
    if level.spares:
        spares = (_spare(game, spare, texts) for spare in level.spares)
        lines.append(f"{_quoted(SPARES)}: {_block('[]', spares, depth)}")
    return lines + [_member(key, value) for key, value in keys.kept.items()]


def _spare(game: AnyGame, spare: Spare, texts: _MoveTexts) -> str:
    """On one line."""
    keys = _keys_by_version(game, spare.board)[1]
    board, kept = ([_member(key, value) for key, value in each.items()] for each in keys)
    return f"{{{', '.join([_member('kind', spare.kind.value), *board, *_results(game, spare.board, texts), *kept])}}}"


def _results(game: AnyGame, level: Level, texts: _MoveTexts) -> list[str]:
    lines = list[str]()
    if level.solution is not None and not level.kept_in_moves:
        lines.append(f'"solution": [{", ".join(map(texts.__getitem__, level.solution))}]')
    elif level.solution is not None:
        moves = [game.codec.encode_move(move) for move in level.solution]
        for move, kept in zip(moves, level.kept_in_moves, strict=False):
            move.update(kept)
        lines.append(_member("solution", moves))
    if level.difficulty is not None:
        lines.append(_member("difficulty", level.difficulty))
    if level.origin is not None:
        lines.append(_member("generator", level.origin))
    if level.plays:
        lines.append(_member("pourwrightPlays", encode_plays(level.plays)))
    if level.simulated:
        lines.append(_member("pourwrightSimulation", encode_simulation(*level.simulated)))
    return lines


def _members(values: dict[str, Any], depth: int) -> Iterator[str]:
    """A line for each key, and for each item of a list that is not just numbers."""
    for key, value in values.items():
        if isinstance(value, list) and not all(map(isinstance, value, repeat((int, float)))):
            yield f"{_quoted(key)}: {_block('[]', _each_compact(value), depth)}"
        else:
            yield _member(key, value)


def _compact(value: Any) -> str:
    """On one line, as the json module writes it. msgspec is quicker, but differs on NaN, 1e-05 and 1e+16."""
    if type(value) is str:
        return _quoted(value)
    if type(value) is int:
        return str(value)
    try:
        text = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    except (UnicodeEncodeError, TypeError):  # half a surrogate pair, or one of numpy's floats
        text = ""
    if text and "null" not in text and "0.0000" not in text and not _EXPONENT.search(text):
        return text
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _each_compact(values: list[Any]) -> Iterable[str]:
    """Objects are encoded together and then cut apart, unless one has inside it what stands between two."""
    if set(map(type, values)) == {dict}:
        parts = _compact(values)[1:-1].replace("}, {", "}\n{").split("\n")
        if len(parts) == len(values):
            return parts
    return map(_compact, values)


def _member(key: str, value: Any) -> str:
    return f"{_quoted(key)}: {_compact(value)}"


def _block(brackets: str, lines: Iterable[str], depth: int) -> str:
    outer = "\n" + "  " * depth
    body = f",{outer}  ".join(lines)
    return f"{brackets[0]}{outer}  {body}{outer}{brackets[1]}" if body else brackets
