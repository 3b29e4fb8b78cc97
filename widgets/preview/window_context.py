"""The OpenGL context that the editor's preview draws in. It belongs to no window, so floating a dock keeps it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import moderngl
from PySide6.QtCore import QObject
from PySide6.QtGui import QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from ...core.runtime.errors import CannotShow
from .renderer import Renderer


class _QtLoader:
    def load_opengl_function(self, name: str) -> int:
        return int(QOpenGLContext.currentContext().getProcAddress(name.encode()) or 0)


class WindowContext(QOpenGLContext):
    """It starts when it is first needed."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        wanted = QSurfaceFormat()
        wanted.setVersion(3, 3)
        wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
        self.setFormat(wanted)
        self._surface = QOffscreenSurface(None, self)
        self._renderer: Renderer | None = None

    @contextmanager
    def current(self) -> Iterator[None]:
        """Raises CannotShow, with the reason."""
        if not self.isValid():  # at first, and after the driver has been reset
            self._renderer = None
            if not self.create():
                raise CannotShow("this system offers none")
            self._surface.setFormat(self.format())
            self._surface.create()
        if not self.makeCurrent(self._surface):
            raise CannotShow("the driver refused to start it")
        try:
            yield
        finally:
            self.doneCurrent()

    @contextmanager
    def renderer(self) -> Iterator[Renderer]:
        with self.current():
            if self._renderer is None:
                moderngl.init_context(_QtLoader())
                self._renderer = Renderer(moderngl.get_context())
            yield self._renderer


@cache
def opengl_fault() -> str:
    """Why OpenGL 3.3 can't be used; empty if it can."""
    context = WindowContext()
    try:
        with context.current():
            major, minor = context.format().majorVersion(), context.format().minorVersion()
    except CannotShow as error:
        return str(error)
    if context.isOpenGLES() or (major, minor) < (3, 3):
        return f"this system offers {'OpenGL ES' if context.isOpenGLES() else 'OpenGL'} {major}.{minor}"
    return ""
