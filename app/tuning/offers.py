"""Suggestions as the Tune panel and the review show them."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from ...core.curve.model import Measure
from ...core.game.editing import Spot
from ...core.game.registry import as_shown, game_of
from ...core.pack.model import Level, Pack
from ...core.runtime.words import count, sentence
from ...solver.analysis import with_result
from ...solver.tuning.batch import Tuned
from ...solver.tuning.request import TuningRequest
from ...solver.tuning.suggestions import Suggestion, Tuning, TuningOutcome, rate_words
from ...widgets.board.skin import Scene
from ...widgets.common.parts import Tone
from ...widgets.level.tune_panel import Offer
from ...widgets.level.tune_review import ReviewRow


def applied(pack: Pack, level: Level, suggestion: Suggestion) -> Level:
    return with_result(game_of(pack), level.with_puzzle(suggestion.puzzle), suggestion.verdict, pack.weights)


def offer(
    pack: Pack, level: Level, request: TuningRequest, found: Tuning, suggestion: Suggestion, *, symbols: bool
) -> Offer:
    noun, moves = game_of(pack).wording.move_noun, suggestion.length(game_of(pack))
    score = _change("Score", "" if found.score is None else f"{found.score:.1f}", f"{suggestion.score:.1f}")
    rate = _change("Pass rate", rate_words(found.estimate), rate_words(suggestion.estimate))
    first, second = (rate, score) if rate and request.measure is Measure.PASS_RATE else (score, rate)
    if found.verdict.shortest and (par := len(found.verdict.plan)) and count(par, noun) != moves:
        moves = f"{par:,} → {moves}"
    size = f"{count(len(suggestion.edits), 'edit')}, {found.minimality(suggestion)}"
    detail, boards = "\n".join(filter(None, (second, moves))), _boards(pack, level, suggestion, symbols=symbols)
    return Offer(first, detail, _edits(suggestion), size, suggestion.warning, *boards)


def _change(name: str, before: str, after: str) -> str:
    return after and (f"{name} still {after}" if before == after else f"{name} {before and f'{before} → '}{after}")


def review_row(pack: Pack, tuned: Tuned, *, symbols: bool) -> ReviewRow:
    """Without its title, which depends on where the level stands by then."""
    level, words, request, found = tuned
    if not (request and found):
        return ReviewRow("", Tone.QUIET, [words])
    rate, score = rate_words(found.estimate), "" if found.score is None else f"{found.score:.1f}"
    allowance = [*filter(None, [found.allowance(request)])]
    if (suggestion := tuned.suggestion) is None:
        tone = Tone.QUIET if found.outcome is TuningOutcome.UNNEEDED else Tone.WARNING
        return ReviewRow("", tone, [words, *allowance], rate, score)
    lines = [*([] if tuned.hit else [words]), *_edits(suggestion), *filter(None, [suggestion.warning]), *allowance]
    return ReviewRow(
        "",
        Tone.GOOD if tuned.hit else Tone.WARNING,
        lines,
        rate and f"{rate} → {rate_words(suggestion.estimate) or 'unknown'}",
        f"{score} → {suggestion.score:.1f}",
        _boards(pack, level, suggestion, symbols=symbols),
    )


def _edits(suggestion: Suggestion) -> list[str]:
    runs = [(sentence(edit), len(list(run))) for edit, run in groupby(suggestion.edits)]
    return [
        f"{edit}." if times == 1 else f"{edit}, {'twice' if times == 2 else f'{times} times'}." for edit, times in runs
    ]


def _boards(pack: Pack, level: Level, suggestion: Suggestion, *, symbols: bool) -> tuple[Scene, Scene]:
    return scenes(pack, level.puzzle, suggestion.puzzle, suggestion.spots, symbols=symbols)


def scenes(pack: Pack, old: Any, new: Any, marked: tuple[Spot, ...], *, symbols: bool) -> tuple[Scene, Scene]:
    """Of two puzzles, to show as before and after."""
    old, new = (as_shown(pack, game_of(pack).rules.as_painted(each)) for each in (old, new))
    before = Scene(old, pack.palette, marked=marked, symbols=symbols)
    return before, replace(before, position=new)
