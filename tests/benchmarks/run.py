"""Print the figures of docs/contribute/benchmarks.md. Name benchmarks to run only those."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

BENCHMARKS = (
    "launching",
    "strokes",
    "solving",
    "generating",
    "generating_boards",
    "generating_rates",
    "variety",
    "chapter",
    "rating",
    "hiding",
    "demo_pass_rates",
    "tuning",
    "tuning_rates",
    "refitting",
    "special",
    "blockers",
    "fairness",
    "players",
    "traps",
    "catalogue",
    "saving",
    "importing",
    "bulk",
    "screenshots",
    "play_data",
    "particles",
    "drawing",
    "rinse",
    "rinse_packs",
    "aequor",
    "colours",
    "heavy",
)


if __name__ == "__main__":
    if len(sys.argv) == 2:
        sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "support")]
        if sys.argv[1] not in ("launching", "bulk"):  # which start processes of their own
            os.environ["POURWRIGHT_KERNELS"] = "compiled"
            importlib.import_module("precompile").load("sort", "special", "hidden", "players", "rinse", "aequor")
        importlib.import_module("virtual_screen").use_virtual_screen()
        for what, figure in importlib.import_module(sys.argv[1]).measure():
            print(f"| {what} | {figure} |", flush=True)
    else:  # each in a process of its own, so that none inherits another's memory
        for name in sys.argv[1:] or BENCHMARKS:
            print(f"\n## {name}\n", flush=True)
            subprocess.run([sys.executable, __file__, name], check=True)
