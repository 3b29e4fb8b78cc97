"""Tests, and the processes that they start, run compiled kernels unless they ask `uncompiled_kernels` otherwise."""

import os

from pourwright.core.runtime.kernels import compiled_only

os.environ["POURWRIGHT_KERNELS"] = "compiled"
compiled_only()
