"""What the preview needs from each of a game's looks."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...core.colour.palette import Palette
from ...core.pack.style import Style
from ...core.preview.camera import Camera
from ...core.preview.show import Show
from .gl import Gl


@dataclass(frozen=True)
class PreviewLook:
    key: str
    label: str
    solid: bool  # seen in perspective, from an orbit
    demo: Path  # a pack that suits it
    show: Callable[[Style, Executor | None], Show]  # slow work goes to the executor; without one it is waited for
    draw: Callable[[Gl, Any, Camera, Palette], None]  # takes its own kind of show
    base: str = ""  # of a plug-in's look: the key of the one whose settings it takes

    def as_fallback(self, why: str) -> "PreviewLook":
        """For a plug-in's look that can't be had."""

        def show(style: Style, background: Executor | None) -> Show:
            made = self.show(style, background)
            made.fallback_reason = why
            return made

        return replace(self, show=show)
