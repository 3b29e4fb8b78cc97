"""What the benchmarks of Rinse and Aequor measure alike."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pourwright.core.curve.difficulty import scored
from pourwright.solver.analysis import rate, solve
from pourwright.solver.search.budget import Budget, Sampling


def spread(figures):
    deciles = statistics.quantiles(figures, n=10)
    return " / ".join(f"{deciles[index]:,.0f}" for index in (0, 4, 8))


def scores(game, by_length):
    steady = []
    for length, levels in by_length.items():
        rated = [
            [scored(game, rate(game, level, verdict, Budget(), Sampling(seed=s)).facts, {})["score"] for s in (0, 1)]
            for level, verdict in ((level, solve(game, level, Budget())) for level in levels)
        ]
        steady += [abs(one - other) <= 2 for one, other in rated]
        yield f"Scores, {length} {game.wording.move_noun}s", spread([one for one, _ in rated])
    yield "Within 2 points under another seed", f"{statistics.fmean(steady):.1%} of {len(steady)}"


def default_pack(game):
    times, hits = [], 0
    for seed in range(1, 11):
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--game", game.key, "--seed", str(seed), "--jobs", "2", "-o", Path(folder, "pack.json")]
            began = time.perf_counter()
            done = subprocess.run([sys.executable, "-m", "pourwright", "generate", *flags], capture_output=True)
        times.append(time.perf_counter() - began)
        hits += b"30 on the curve" in done.stdout
    return "Default pack, 10 seeds", f"{statistics.median(times):.1f} s, {max(times):.1f} s at most; {hits} all hit"
