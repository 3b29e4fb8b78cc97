"""Aequor: solving against the oracle, verdicts, scores, the default pack, and drawing."""

import time

from drawing import frame_rate
from fresh_boards import default_pack, scores, spread
from oracles import aequor_oracle as oracle
from PySide6.QtWidgets import QApplication
from wells import AEQUOR, state

from pourwright.core.runtime.rng import Rng
from pourwright.solver.analysis import solve
from pourwright.solver.search.budget import Budget
from pourwright.widgets.registry import SKINS


def chambers(moves, count):
    """Shuffles of that length, with their exact budgets. The generator's own would lean to those that are quick."""
    dice, found = Rng(moves), []
    while len(found) < count:
        basins = min(moves, dice.between(2, 5))
        knobs = {"moves": moves, "basins": basins, "seeds": basins, "drowned": dice.between(1, 2) if moves > 2 else 0}
        chamber = AEQUOR.editing.shuffle(AEQUOR.editing.blank(), knobs, dice)
        if len(solve(AEQUOR, chamber, Budget()).plan) == moves == chamber.jars + chamber.chisels:
            found.append(chamber)
    return found


def against_the_oracle(chamber):
    began = time.perf_counter()
    oracle.canonical(state(chamber), chamber.seeds, chamber.jars, chamber.chisels)
    return (time.perf_counter() - began) * 1e3 / solve(AEQUOR, chamber, Budget()).ms


def measure():
    by_length = {length: chambers(length, 60 if length == 8 else 30) for length in range(2, 9)}
    yield "Times as fast as the oracle, 5 moves", spread(list(map(against_the_oracle, by_length[5])))
    yield "Verdict, 8 moves", spread([solve(AEQUOR, chamber, Budget()).ms for chamber in by_length[8]]) + " ms"
    yield from scores(AEQUOR, by_length)
    yield default_pack(AEQUOR)
    QApplication.instance() or QApplication([])
    look = SKINS["aequor"].usual_look(AEQUOR.editing.blank())
    yield "Frames a second: full, draft", ", ".join(f"{frame_rate(look, draft):.0f}" for draft in (False, True))
