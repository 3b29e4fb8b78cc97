"""Edits of a Rinse level that need the solver."""

from dataclasses import replace

from ...core.dice import Dice
from ...core.errors import Refusal
from ...core.rinse.edits import cleaned
from ...core.rinse.level import RinseLevel
from ...core.rinse.rules import start
from ...core.rinse.soiling import soiled
from ...core.rinse.tools import MOST_POURS
from ...core.words import count
from ..budget import Meter
from ..strategy import Task

_SOILINGS = 20


def _fit_tank(level: RinseLevel, _dice: Dice, meter: Meter) -> RinseLevel:
    from .solving import solve

    verdict = solve(start(replace(level, tank=MOST_POURS)), meter)
    if not verdict.shortest:
        raise Refusal(verdict.reason)
    return replace(level, tank=len(verdict.plan))


def _add_grime(level: RinseLevel, dice: Dice, meter: Meter) -> RinseLevel:
    if not 1 <= level.tank <= MOST_POURS:
        raise Refusal(f"the tank must hold from 1 to {MOST_POURS} pours")
    for _ in range(_SOILINGS):
        dirty = soiled(cleaned(level), dice, meter.check)
        if dirty and dirty != cleaned(dirty):
            return dirty
    raise Refusal(f"none of the plans of {count(level.tank, 'pour')} that were tried could wash any more")


TASKS = (
    Task("fit-tank", "Fit the tank to the shortest plan", "Fit tank", "gauge", "K", _fit_tank),
    Task("soil", "Scatter fresh grime that the tank can wash", "Scatter", "blur", "G", _add_grime),
)
