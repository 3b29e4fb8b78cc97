"""Install what is missing, then run every check and test. Arguments go to pytest."""

import subprocess
import sys

from environment import PROGRAMS, PYTHON, ROOT, prepare

CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("pyright", "--pythonpath", str(PYTHON)),
    ("lint-imports", "--no-cache"),
    ("pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *sys.argv[1:]),
)

if __name__ == "__main__":
    prepare(for_tests=True)
    failed = []
    for program, *arguments in CHECKS:
        print(f"== {program} {' '.join(arguments)}", flush=True)
        if subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT):
            failed.append(program)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
