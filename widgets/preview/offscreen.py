"""Pictures of a screen with no window, and so with no display."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl
from PIL import Image
from PySide6.QtGui import QOpenGLContext

from ...core.colour.vision import Vision, filter_for
from ...core.runtime.errors import CannotShow
from .renderer import Projector
from .screen import Screen


class Studio:
    def __init__(self, projector: Projector, *, draft: bool) -> None:
        self._projector, self._draft = projector, draft

    def shoot(self, screen: Screen, *, hud: bool = True, vision: Vision = Vision.NORMAL) -> Image.Image:
        sheet = self._projector.draw(screen, draft=self._draft, hud=hud, lens=filter_for(vision))
        return Image.frombytes("RGB", sheet.texture.size, sheet.framebuffer.read(components=4), "raw", "RGBX", 0, -1)


@contextmanager
def open_studio(*, draft: bool = False) -> Iterator[Studio]:
    """For the calling thread alone. Fonts need a QApplication to exist."""
    settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    if settings:  # the names without a version come only with development packages
        settings |= {"libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    if windowed := QOpenGLContext.currentContext():  # a thread can't hold both kinds
        windowed.doneCurrent()
    try:
        context = moderngl.create_standalone_context(require=330, **settings)
    except Exception as error:  # the only kind that it raises
        raise CannotShow(f"drawing needs OpenGL 3.3, which can't be started here ({error})") from error
    try:
        with context:  # which leaves the thread with no context, as releasing alone would not
            yield Studio(Projector(context), draft=draft)
    finally:
        context.release()
