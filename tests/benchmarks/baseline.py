"""The plain C++ A* that the sort solver is measured against. It needs g++ or the compiler that CXX names."""

import os
import subprocess
import tempfile
from pathlib import Path

UNSOLVABLE, OVER_BUDGET = -1, -2


def baseline(puzzles, states=20_000_000):
    """For each: its length or one of the above, and milliseconds."""
    lines = []
    for puzzle in puzzles:
        slots = [unit for tube in puzzle.tubes for unit in (*tube.units, *[0] * (puzzle.capacity - len(tube.units)))]
        lines.append(" ".join(map(str, (puzzle.mode, puzzle.capacity, len(puzzle.tubes), *slots))))
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "baseline"), Path(__file__).with_suffix(".cpp")
        compiler = os.environ.get("CXX", "g++"), "-O3", "-march=native", "-std=c++17"
        subprocess.run([*compiler, "-o", program, source], check=True)
        done = subprocess.run(
            [program, str(states)], input="\n".join(lines), capture_output=True, text=True, check=True
        )
    return [(int(length), float(ms)) for length, _, ms in map(str.split, done.stdout.splitlines())]
