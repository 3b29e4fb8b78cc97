"""Trap maps: for each legal move, whether it is best, slower or fatal."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from ..runtime.words import count
from .interface import AnyGame


class MoveGrade(StrEnum):
    """Every grade but UNKNOWN is proved."""

    BEST = "best"
    SLOWER = "slower"
    SAFE = "safe"  # it can still be won, but the budget did not reach to say how quickly
    FATAL = "fatal"
    UNKNOWN = "unknown"


class DeadEnd(NamedTuple):
    """What follows a fatal move."""

    lasts: int  # moves to the farthest position that play can reach; past it, the player is stuck or going round
    exact: bool  # or else it is at least that
    rescued: bool | None  # by one more booster; None if that is unknown, or the game has none


@dataclass(frozen=True, slots=True)
class MoveMark:
    move: Any
    grade: MoveGrade
    slower: int = 0  # moves lost
    dead_end: DeadEnd | None = None  # once it has been looked into


@dataclass(frozen=True, slots=True)
class TrapMap:
    """A position's graded moves. They are graded with the boosters that the position needs, and no more."""

    marks: tuple[MoveMark, ...]
    boosters: int = 0
    spare: bool = False  # the level allows another
    failure: str = ""  # of custom rules, which leaves no marks

    @property
    def exact(self) -> bool:
        return not any(mark.grade in (MoveGrade.SAFE, MoveGrade.UNKNOWN) for mark in self.marks)

    @property
    def risk(self) -> "Risk":
        grades = [mark.grade for mark in self.marks]
        return Risk(len(grades), grades.count(MoveGrade.FATAL), grades.count(MoveGrade.UNKNOWN))


class Risk(NamedTuple):
    """Of the legal moves at one position, how many are proved fatal, and how many more may be."""

    moves: int
    fatal: int
    unknown: int

    @property
    def share(self) -> float:
        return self.fatal / max(1, self.moves)


def describe_risk(game: AnyGame, risk: Risk) -> str:
    verb = "is" if risk.fatal == 1 else "are"
    amount = f"{risk.fatal:,} of {count(risk.moves, game.wording.move_noun)} {verb} fatal"
    return f"at least {amount}" if risk.unknown else amount


def describe_riskiest(game: AnyGame, risks: tuple[Risk, ...]) -> str:
    """Describe the first position along a solution with the largest share of fatal moves."""
    step = max(range(len(risks)), key=lambda step: risks[step].share)
    exact = "out of budget" if any(risk.unknown for risk in risks) else "exact"
    if not risks[step].fatal:
        return f"No fatal {game.wording.move_noun} was found along the solution ({exact})."
    where = f"after {game.wording.move_noun} {step:,}" if step else "at the start"
    return f"Cruellest {where}: {describe_risk(game, risks[step])} ({exact})."


def mark_record(game: AnyGame, mark: MoveMark) -> dict[str, Any]:
    record = {"move": game.codec.encode_move(mark.move), "mark": mark.grade.value}
    if mark.grade is MoveGrade.SLOWER:
        record["slowerBy"] = mark.slower
    if dead_end := mark.dead_end:
        record |= {"lasts": dead_end.lasts, "lastsExact": dead_end.exact}
        if game.boosters:
            record["rescued"] = dead_end.rescued
    return record


def describe_grade(game: AnyGame, found: TrapMap, mark: MoveMark) -> str:
    if mark.grade is MoveGrade.FATAL and mark.dead_end:
        return f"fatal, {_describe_dead_end(game, mark.dead_end, found.spare)}"
    return {
        MoveGrade.SLOWER: f"slower by {mark.slower:,}",
        MoveGrade.SAFE: "safe, but of unproved length",
        MoveGrade.UNKNOWN: "unknown, for the budget ran out",
    }.get(mark.grade, mark.grade.value)


def _describe_dead_end(game: AnyGame, dead_end: DeadEnd, spare: bool) -> str:
    if dead_end.lasts:
        more = count(dead_end.lasts, f"more {game.wording.move_noun}")
        lasts = f"but play goes on for up to {more}" if dead_end.exact else f"but play goes on for {more} or longer"
    else:
        lasts = "and no move gets any further" if dead_end.exact else "and the budget ran out on what follows"
    if dead_end.rescued is None:
        return lasts
    rescue = "rescues it" if spare else "would rescue it, but none is left"
    return f"{lasts}; an {game.wording.booster_noun} {rescue if dead_end.rescued else 'does not rescue it'}"
