"""Suggestions for `pourwright analyze --target` and `--repair`."""

from collections.abc import Callable
from typing import Any

import click

from ...core.curve.difficulty import scored
from ...core.game.boosters import encode_boosters
from ...core.game.interface import AnyGame
from ...core.game.verdict import Status, Verdict
from ...core.runtime.errors import RulesFailed
from ...core.runtime.words import count, sentence
from ...solver.search.budget import Watcher
from ...solver.tuning.evaluator import TOLERANCE, TuningRequest
from ...solver.tuning.tuning import Suggestion, Tuning, TuningOutcome, suggest
from .options import Finite
from .output import say


def options(command: Callable[..., int]) -> Callable[..., int]:
    repair = click.option("--repair", is_flag=True, help="Suggest the fewest edits that repair unsolvable levels.")
    tolerance = click.option(
        "--tolerance",
        type=Finite(0, 100),
        default=TOLERANCE,
        show_default=True,
        metavar="POINTS",
        help="How near to --target is near enough.",
    )
    target = click.option(
        "--target", type=Finite(0, 100), metavar="SCORE", help="Suggest the fewest edits that reach this score."
    )
    return target(tolerance(repair(command)))


def tuned(game: AnyGame, puzzle: Any, verdict: Verdict, request: TuningRequest, watch: Watcher) -> Tuning | None:
    """With no target, only an unsolvable level is tuned."""
    if request.target is None and verdict.status is not Status.UNSOLVABLE:
        return None
    try:
        return suggest(game, puzzle, request, watch)
    except RulesFailed as failure:
        return Tuning(TuningOutcome.NONE, Verdict(Status.UNKNOWN, str(failure)), None)


def record(game: AnyGame, tuning: Tuning | None, request: TuningRequest) -> dict[str, Any]:
    if tuning is None:
        return {}
    suggestions = [_record(game, each, request) for each in tuning.suggestions]
    return {"tuning": tuning.outcome.value, "suggestions": suggestions}


def _record(game: AnyGame, suggestion: Suggestion, request: TuningRequest) -> dict[str, Any]:
    verdict = suggestion.verdict
    results = {
        "solution": [game.codec.encode_move(move) for move in verdict.plan],
        "difficulty": scored(game, verdict.facts or {}, request.weights),
    }
    return {
        "score": suggestion.score,
        "edits": list(suggestion.edits),
        "cells": [list(spot) for spot in suggestion.spots],
        "smallest": suggestion.smallest,
        "warnings": list(suggestion.warnings),
        "length": len(verdict.plan),
        "shortest": verdict.shortest,
        **encode_boosters(game, verdict.boosters),
        "level": game.codec.encode(suggestion.puzzle) | results,
    }


def explain(game: AnyGame, tuning: Tuning | None, request: TuningRequest) -> None:
    if tuning is None:
        return
    say(f"  {tuning.summary(request)}")
    for number, each in enumerate(tuning.suggestions, 1):
        size = f"{count(len(each.edits), 'edit')}, {tuning.minimality(each)}"
        say(f"  {number}. Score {each.score}, {each.length(game)} ({size})")
        for edit in each.edits:
            say(f"     {sentence(edit)}.")
        if each.warnings:
            say(f"     Warning: {'; '.join(each.warnings)}.")
