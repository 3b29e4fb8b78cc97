"""From the facts measured about a level to its score from 0 to 100."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from .game import AnyGame
from .pack import Pack

Weights = Mapping[str, Any]


class Share(NamedTuple):
    """What one part adds to a level's score."""

    label: str
    points: float
    most: float
    words: str


def proportions(game: AnyGame, weights: Weights) -> list[float]:
    """The most points that each part can give."""
    each = [weights.get(knob.key, knob.default) for knob in game.weight_knobs]
    return [100 * weight / sum(each) for weight in each]


def shares(game: AnyGame, facts: Mapping[str, Any], weights: Weights) -> list[Share]:
    """Weights count only in proportion to each other. Facts that are not ours give no shares."""
    parts = zip(game.weight_knobs, proportions(game, weights), game.parts(facts), strict=False)
    return [Share(knob.label, top * part.fraction, top, part.words) for knob, top, part in parts]


def scored(game: AnyGame, facts: Mapping[str, Any], weights: Weights) -> dict[str, Any]:
    """The facts as a level's `difficulty`, with the score that they give."""
    score = {"score": round(sum(share.points for share in shares(game, facts, weights)), 1)}
    return score | dict(facts) | score  # first in the file, and replacing an old one


def with_weights(game: AnyGame, pack: Pack, weights: Weights) -> Pack:
    """Stored scores follow, since their facts are stored with them."""
    weights = {**pack.weights, **weights}
    levels = tuple(
        replace(level, difficulty=scored(game, level.difficulty, weights))
        if level.difficulty and game.parts(level.difficulty)
        else level
        for level in pack.levels
    )
    return replace(pack, levels=levels, weights=weights)
