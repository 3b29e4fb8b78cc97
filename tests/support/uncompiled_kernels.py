"""Tests run compiled kernels, unless they ask for this."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from pourwright.core.runtime import uncompiled
from pourwright.core.runtime.kernels import Kernel, this_thread


def _call(kernel, *arguments):
    if this_thread.in_kernel:
        return kernel.function(*arguments)
    with patch.object(this_thread, "in_kernel", True):
        return uncompiled.run(kernel.function, arguments, lambda: None)


@contextmanager
def kernels_as(form):
    """`form` is "plain" or "compiled"."""
    with patch.object(Kernel, "__call__", _call if form == "plain" else Kernel.__call__):
        yield


def as_installed(home=None):
    """The environment of a process that chooses for itself when to compile."""
    environment = {name: value for name, value in os.environ.items() if name != "POURWRIGHT_KERNELS"}
    return environment | ({"POURWRIGHT_HOME": str(home)} if home else {})
