"""The generator's speed, through the real command, less the time that it takes to start.

`python tests/benchmarks/generating.py FOLDER` compares it with the checkout in FOLDER/pourwright, by processor time.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def run(curve, jobs, env=None):
    """Seconds, what the process used, and the scores."""
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "curve.json"), Path(folder, "pack.json")
        file.write_text(json.dumps(curve))
        options = "-o", out, "--curve", file, "--jobs", str(jobs)
        command = [sys.executable, "-P", "-m", "pourwright", "generate", *options]
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env) as process:
            usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - began
        scores = [level["difficulty"]["score"] for level in json.loads(out.read_text())["levels"]]
    return seconds, usage, scores


def plain(levels):
    return {"tiers": [{"levels": levels, "colorsFrom": 5, "colorsTo": 7}]}


def sawtooth(levels):
    targets = [round(20 + 30 * i / levels + 4 * (i % 5)) for i in range(levels)]
    return {"tiers": [{"levels": levels, "colorsFrom": 4, "colorsTo": 12}], "targets": targets, "tolerance": 2}


def measure():
    start_up = min(run(plain(1), 1)[0] for _ in range(3))
    small, large = run(plain(1000), 1), run(plain(10_000), 1)
    yield "5–7-colour water levels a second, one worker", f"{1000 / (small[0] - start_up):.0f}"
    ratio = (large[0] - start_up) / (small[0] - start_up)
    yield "10,000 of them against 1,000", f"{ratio:.1f} times as long, {large[1].ru_maxrss / 1024:.0f} MB at the peak"
    curve = sawtooth(1000)
    (one, _, _), (two, _, scores) = run(curve, 1), run(curve, 2)
    hits = sum(abs(score - target) <= 2 for score, target in zip(scores, curve["targets"], strict=True))
    yield "1,000 on a 4–12-colour sawtooth, two workers, with start-up", f"{two:.1f} s, {hits:,} within 2 points"
    yield "The same, two workers against one", f"{(one - start_up) / (two - start_up):.2f} times as fast"
    seconds = run({"tiers": [{"levels": 100, "colorsFrom": 4, "colorsTo": 8, "minScore": 95}]}, 2)[0]
    yield "100 levels of 4–8 colours aimed out of reach, with start-up", f"{seconds:.1f} s"


def compare(folder, rounds=5):
    """With one worker, this checkout and the other in turn."""

    def seconds(curve, env):
        usage = run(curve, 1, env)[1]
        return usage.ru_utime + usage.ru_stime

    envs = None, os.environ | {"PYTHONPATH": str(folder), "POURWRIGHT_HOME": str(folder / "home")}
    start_ups = [min(seconds(plain(20), env) for _ in range(3)) for env in envs]  # the first run may compile
    for what, make, levels in (("5–7 colours", plain, 2000), ("A sawtooth", sawtooth, 300)):
        pairs = [
            [seconds(make(levels + 20), env) - start_up for env, start_up in zip(envs, start_ups, strict=True)]
            for _ in range(rounds)
        ]
        ours, theirs = (levels * rounds / sum(column) for column in zip(*pairs, strict=True))
        median = statistics.median(other / own for own, other in pairs)
        print(
            f"{what}: {ours:.0f} a second against {theirs:.0f}, {ours / theirs:.2f} times; median {median:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    compare(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:]))
