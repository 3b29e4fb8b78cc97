"""The stream between two tubes, and its splash."""

from abc import abstractmethod
from functools import cached_property
from typing import TypeVar

import numpy as np

from ....core.preview import eases
from ....core.sort.preview.layers import Layers
from ....core.sort.preview.liquid import LiquidShow
from ....core.sort.preview.pour import Pour
from ....core.sort.preview.stream import Course, course, droplets, landing, strength
from ....core.sort.preview.tubes import ShownTube
from ...preview.gl import Shader
from .framing import Uniforms
from .tubes import BALL, TubePainter

S = TypeVar("S", bound=LiquidShow)

_STREAM, _CROWN = Shader("ribbon", "stream"), Shader("flat", "crown")
_FRINGE = 1.5  # pixels beside a stream, in which its edge is smoothed


class StreamPainter(TubePainter[S]):
    """A stream is drawn twice: inside its target's glass, and with its source, over all that stands behind it."""

    @abstractmethod
    def liquid(self, tube: ShownTube, layers: Layers, uniforms: Uniforms) -> None: ...

    def contents(self, tube: ShownTube, uniforms: Uniforms) -> None:
        layers = self.show.layers(tube)
        pour = self.show.pour_into(tube.index)
        surface = layers.tops[-1] if layers.tops else 0.0
        impact = (landing(tube.vessel, surface), strength(pour)) if pour else (0.0, 0.0)
        self._around_stream(tube, layers, uniforms | {"impact": impact})
        if pour and impact[1] and surface > 0.15 and self.style["streamWidth"]:
            self._splash(pour, tube.foot[0] + impact[0], tube.foot[1] + surface * tube.size)

    def entering_or_leaving(self, tube: ShownTube, uniforms: Uniforms) -> None:
        self._stream(self.show.pour_into(tube.index), above=False)

    def _tube(self, seen: ShownTube) -> None:
        super()._tube(seen)
        self._stream(self.show.pour_from(seen.index), above=True)

    def _around_stream(self, tube: ShownTube, layers: Layers, uniforms: Uniforms) -> None:
        """Flat liquid covers the end of a stream. In 3D, the stream is in front of the surface that it lands on."""
        pour = self.show.pour_into(tube.index)
        if not self.show.solid:
            self._stream(pour, above=False)
        self.liquid(tube, layers, uniforms)
        if self.show.solid:
            self._stream(pour, above=False)

    @cached_property
    def _courses(self) -> dict[Pour, Course]:
        return {pour: self._course(pour) for pour in self.show.pours if self.style["streamWidth"]}

    def _course(self, pour: Pour) -> Course:
        return course(self.show, pour, self.show.layers(pour.target))

    def _stream(self, pour: Pour | None, *, above: bool) -> None:
        """Draw the part above the target's rim, or the rest, as a ribbon that faces the camera."""
        if pour is None or pour not in self._courses:
            return
        middles, halves, gone, head, tail = self._courses[pour]
        over = middles[:, 1] - self._front_of_rim(pour.target)
        rim = int(np.argmax(np.append(over[:-1] < 0, True)))
        part = slice(0, rim + 1) if above else slice(max(rim - 2, 0), None)
        opacity = np.minimum((gone - gone[0]) / 0.3, over / 0.05) if above else (gone[-1] - gone) / 0.09
        widths = np.hypot(*halves.T)
        reaches = widths + _FRINGE / self.camera.scale
        ways = halves / np.maximum(widths, 1e-9)[:, None]
        across = (ways[:, :1] * self.camera.axes[0] + ways[:, 1:] * (0, 1, 0)) * reaches[:, None]
        points = np.column_stack([middles, 0 * gone])
        edges = [np.column_stack([points + side * across, side * reaches, widths, gone, opacity]) for side in (-1, 1)]
        uniforms = self.framed(np.eye(4)) | {"colour": self.colour(pour.colour), "ends": (tail, head)}
        uniforms["parting"] = eases.smooth(3 * pour.tail)
        self.gl.strip(_STREAM, uniforms, np.stack(edges, axis=1)[part].reshape(-1, 7), "3f 4f", "a_position", "a_place")

    def _front_of_rim(self, tube: ShownTube) -> float:
        """The height at which a stream goes out of sight behind the near half of a rim."""
        left, right = tube.vessel.walls(tube.vessel.height)
        ray = self.camera.eye - (tube.foot[0], tube.top, 0)
        lower = (right - left) / 2 * tube.size * ray[1] / np.hypot(ray[0], ray[2]) if self.show.solid else 0
        return tube.top + 0.09 - max(float(lower), 0)

    def _splash(self, pour: Pour, x: float, y: float) -> None:
        colour, force = self.colour(pour.colour), strength(pour)
        crown = {"box": (-0.36, -0.08, 0.36, 0.24), "colour": colour, "strength": force}
        self.gl.square(_CROWN, self.upright(x, y) | crown)
        bright = tuple(0.8 * part + 0.24 for part in colour)
        for across, up, forward, radius in droplets(self.show.time):
            uniforms = self.facing(x + across, y + up * force, forward, radius * force)
            self.gl.square(BALL.given(SYMBOL=False), uniforms | {"colour": bright, "depth": 0.55})
