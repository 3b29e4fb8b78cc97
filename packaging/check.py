"""Install what is missing, then run every check and test. Arguments go to pytest."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PROGRAMS, PYTHON, ROOT, prepare

IN_TURN = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("lint-imports", "--no-cache"),
    ("pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *sys.argv[1:]),
)
ALONGSIDE = ("pyright", "--pythonpath", str(PYTHON))  # it keeps one core busy for a minute


def _run(check: tuple[str, ...], *, aloud: bool) -> subprocess.CompletedProcess[bytes]:
    if aloud:
        _announce(check)
    return subprocess.run([PROGRAMS / check[0], *check[1:]], cwd=ROOT, capture_output=not aloud, check=False)


def _announce(check: tuple[str, ...]) -> None:
    print("==", *check, flush=True)


if __name__ == "__main__":
    prepare(for_tests=True)
    with ThreadPoolExecutor() as pool:
        alongside = pool.submit(_run, ALONGSIDE, aloud=False)
        failed = [check[0] for check in IN_TURN if _run(check, aloud=True).returncode]
    _announce(ALONGSIDE)
    typed = alongside.result()
    sys.stdout.buffer.write(typed.stdout + typed.stderr)
    sys.stdout.flush()
    failed += [ALONGSIDE[0]] if typed.returncode else []
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
