"""Unknown keys that are nearly known ones. A file keeps them, but whatever they were meant to do does not happen."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...game.interface import AnyGame
from ...game.registry import GAMES
from ...pack.model import Kept, Level, Pack
from ...pack.style import knobs_of
from ...runtime.errors import FileError
from .curve_file import idle_settings, idle_weights, misplaced_settings
from .pack_reading import read_level, read_pack_value
from .pack_writing import encode_pack
from .reader import REQUIRED, Reader, bare_key, show

# These change nothing in play, and studios have their own "names" or "label".
_EVERYDAY = {"id", "name", "notes", "labels", "solution", "generator", "format", "version", "game"}
_SHORT = 6  # letters. Under this, one other letter makes another word: "date" is no slip for "gate"
_LONG = 12  # from here on, two slips are still a near miss


def misspelt_in_level(game: AnyGame, level: Level) -> list[str]:
    reader = _SpellingReader({**game.codec.encode(level.puzzle), **level.kept})
    with suppress(FileError):  # special keys that make no sense, for which the level has no verdict either
        read_level(game, reader, game.profile_name)
    return [*reader.found, *_pack_settings_in(game, level.kept)]


def _pack_settings_in(game: AnyGame, kept: Kept) -> Iterator[str]:
    """A level's own "preview" may be a studio's thumbnail, unless it holds settings of ours."""
    for key, knobs in (("preview", knobs_of(game.style_groups)), ("weights", game.scoring.weight_knobs)):
        if isinstance(value := kept.get(key), dict) and any(knob.key in value for knob in knobs):
            yield f'{show(key)} has no effect inside a level; it belongs beside "levels"'


def misspelt_in_pack(pack: Pack) -> list[str]:
    """Outside its levels."""
    reader = _SpellingReader(json.loads(encode_pack(replace(pack, levels=()))))
    read_pack_value(reader)
    return list(reader.found)


def vet_curve(pack: Pack, file: object) -> list[str]:
    """Before generating along the pack's curve: a warning for each unknown key of the curve and the weights.

    Raises FileError for a key that is misspelt or misplaced, since the levels would not be those that were meant.
    """
    game, curve = GAMES[pack.game], pack.curve
    misspelt = misspelt_in_pack(Pack(pack.game, curve=curve, weights=pack.weights))
    if faults := [*(misplaced_settings(game, curve) if curve else ()), *misspelt]:
        raise FileError(file, ". ".join(re.sub('^"curve"[,:] ', "", fault) for fault in faults[:5]))
    return [*(idle_settings(game, curve) if curve else ()), *idle_weights(game, pack.weights)]


def _meant_key(key: str, known: Collection[str]) -> str | None:
    """The known key that this one is a near miss of, if any."""
    from rapidfuzz.distance import OSA  # most packs have no unknown key

    found = bare_key(key)
    for other in known:
        wanted = bare_key(other)
        if other in _EVERYDAY and found.removesuffix("s") == wanted.removesuffix("s"):
            continue
        most = 2 if len(wanted) >= _LONG else 1
        same_letters = len(wanted) >= _SHORT or set(found) <= {*wanted, "s"}
        if _undoubled(found) == _undoubled(wanted):  # as "pallete"
            return other
        if same_letters and OSA.distance(found, wanted, score_cutoff=most) <= most:
            return other
    return None


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


class _SpellingReader(Reader):
    """Learns the known keys from the decoders themselves, by what they ask for.

    Only optional keys count. A required one is there already, so "location" beside "locations" is the studio's own.
    """

    def __init__(self, value: Any, place: str = "", found: dict[str, None] | None = None) -> None:
        super().__init__(value, "", place)
        self.found = {} if found is None else found
        self._optional: list[str] = []

    def inside(self, value: Any, place: str) -> Reader:
        return _SpellingReader(value, f"{self._place}, {place}" if self._place else place, self.found)

    def rest(self, known: Collection[str] = ()) -> dict[str, Any]:
        rest = super().rest()
        for key in rest:
            if key not in known and (meant := _meant_key(key, [*self._optional, *known])):
                place = f"{self._place}: " if self._place else ""
                self.found[f"{place}{show(key)} has no effect; spell it {show(meant)}, or give it another name"] = None
        return rest

    def _take(self, key: str, default: Any) -> Any:
        if default is not REQUIRED:
            self._optional.append(key)
        return super()._take(key, default)
