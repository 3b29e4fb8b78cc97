"""What the preview needs from each of a game's looks."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from ...core.colour.palette import Palette
from ...core.pack.style import Style
from ...core.preview.camera import Camera
from ...core.preview.show import Show
from .gl import Gl
from .surroundings import Surroundings


class Painter(Protocol):
    def paint(self) -> None: ...


@dataclass(frozen=True)
class PreviewLook:
    key: str
    label: str
    solid: bool  # seen in perspective, from an orbit
    demo: Path  # a pack that suits it
    show: Callable[[Style, Executor | None], Show]  # slow work goes to the executor; without one it is waited for
    painter: Callable[[Gl, Any, Camera, Palette], Painter]  # takes its own kind of show, and is made for each frame
    base: str = ""  # of a plug-in's look: the key of the one whose settings it takes
    surroundings: Callable[[Any], Surroundings] | None = None  # takes its own kind of show

    def as_fallback(self, why: str) -> "PreviewLook":
        """This look, marked as shown in place of a plug-in's look that is missing."""

        def show(style: Style, background: Executor | None) -> Show:
            made = self.show(style, background)
            made.fallback_reason = why
            return made

        return replace(self, show=show)
