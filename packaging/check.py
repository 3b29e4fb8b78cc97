"""Install what is missing, then run every check and test. `--quick` leaves out the slow ones.

Other arguments go to pytest.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PROGRAMS, PYTHON, ROOT, prepare

QUICK = "--quick" in sys.argv
WORKERS = min(os.cpu_count() or 1, 4)
TIER = ("-m", "not slow") if QUICK else ()
FOR_PYTEST = [argument for argument in sys.argv[1:] if argument != "--quick"]

IN_TURN = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("lint-imports", "--no-cache"),
    ("python", "tests/support/precompile.py", str(WORKERS)),  # or each of pytest's workers would compile every kernel
    ("pytest", "-q", f"--numprocesses={WORKERS}", "--dist=worksteal", *TIER, *FOR_PYTEST),
)
ALONGSIDE = () if QUICK else (("pyright", "--pythonpath", str(PYTHON)),)
SETTINGS = {
    "POURWRIGHT_HOME": str(ROOT / ".pytest_cache" / "home"),  # as in tests/conftest.py
    # Every core has a worker, so the threads of software OpenGL and of numpy would only compete with them.
    "LP_NUM_THREADS": "0",
    "OPENBLAS_NUM_THREADS": "1",
}


def _run(check: tuple[str, ...], *, aloud: bool) -> subprocess.CompletedProcess[bytes]:
    if aloud:
        _announce(check)
    environment = os.environ | SETTINGS
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that tests start would compile the source again
    command = [PROGRAMS / check[0], *check[1:]]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=not aloud, check=False)


def _announce(check: tuple[str, ...]) -> None:
    print("==", *check, flush=True)


if __name__ == "__main__":
    prepare(for_tests=True)
    with ThreadPoolExecutor() as pool:
        running = {check: pool.submit(_run, check, aloud=False) for check in ALONGSIDE}
        failed = [check[0] for check in IN_TURN if _run(check, aloud=True).returncode]
    for check, future in running.items():
        _announce(check)
        done = future.result()
        sys.stdout.buffer.write(done.stdout + done.stderr)
        sys.stdout.flush()
        if done.returncode:
            failed.append(check[0])
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
