"""A second process that compiles kernels into the cache, so that this one keeps Python's lock and can exit at any time.

It shares no terminal or pipe with whoever started us. It ends when it has been idle for a while, or when we do.
Then it first finishes the kernel in hand, or a command that is quicker than the compiler would never fill the cache.
"""

import atexit
import os
import pickle
import queue
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from . import kernel_cache

BUNDLE_VARIABLE = "POURWRIGHT_COMPILE_PROCESS"  # makes the bundle's own program serve, since it has no `python -c`
_IDLE = 15  # seconds

command: list[str] = []  # empty where Python is embedded in another program, which must not be started again
if Path(sys.executable or "").name.lower().startswith("python"):
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
_turn = threading.Lock()
_child: subprocess.Popen[bytes] | None = None


def compile_into_cache(kernel: Any, samples: tuple[Any, ...]) -> None:
    """If this fails, the caller finds the cache without the kernel and compiles it itself."""
    global _child
    if not (command and os.access(kernel_cache.folder(), os.W_OK)):
        return
    with _turn, suppress(OSError, ValueError):  # the pipes are closed as we exit
        if _child is None or _child.poll() is not None:
            _let_go()
            _child = _start()
        assert _child.stdin and _child.stdout
        _child.stdin.write(pickle.dumps((kernel.__module__, kernel.__name__, samples)))
        _child.stdout.read(1)


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), BUNDLE_VARIABLE: "1"},
        start_new_session=True,  # Ctrl+C is for us to handle
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


@atexit.register
def _let_go() -> None:
    if _child:
        _child.returncode = 0  # so that Popen neither waits for it nor warns that it runs on
        _child.__exit__(None, None, None)


def serve() -> NoReturn:
    """The second process. It answers each request with one byte."""
    requests = queue.SimpleQueue[Any]()
    markers: list[Path] = []

    def listen() -> None:
        with suppress(Exception), open(0, "rb") as pipe:
            while True:
                requests.put(pickle.load(pipe))
        # A script may run many commands in a row. Only one of their compilers a minute stays behind.
        marker = kernel_cache.folder() / f"finishing-{time.time() // 60:.0f}"
        try:
            marker.mkdir()
        except OSError:
            os._exit(0)
        markers.append(marker)
        requests.put(None)

    threading.Thread(target=listen, daemon=True).start()
    try:
        from .compiler import load

        while request := requests.get(timeout=_IDLE):
            module, name, samples = request
            load(getattr(import_module(module), name), samples)
            os.write(1, b".")
    finally:
        for marker in markers:
            shutil.rmtree(marker, ignore_errors=True)
        os._exit(0)
