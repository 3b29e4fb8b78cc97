"""A second process that compiles kernels into the cache, so that this one keeps Python's lock and can exit at any time.

It shares no terminal or pipe with whoever started us. It ends when we do, or when it has been idle for a while.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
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
            _stop()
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
def _stop() -> None:
    if _child:
        with _child:
            _child.kill()


def serve() -> NoReturn:
    """The second process. It answers each request with one byte."""
    requests = queue.SimpleQueue[Any]()

    def listen() -> None:
        try:
            with open(0, "rb") as pipe:
                while True:
                    requests.put(pickle.load(pipe))
        finally:
            os._exit(0)  # even in the middle of compiling

    threading.Thread(target=listen, daemon=True).start()
    try:
        from .compiler import load

        while True:
            module, name, samples = requests.get(timeout=_IDLE)
            load(getattr(import_module(module), name), samples)
            os.write(1, b".")
    finally:
        os._exit(0)
