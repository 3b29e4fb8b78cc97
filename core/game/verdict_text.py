"""A verdict in plain words, the same in the window and on the command line."""

from ..runtime.words import count, sentence
from .interface import AnyGame
from .verdict import Status, Verdict

_HEADLINES = {Status.UNSOLVABLE: "Unsolvable", Status.UNKNOWN: "Not proven", Status.INVALID: "Invalid"}


def headline(game: AnyGame, verdict: Verdict) -> str:
    if not verdict.solvable:
        return _HEADLINES[verdict.status]
    if verdict.boosters:
        # With no bound, the plan is a stored one, and no search has shown that fewer would not do.
        lead = "Needs" if verdict.lower_bound else "Solvable with"
        return f"{lead} {count(verdict.boosters, game.wording.booster_noun)}"
    return f"Solvable in {count(len(verdict.plan), game.wording.move_noun)}" if verdict.plan else "Nothing to solve"


def detail(game: AnyGame, verdict: Verdict) -> str:
    if not verdict.solvable:
        return f"{sentence(verdict.reason)}."
    if not verdict.plan:
        return f"The level is won before any {game.wording.move_noun}."
    length = f"Then solvable in {count(len(verdict.plan), game.wording.move_noun)}. " if verdict.boosters else ""
    if verdict.shortest:
        return f"{length}Proved shortest."
    least = f" It takes at least {count(verdict.lower_bound, game.wording.move_noun)}." if verdict.lower_bound else ""
    return f"{length}Not proved shortest: {verdict.reason}.{least}"
