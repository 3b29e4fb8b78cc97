"""The stream between two tubes, and its splash."""

from abc import abstractmethod
from typing import TypeVar

import numpy as np

from ....core.sort.preview.liquid import Layers, LiquidShow, Pour
from ....core.sort.preview.stream import course, droplets, landing, strength
from ....core.sort.preview.tubes import ShownTube
from ...preview.gl import Shader
from .framing import Uniforms
from .tubes import BALL, TubePainter

S = TypeVar("S", bound=LiquidShow)

_STREAM, _CROWN = Shader("ribbon", "stream"), Shader("flat", "crown")


class StreamPainter(TubePainter[S]):
    @abstractmethod
    def liquid(self, tube: ShownTube, layers: Layers, uniforms: Uniforms) -> None: ...

    def contents(self, tube: ShownTube, uniforms: Uniforms) -> None:
        layers = self.show.layers(tube)
        pour = self.show.pour_into(tube.index)
        surface = layers.tops[-1] if layers.tops else 0.0
        impact = (landing(tube.vessel, surface), strength(pour)) if pour else (0.0, 0.0)
        if pour and not self.show.solid:
            self._stream(pour, tube, surface)
        self.liquid(tube, layers, uniforms | {"impact": impact})
        if pour and self.show.solid:  # in front of the surface that it lands on
            self._stream(pour, tube, surface)
        if pour and impact[1] and surface > 0.15:
            self._splash(pour, tube.foot[0] + impact[0], tube.foot[1] + surface * tube.size)

    def entering_or_leaving(self, tube: ShownTube, uniforms: Uniforms) -> None:
        if pour := self.show.pour_into(tube.index):
            self._stream(pour, tube, tube.vessel.height / 2)

    def _stream(self, pour: Pour, target: ShownTube, surface: float) -> None:
        """A ribbon that faces the camera along its whole length."""
        points, widths, gone = course(self.show, pour, surface)
        points = np.column_stack([points, np.zeros(len(points))])
        across = np.cross(np.gradient(points, axis=0), self.camera.axes[2])
        across *= (0.625 * widths / np.maximum(np.linalg.norm(across, axis=1), 1e-9))[:, None]
        edges = [np.column_stack([points + side * across, np.full(len(gone), side), gone]) for side in (-1, 1)]
        ribbon = np.stack(edges, axis=1).reshape(-1, 5)
        uniforms = self.framed(np.eye(4)) | {"colour": self.colour(pour.colour)}
        self.gl.strip(_STREAM, uniforms, ribbon, "3f 2f", "a_position", "a_place")

    def _splash(self, pour: Pour, x: float, y: float) -> None:
        colour, force = self.colour(pour.colour), strength(pour)
        crown = {"box": (-0.36, -0.08, 0.36, 0.24), "colour": colour, "strength": force}
        self.gl.square(_CROWN, self.upright(x, y) | crown)
        bright = tuple(0.8 * part + 0.24 for part in colour)
        for across, up, forward, radius in droplets(self.show.time):
            uniforms = self.facing(x + across, y + up * force, forward, radius * force)
            self.gl.square(BALL.given(SYMBOL=False), uniforms | {"colour": bright, "depth": 0.55})
