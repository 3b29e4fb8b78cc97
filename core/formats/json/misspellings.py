"""Unknown keys that are nearly known ones. A file keeps them, but whatever they were meant to do does not happen."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...curve.demands import unmet
from ...game.editing import Knob
from ...game.interface import AnyGame
from ...game.registry import GAMES
from ...pack.model import Kept, Level, Pack
from ...pack.style import AddedKnob, OpenChoice, is_unusable, knobs_of
from ...runtime.errors import FileError
from ...runtime.words import sentence
from . import versions
from .curve_file import BESIDE_CURVE, idle_settings, idle_weights, misplaced_settings, renamed_head
from .models import BadValue, Model, bare_key, convert, fields_of, show, walk
from .pack_models import CurveModel, models_of
from .pack_writing import encode_pack

# These change nothing in play, and studios have their own "names" or "label".
_EVERYDAY = {"id", "name", "notes", "labels", "solution", "generator", "format", "version", "game"}
_OTHER_WORDS = {"start", "starts", "stats"}  # each is one letter off "stars"
_SHORT = 6  # letters. Under this, one other letter makes another word: "date" is no slip for "gate"
_LONG = 12  # from here on, two slips are still a near miss


def misspelt_in_level(game: AnyGame, level: Level) -> list[str]:
    """The keys that version 2 added count only in a level that uses one of them."""
    codec, found = game.codec, []
    board = codec.encode(level.puzzle)
    later = _added_keys(game, board) if versions.in_version_1(codec.renamed, board) else ()
    with suppress(BadValue):  # special keys that make no sense, for which the level has no verdict either
        model = convert(board | versions.marked(level.kept, codec.added_keys), models_of(game.key).level)
        found += _near_misses(model, later)
    return [*found, *_pack_settings_in(game, level.kept)]


def _added_keys(game: AnyGame, board: dict[str, Any]) -> set[str]:
    """Those that version 2 added to any of the board's objects."""
    found = set[str]()

    def note(members: Mapping[str, Any], added: Set[str]) -> dict[str, Any]:
        found.update(added)
        return dict(members)

    game.codec.renamed(board, note)
    return found


def _pack_settings_in(game: AnyGame, kept: Kept) -> Iterator[str]:
    """A level's own "preview" may be a studio's thumbnail, unless it holds settings of ours."""
    style = [knob for knob in knobs_of(game.style_groups) if not isinstance(knob, AddedKnob)]
    for key, knobs in (("preview", style), ("weights", game.scoring.all_weight_knobs)):
        if isinstance(value := kept.get(key), dict) and any(knob.key in value for knob in knobs):
            yield f'{show(key)} has no effect inside a level; it belongs beside "levels"'


def misspelt_in_pack(pack: Pack) -> list[str]:
    """Outside its levels."""
    game, later = GAMES[pack.game], ()
    warned_of = _near_added_settings(game, pack.preview)
    style = {key: value for key, value in pack.preview.items() if key not in warned_of}
    head = json.loads(encode_pack(replace(pack, levels=(), preview=style)))
    if head["version"] == 1:
        later = {*versions.PACK_KEYS, *versions.CURVE_KEYS, *game.scoring.added_keys}
        head = renamed_head(game, head, versions.marked)
    return list(_near_misses(convert(head, models_of(pack.game).pack), later))


def unusable_choices(game: AnyGame, style: Mapping[str, Any]) -> list[str]:
    """A pack opens with any value for a choice that plug-ins add to, but only a name can ever work."""
    keys = [knob.key for knob in knobs_of(game.style_groups) if isinstance(knob, OpenChoice)]
    wrong = [key for key in keys if not isinstance(style.get(key, ""), str | None)]
    return [f'"preview": {show(key)} must be text in quotes, not {show(style[key])}' for key in wrong]


def vet_curve(pack: Pack, file: object) -> list[str]:
    """Before generating along the pack's curve: a warning for each unknown key of the curve and the weights.

    Raises FileError for a key that is misspelt or misplaced, since the levels would not be those that were meant,
    and for a plan that can't be met.
    """
    game, curve = GAMES[pack.game], pack.curve
    misspelt = misspelt_in_pack(Pack(pack.game, curve=curve, weights=pack.weights))
    if faults := [*(misplaced_settings(game, curve) if curve else ()), *misspelt]:
        raise FileError(file, ". ".join(re.sub('^"curve"[,:] ', "", fault) for fault in faults[:5]))
    if curve and (demands := unmet(curve)):
        raise FileError(file, ". ".join(["the plan can't be met", *map(sentence, demands[:5])]))
    return [*(idle_settings(game, curve) if curve else ()), *idle_weights(game, pack.weights)]


def _near_misses(root: Model, left_out: Collection[str]) -> Iterator[str]:
    """Only optional keys count. A required one is there already, so "location" beside "locations" is a studio's own."""
    for place, model in walk(root):
        if not model.kept:
            continue
        known = [key for key, field in fields_of(type(model)).items() if not field.required]
        known = [key for key in known if bare_key(key) not in left_out]
        known += BESIDE_CURVE if isinstance(model, CurveModel) else ()
        for key in model.kept:
            if key not in known and bare_key(key) not in _OTHER_WORDS and (meant := _meant_key(key, known)):
                yield f"{place}: {_advice(key, meant)}" if place else _advice(key, meant)


def _advice(key: str, meant: str) -> str:
    return f"{show(key)} has no effect; spell it {show(meant)}, or give it another name"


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


def idle_style(game: AnyGame, style: Mapping[str, Any]) -> Iterator[str]:
    """Warnings about the newer settings. None is a fault, since a studio may have had such a key first."""
    for key, meant in _near_added_settings(game, style).items():
        yield f'"preview": {_advice(key, meant)}'
    for knob in knobs_of(game.style_groups):
        if is_unusable(knob, value := style.get(knob.key)):
            yield f'"preview": {show(knob.key)} is {show(value)}, which has no effect; it takes {_takes(knob)}'


def _near_added_settings(game: AnyGame, style: Mapping[str, Any]) -> dict[str, str]:
    """Each unknown key that is nearly a newer setting's, with that setting's."""
    knobs = {knob.key: knob for knob in knobs_of(game.style_groups)}
    added = [key for key, knob in knobs.items() if isinstance(knob, AddedKnob)]
    return {key: meant for key in style if key not in knobs and (meant := _meant_key(key, added))}


def _takes(knob: Knob) -> str:
    if knob.choices:
        return "one of " + ", ".join(show(value) for value, _ in knob.choices)
    if knob.high:
        return f"a number from {knob.low:g} to {knob.high:g}"
    return f"a colour such as {show(knob.default)}" if knob.is_colour else "true or false"
