"""For scripts that open the window."""

import atexit
import os
import sys


def use_virtual_screen():
    """On Linux, so that the results do not depend on the desktop."""
    if sys.platform == "linux":
        from pyvirtualdisplay import Display

        os.environ["QT_QPA_PLATFORM"] = "xcb"
        atexit.register(Display(size=(1600, 900), color_depth=24).start().stop)  # after Qt has let go of it
