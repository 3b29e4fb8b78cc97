"""What tuning found, in plain words that are the same in the window and on the command line."""

from ...core.game.interface import AnyGame
from ...core.game.verdict import Status
from ...core.runtime.words import count, sentence
from .tuning import Outcome, Suggestion, Tuning, Wish


def summary(tuning: Tuning, wish: Wish) -> str:
    verdict, aim = tuning.verdict, f"within {wish.tolerance:g} of {wish.target or 0:g}"
    sizes = sorted({len(each.edits) for each in tuning.suggestions}) or [0]
    edits = count(sizes[0], "edit") if len(sizes) == 1 else f"{sizes[0]} or {sizes[-1]} edits"
    if tuning.outcome is Outcome.REACHED:
        return f"From {tuning.score:.1f} to {aim} in {edits}."
    if tuning.outcome is Outcome.REPAIRED:
        return f"It can be repaired in {edits}."
    if tuning.outcome is Outcome.UNNEEDED:
        return "The level needs no repair." if wish.target is None else f"At {tuning.score:.1f}, it is already {aim}."
    if tuning.outcome is Outcome.NEAREST:
        return f"Nothing that was tried comes {aim}. The nearest to it, from {tuning.score:.1f}:"
    if tuning.score is not None:
        return f"Nothing that was tried comes nearer to {wish.target:g} than the level's own {tuning.score:.1f}."
    if verdict.status is Status.UNSOLVABLE:
        return "The level is unsolvable, and nothing that was tried repairs it."
    unrated = "rating it ran out of budget" if verdict.plan else "it is won from the start"
    return f"The level can't be tuned: {unrated if verdict.solvable else verdict.reason}."


def length(game: AnyGame, suggestion: Suggestion) -> str:
    return ("" if suggestion.verdict.shortest else "at most ") + count(
        len(suggestion.verdict.plan), game.wording.move_noun
    )


def minimality(tuning: Tuning, suggestion: Suggestion) -> str:
    """Whether fewer edits could do."""
    if tuning.outcome is Outcome.NEAREST:
        return "misses the target"
    if suggestion.smallest:
        return "proved smallest"
    beaten = any(len(other.edits) < len(suggestion.edits) for other in tuning.suggestions)
    return "smallest found without a warning" if beaten else "smallest found"


def warning(suggestion: Suggestion) -> str:
    return " ".join(f"{sentence(each)}." for each in suggestion.warnings)
