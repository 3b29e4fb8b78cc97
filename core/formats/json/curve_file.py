"""Curves and score weights, inside a pack or in a curve file of their own."""

from collections.abc import Mapping
from typing import Any

from ...curve.curve_edits import with_empty
from ...curve.model import MAX_SLOTS, TOLERANCE, Curve, Tier
from ...game.interface import AnyGame
from .reader import Reader, show

MAX_TIERS = 10_000

_BESIDE_CURVE = ("game", "weights", "ruleProfile")  # in a pack; a curve file has them beside its tiers
_BESIDE_TIERS = ("targets", "tolerance", "seed", *_BESIDE_CURVE)


def decode_curve(game: AnyGame, reader: Reader) -> Curve:
    tiers = tuple(_tier(game, item, number) for number, item in enumerate(reader.each("tiers", "tier", MAX_TIERS)))
    targets, tolerance = reader.numbers("targets", 0, 100), reader.setting(TOLERANCE)
    seed, first = reader.whole("seed", 1), reader.whole("firstLevel", 1)
    empty = reader.wholes("emptySlots") if reader.has("emptySlots") else ()
    curve = with_empty(
        Curve(tiers, targets, tolerance, seed, first - 1, reader.rest(_BESIDE_CURVE)), (n - 1 for n in empty)
    )
    if not tiers:
        reader.fail('"tiers" is empty; a curve needs at least one')
    if curve.length > MAX_SLOTS:
        reader.fail(f"the tiers make {curve.length:,} levels, more than the limit of {MAX_SLOTS:,}")
    if targets and len(targets) != curve.length:
        reader.fail(f'the tiers make {curve.length:,} levels, but "targets" has {len(targets):,} scores')
    if not 1 <= first <= 10**9:
        reader.fail(f'"firstLevel" must be a level\'s number, not {first}')
    return curve


def _tier(game: AnyGame, reader: Reader, number: int) -> Tier:
    reader.whole("levels")  # the one key with no default
    settings: dict[str, Any] = {}
    for knob in game.scoring.tier_knobs:
        led = knob.follows and reader.has(knob.follows)
        settings[knob.key] = reader.setting(knob, settings[knob.follows] if led else None)
    if settings["minScore"] > settings["maxScore"]:
        reader.fail(f'"minScore" ({settings["minScore"]:g}) is above "maxScore" ({settings["maxScore"]:g})')
    return Tier(settings, reader.whole("stream", number), reader.rest())


def decode_weights(game: AnyGame, owner: Reader) -> dict[str, Any]:
    reader = owner.child("weights")
    if reader is None:
        return {}
    weights = {knob.key: reader.setting(knob) for knob in game.scoring.weight_knobs}
    if not any(weights.values()):
        reader.fail("at least one weight must be above 0")
    return weights | reader.rest()


def misplaced_settings(game: AnyGame, curve: Curve) -> list[str]:
    """Known keys that do nothing where they stand."""
    homes = _homes(game, curve).items()
    return [f"{show(key)} has no effect where it stands; it belongs {home}" for key, home in homes if home]


def idle_settings(game: AnyGame, curve: Curve) -> list[str]:
    """Unknown keys."""
    return [f"{show(key)} is not a setting, and has no effect" for key, home in _homes(game, curve).items() if not home]


def _homes(game: AnyGame, curve: Curve) -> dict[str, str]:
    """For each key that the curve only keeps, where it would have an effect; empty for nowhere."""
    for_tiers = {"stream", *(knob.key for knob in game.scoring.tier_knobs)}
    homes = {key: "inside a tier" if key in for_tiers else "" for key in curve.kept}
    homes |= {key: 'beside "curve"' for key in _BESIDE_CURVE if key in homes}
    return homes | {key: 'beside "tiers"' if key in _BESIDE_TIERS else "" for tier in curve.tiers for key in tier.kept}


def idle_weights(game: AnyGame, weights: Mapping[str, Any]) -> list[str]:
    keys = [knob.key for knob in game.scoring.weight_knobs]
    unknown = (key for key in weights if key not in keys)
    return [f"{show(key)} is not a weight, and has no effect; the weights are {', '.join(keys)}" for key in unknown]


def encode_curve(game: AnyGame, curve: Curve) -> dict[str, Any]:
    tiers = [
        {**encode_settings(game, tier), **({"stream": tier.stream} if tier.stream != number else {}), **tier.kept}
        for number, tier in enumerate(curve.tiers)
    ]
    return {
        "seed": curve.seed,
        **({"firstLevel": curve.start + 1} if curve.start else {}),
        **({"emptySlots": [index + 1 for index in curve.empty]} if curve.empty else {}),
        "tiers": tiers,
        **({"targets": [_whole(target) for target in curve.targets]} if curve.targets else {}),
        "tolerance": _whole(curve.tolerance),
        **curve.kept,
    }


def encode_settings(game: AnyGame, tier: Tier) -> dict[str, Any]:
    idle = {
        knob.key for knob in game.scoring.tier_knobs if knob.optional and tier.settings.get(knob.key) == knob.default
    }
    return tidy({key: value for key, value in tier.settings.items() if key not in idle})


def tidy(values: Mapping[str, Any]) -> dict[str, Any]:
    """With whole floats as ints."""
    return {key: _whole(value) for key, value in values.items()}


def _whole(value: Any) -> Any:
    """30 rather than 30.0, as a person would write it."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
