"""What each legal move does to a player's chances."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from ..runtime.words import count
from .interface import AnyGame


class Fate(StrEnum):
    """All but the last are proved."""

    BEST = "best"
    SLOWER = "slower"
    SAFE = "safe"  # it can still be won, but the budget did not reach to say how quickly
    FATAL = "fatal"
    UNKNOWN = "unknown"


class Doom(NamedTuple):
    """What follows a fatal move."""

    lasts: int  # moves to the farthest position that play can reach; past it, the player is stuck or going round
    exact: bool  # or else it is at least that
    rescued: bool | None  # by one more booster; None if that is unknown, or the game has none


@dataclass(frozen=True, slots=True)
class MoveMark:
    move: Any
    fate: Fate
    slower: int = 0  # moves lost
    doom: Doom | None = None  # once it has been looked into


@dataclass(frozen=True, slots=True)
class TrapMap:
    """The moves are judged with the boosters that the position needs, and no more."""

    marks: tuple[MoveMark, ...]
    boosters: int = 0
    spare: bool = False  # the level allows another
    failure: str = ""  # of custom rules, which leaves no marks

    @property
    def exact(self) -> bool:
        return not any(mark.fate in (Fate.SAFE, Fate.UNKNOWN) for mark in self.marks)

    @property
    def risk(self) -> "Risk":
        fates = [mark.fate for mark in self.marks]
        return Risk(len(fates), fates.count(Fate.FATAL), fates.count(Fate.UNKNOWN))


class Risk(NamedTuple):
    """Of the legal moves at one position, how many are proved fatal, and how many more may be."""

    moves: int
    fatal: int
    unknown: int

    @property
    def share(self) -> float:
        return self.fatal / max(1, self.moves)


def risk_words(game: AnyGame, risk: Risk) -> str:
    amount = f"{risk.fatal:,} of {count(risk.moves, game.wording.move_noun)} {'is' if risk.fatal == 1 else 'are'} fatal"
    return f"at least {amount}" if risk.unknown else amount


def cruellest_words(game: AnyGame, risks: tuple[Risk, ...]) -> str:
    """Of the positions along a solution, the first with the largest share of fatal moves."""
    step = max(range(len(risks)), key=lambda step: risks[step].share)
    exact = "out of budget" if any(risk.unknown for risk in risks) else "exact"
    if not risks[step].fatal:
        return f"No fatal {game.wording.move_noun} was found along the solution ({exact})."
    where = f"after {game.wording.move_noun} {step:,}" if step else "at the start"
    return f"Cruellest {where}: {risk_words(game, risks[step])} ({exact})."


def mark_record(game: AnyGame, mark: MoveMark) -> dict[str, Any]:
    record = {"move": game.codec.encode_move(mark.move), "mark": mark.fate.value}
    record |= {"slowerBy": mark.slower} if mark.fate is Fate.SLOWER else {}
    if doom := mark.doom:
        record |= {"lasts": doom.lasts, "lastsExact": doom.exact} | ({"rescued": doom.rescued} if game.boosters else {})
    return record


def fate_words(game: AnyGame, found: TrapMap, mark: MoveMark) -> str:
    if mark.fate is Fate.FATAL and mark.doom:
        return f"fatal, {_doom_words(game, mark.doom, found.spare)}"
    return {
        Fate.SLOWER: f"slower by {mark.slower:,}",
        Fate.SAFE: "safe, but of unproved length",
        Fate.UNKNOWN: "unknown, for the budget ran out",
    }.get(mark.fate, mark.fate.value)


def _doom_words(game: AnyGame, doom: Doom, spare: bool) -> str:
    more = f"{count(doom.lasts, f'more {game.wording.move_noun}')}{'' if doom.exact else ' or longer'}"
    lasts = f"but play goes on for {'up to ' * doom.exact}{more}" if doom.lasts else "and no move gets any further"
    lasts = lasts if doom.lasts or doom.exact else "and the budget ran out on what follows"
    if doom.rescued is None:
        return lasts
    if doom.rescued:
        return (
            f"{lasts}; an {game.wording.booster_noun} {'rescues it' if spare else 'would rescue it, but none is left'}"
        )
    return f"{lasts}; an {game.wording.booster_noun} does not rescue it"
