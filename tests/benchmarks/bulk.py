"""The real `convert` on many levels: an import from text, and a CSV report. Times are the process's processor time.

Set BASELINE to a folder that holds another checkout, named `pourwright`, to measure that in turn with this one.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from boards import board, deal
from launching import ROOT, compared, environment

IMPORTED, REPORTED = 100_000, 10_000


def write_levels(path, count):
    """Water levels of 5 to 12 colours, one a line."""
    rng = random.Random(1)
    boards = (board(deal(rng, rng.randint(5, 12))) for _ in range(count))
    path.write_text("".join(";".join(",".join(map(str, tube)) for tube in tubes) + "\n" for tubes in boards))
    return path


def convert(root, home, source, out):
    """Seconds, and the peak in megabytes."""
    command = [sys.executable, "-P", "-m", "pourwright", "convert", source, out]
    with subprocess.Popen(
        command, env=environment(root, home), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as run:
        said = run.stdout.read()
        _, status, usage = os.wait4(run.pid, 0)
    assert status == 0, said
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def in_turn(homes, source, suffix):
    """Every checkout converts the same file. Gives the figures, and the last one's output, which all can read."""
    outs = [source.with_name(f"{source.stem}-{number}{suffix}") for number in range(len(homes))]
    runs = [convert(root, home, source, out) for (root, home), out in zip(homes.items(), outs, strict=True)]
    seconds, peaks = zip(*runs, strict=True)
    return f"{compared(seconds)}; a peak of {' against '.join(f'{peak:.0f}' for peak in peaks)} MB", outs[-1]


def measure():
    roots = [ROOT, *([Path(os.environ["BASELINE"], "pourwright")] if "BASELINE" in os.environ else [])]
    with tempfile.TemporaryDirectory() as folder:
        homes = {root: str(Path(folder, f"home-{number}")) for number, root in enumerate(roots)}

        def imported(name, count):
            return in_turn(homes, write_levels(Path(folder, f"{name}.txt"), count), ".json")

        in_turn(homes, imported("warming", 200)[1], ".csv")  # compiles the bytecode and the kernels
        yield f"Importing {IMPORTED:,} levels from text", imported("import", IMPORTED)[0]
        yield f"The CSV report of {REPORTED:,} levels", in_turn(homes, imported("report", REPORTED)[1], ".csv")[0]
