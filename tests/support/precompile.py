"""Compile every kernel into the cache that POURWRIGHT_HOME names: `python tests/support/precompile.py [PROCESSES]`."""

import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from pourwright.core.game.registry import GAMES
from pourwright.core.players.audience import Player
from pourwright.core.runtime.kernels import compiled_only
from pourwright.core.runtime.rng import Rng
from pourwright.core.sort.blockers.gates import Blocks, Gate, Trigger
from pourwright.core.sort.edits import deal
from pourwright.core.sort.level import Mode, SortLevel, Tube
from pourwright.solver import analysis
from pourwright.solver.analysis import estimate_fairness
from pourwright.solver.registry import strategy_of
from pourwright.solver.search import states
from pourwright.solver.search.budget import Budget, Meter, Sampling, Trial
from pourwright.solver.sort.standard import known

_STANDARD = SortLevel(2, Mode.RUN, (Tube((1, 2)), Tube((2, 1)), Tube()))


def _solve(key, puzzle):
    for budget in (Budget(weight=2), Budget()):
        verdict = analysis.solve_and_rate(GAMES[key], puzzle, budget, Sampling())
        assert verdict.facts, verdict
    estimate_fairness(GAMES[key], puzzle, verdict, Budget(), Trial(games=1))


def sort():
    for reindex in (states._reindex, known.reindex):
        reindex(states.allocate(1, 1, known.NOTES), 0, 0)
    _solve("sort", _STANDARD)
    _solve("sort", deal(replace(_STANDARD, capacity=4), 10, 3, Rng(1)))  # so large that its rating forgets positions


def hidden():
    _solve("sort", _STANDARD.with_tubes([Tube((1, 2), hidden=(0,)), Tube((2, 1), hidden=(0,)), Tube()]))


def special():
    _solve("sort", _STANDARD.with_tube(0, replace(_STANDARD.tubes[0], gate=Gate(Blocks.OUT, Trigger.MOVES, 1))))


def players():
    for level in (_STANDARD, _STANDARD.with_tube(0, Tube((1, 2), hidden=(0,)))):
        strategy_of(GAMES["sort"]).play_games(level, Player(2, 0.2), 1, 0, Meter(Budget()))


def rinse():
    from pourwright.core.rinse import flow
    from pourwright.core.rinse.bit_masks import to_planes
    from pourwright.core.rinse.level import RinseLevel

    flow.step(to_planes((".", "1")), 0, 0)
    _solve("rinse", RinseLevel(("...", "1.1"), 2))


def aequor():
    from pourwright.core.aequor import flow
    from pourwright.core.aequor.level import Chamber
    from pourwright.core.game.editing import Spot

    chamber = Chamber(1, (1, 0, 1), (0, 0, 0), (Spot(1, 0),), 1, 0)
    for kernel in (flow.drop, flow.jar, flow.settle, flow.cut, flow.chisel):
        kernel(flow.to_well(chamber), 0)
    _solve("aequor", chamber)


def fluid():
    from pourwright.core.preview.fluid.simulation import warm_up

    warm_up()


PARTS = {
    part.__name__: part for part in (sort, fluid, special, aequor, hidden, players, rinse)
}  # `hidden` reuses `sort`


def load(*parts):
    """Into this process, which from now on runs only compiled kernels."""
    compiled_only()
    for name in parts or PARTS:
        PARTS[name]()


def compile_all(processes):
    with ThreadPoolExecutor(processes) as pool:
        list(pool.map(lambda name: subprocess.run([sys.executable, __file__, name], check=True), PARTS))


if __name__ == "__main__":
    gc.disable()  # the process is short, and the compiler makes millions of objects
    word = sys.argv[1] if len(sys.argv) > 1 else "2"
    compile_all(int(word)) if word.isdigit() else load(word)
