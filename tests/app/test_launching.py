"""A new process: what it loads first, and what macOS needs of it, as far as Linux can show that."""

import subprocess
import sys

import pytest
from uncompiled_kernels import as_installed

pytestmark = pytest.mark.slow

_STACKS = """
import ctypes, threading
from PySide6.QtCore import QCoreApplication
from pourwright.app.jobs import Jobs
from pourwright.solver.search.threads import in_order

libc, application, jobs = ctypes.CDLL(None), QCoreApplication([]), Jobs()
libc.pthread_self.restype = ctypes.c_void_p

def stack(*_):
    attributes, size = ctypes.create_string_buffer(256), ctypes.c_size_t()
    libc.pthread_getattr_np(ctypes.c_void_p(libc.pthread_self()), attributes)
    libc.pthread_attr_getstacksize(attributes, ctypes.byref(size))
    return size.value >> 20

threading.stack_size(512 << 10)
pools = [pool.submit(stack).result() for pool in (jobs.urgent_pool(), jobs.batch_pool())]
print(*pools, *in_order(stack, "ab", 2), threading.stack_size() >> 10)
jobs.close()
"""

_FIRST_PAINT = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from pourwright.app.editor import Editor
from pourwright.widgets.board.canvas import Canvas

def paint(canvas, event):
    seen.append("pyqtgraph" in sys.modules)

def started():
    print(seen[0], "pyqtgraph" in sys.modules, flush=True)
    os._exit(0)

seen, Canvas.paintEvent, application, home = [], paint, QApplication([]), Path(os.environ["POURWRIGHT_HOME"])
editor = Editor(home, home, home)
editor.events.started.connect(started)
editor.show()
application.exec()
"""


def printed(code, home):
    environment = as_installed(home)
    return subprocess.run([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, text=True).stdout


def test_every_worker_has_a_large_stack_and_the_programs_own_setting_stays(tmp_path):
    assert printed(_STACKS, tmp_path) == "16 16 16 16 512\n"


def test_the_board_is_painted_before_pyqtgraph_loads(tmp_path):
    assert printed(_FIRST_PAINT, tmp_path) == "False True\n"
