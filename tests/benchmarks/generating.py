"""The generator's speed, through the real command, less the time that it takes to start."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def run(curve, jobs):
    """Seconds, peak megabytes, and the scores."""
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "curve.json"), Path(folder, "pack.json")
        file.write_text(json.dumps(curve))
        command = [sys.executable, "-m", "pourwright", "generate", "-o", out, "--curve", file, "--jobs", str(jobs)]
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - began
        scores = [level["difficulty"]["score"] for level in json.loads(out.read_text())["levels"]]
    return seconds, usage.ru_maxrss / 1024, scores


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
    yield "10,000 of them against 1,000", f"{ratio:.1f} times as long, {large[1]:.0f} MB at the peak"
    curve = sawtooth(1000)
    (one, _, _), (two, _, scores) = run(curve, 1), run(curve, 2)
    hits = sum(abs(score - target) <= 2 for score, target in zip(scores, curve["targets"], strict=True))
    yield "1,000 on a 4–12-colour sawtooth, two workers, with start-up", f"{two:.1f} s, {hits:,} within 2 points"
    yield "The same, two workers against one", f"{(one - start_up) / (two - start_up):.2f} times as fast"
    seconds = run({"tiers": [{"levels": 100, "colorsFrom": 4, "colorsTo": 8, "minScore": 95}]}, 2)[0]
    yield "100 levels of 4–8 colours aimed out of reach, with start-up", f"{seconds:.1f} s"
