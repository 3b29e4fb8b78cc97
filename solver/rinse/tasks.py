"""Edits of a Rinse level that need the solver."""

from dataclasses import replace

from ...core.rinse.edits import cleaned
from ...core.rinse.generate import with_grime
from ...core.rinse.level import RinseLevel
from ...core.rinse.reading import faults
from ...core.rinse.rules import grime_on, start
from ...core.rinse.tools import MOST_POURS
from ...core.runtime.errors import Refusal
from ...core.runtime.rng import Rng
from ...core.runtime.words import count
from ..search.budget import Meter, OutOfBudget
from ..strategy import Task

_SOILINGS = 12
_NODES = 20_000


def _check_rows(level: RinseLevel) -> None:
    for fault, _ in faults(level.rows):
        raise Refusal(fault)


def _fit_tank(level: RinseLevel, _rng: Rng, meter: Meter) -> RinseLevel:
    from .solving import solve

    _check_rows(level)
    verdict = solve(start(replace(level, tank=MOST_POURS)), meter)
    if not verdict.shortest:
        raise Refusal(verdict.reason)
    return replace(level, tank=len(verdict.plan))


def _add_grime(level: RinseLevel, rng: Rng, meter: Meter) -> RinseLevel:
    """The first try that needs the whole tank, or else the one that needs most of it."""
    _check_rows(level)
    if not 1 <= level.tank <= MOST_POURS:
        raise Refusal(f"the tank must hold from 1 to {MOST_POURS} pours")
    clean, best, most = cleaned(level), None, 0
    for _ in range(_SOILINGS):
        dirty = with_grime(clean, rng, meter.check)
        if dirty and dirty != cleaned(dirty) and (needed := _pours_needed(dirty, meter)) > most:
            best, most = dirty, needed
        if most == level.tank:
            break
    if best is None:
        cause = "cleared the mud and had room for more" if grime_on(clean.rows) else "ran past a tile"
        raise Refusal(f"no plan of {count(level.tank, 'pour')} that was tried {cause}")
    return best


def _pours_needed(level: RinseLevel, meter: Meter) -> int:
    """One that takes long to prove is taken to need them all."""
    from .shortest import Search

    try:
        return len(Search(start(level), meter.for_one(_NODES)).run() or ())
    except OutOfBudget:
        return level.tank


TASKS = (
    Task("fit-tank", "Fit the tank to the shortest plan", "Fit tank", "gauge", "K", _fit_tank),
    Task("soil", "Scatter fresh grime that the tank can wash", "Scatter", "blur", "G", _add_grime),
)
