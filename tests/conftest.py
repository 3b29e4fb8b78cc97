import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from pourwright.core.plugins import PLUGINS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Tests never touch the user's own folders. Compiled kernels are kept here between runs.
os.environ["POURWRIGHT_HOME"] = str(Path(__file__).parent.parent / ".pytest_cache" / "home")
if sys.platform == "linux":
    os.environ["QT_QPA_PLATFORM"] = "xcb"  # real windows under Xvfb, also on a Wayland desktop


@pytest.fixture
def plugins():
    """Whatever a test loads is forgotten after it."""
    yield PLUGINS
    PLUGINS.forget()
