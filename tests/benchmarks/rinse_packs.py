"""The processor time of whole Rinse packs, through the real command on one thread, less its start-up.

Set BASELINE to a folder that holds another checkout, named `pourwright`, to measure that in turn with this one.
SEEDS is the number of packs for each curve.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
SEEDS = range(1, 1 + int(os.environ.get("SEEDS", 3)))
ANY_SIZE = {"poursFrom": 1, "poursTo": 7, "width": 11, "height": 13, "shrink": True}
PIECES = {}, {"mud": 1}, {"baths": 1}, {"plugs": 1}, {"trays": 1}, {"plugs": 1, "trays": 1}


def aimed(tiers, targets):
    return {"tiers": [ANY_SIZE | tier for tier in tiers], "targets": targets, "tolerance": 2}


CURVES = {
    "Default pack": None,
    "Ramp from 15 to 85": aimed([{"levels": 30}], [round(15 + 70 * i / 29) for i in range(30)]),
    "Sawtooth from 20 to 80, with pieces": aimed(
        [{"levels": 5} | pieces for pieces in PIECES], [20 + 8 * (i // 5) + 5 * (i % 5) for i in range(30)]
    ),
}
SMALLEST = aimed([{"levels": 1, "poursTo": 2}], [25])


def run(root, curve, seed):
    """Seconds of processor time, and the levels on target."""
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "curve.json"), Path(folder, "pack.json")
        file.write_text(json.dumps(curve))
        flags = [
            "--game",
            "rinse",
            "--seed",
            str(seed),
            "--jobs",
            "1",
            "-o",
            out,
            *(["--curve", file] if curve else []),
        ]
        command = [sys.executable, "-P", "-m", "pourwright", "generate", *flags]
        changes = {"PYTHONPATH": str(root.parent), "POURWRIGHT_KERNELS": "compiled"}
        with subprocess.Popen(command, env=os.environ | changes, stdout=subprocess.DEVNULL) as process:
            usage = os.wait4(process.pid, 0)[2]
        levels = json.loads(out.read_text())["levels"]
    return usage.ru_utime + usage.ru_stime, sum("flag" not in level["generator"] for level in levels)


def measure():
    roots = [ROOT, *([Path(os.environ["BASELINE"], "pourwright")] if "BASELINE" in os.environ else [])]
    start_up = [min(run(root, SMALLEST, 1)[0] for _ in range(2)) for root in roots]  # the first may compile
    yield "Start-up", "; baseline: ".join(f"{seconds:.1f} s" for seconds in start_up)
    for name, curve in CURVES.items():
        runs = zip(*([run(root, curve, seed) for root in roots] for seed in SEEDS), strict=True)
        figures, totals = [], []
        for each, less in zip(runs, start_up, strict=True):
            times, hits = [seconds - less for seconds, _ in each], sum(hit for _, hit in each)
            totals.append(sum(times))
            figures.append(f"median {statistics.median(times):.1f} s, total {sum(times):.1f} s, {hits} on target")
        ratios = "".join(f"; {totals[0] / total:.2f} of its total" for total in totals[1:])
        yield f"{name}, {len(SEEDS)} packs of 30", "; baseline: ".join(figures) + ratios
