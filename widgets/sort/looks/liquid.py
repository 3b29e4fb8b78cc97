"""Layered liquid, and the stream between two tubes."""

import math
from typing import TypeVar

import numpy as np

from ....core.sort.preview.liquid import MOST_LAYERS, Layers, LiquidShow, Pour
from ....core.sort.preview.show import TubeView
from ....core.sort.preview.stream import course, droplets, landing, strength
from ....core.style import rgb
from ...preview.gl import Shader
from ...preview.projector import PICTURE
from . import lathe
from .framing import Uniforms
from .tubes import BALL, TubePainter

S = TypeVar("S", bound=LiquidShow)

_FLAT, _SOLID = Shader("flat", "liquid_flat"), Shader("solid", "liquid_solid")
_STREAM, _CROWN = Shader("ribbon", "stream"), Shader("flat", "crown")


class LiquidPainter(TubePainter[S]):
    def contents(self, index: int, tube: TubeView, uniforms: Uniforms) -> None:
        layers = self.show.layers(tube)
        pour = self.show.pour_into(index)
        surface = layers.tops[-1] if layers.tops else 0.0
        impact = (landing(self.vessel, surface), strength(pour)) if pour else (0.0, 0.0)
        if pour and not self.show.solid:
            self._stream(pour, tube, surface)
        self.liquid(tube, layers, uniforms | {"impact": impact})
        if pour and self.show.solid:  # in front of the surface that it lands on
            self._stream(pour, tube, surface)
        if pour and impact[1] and surface > 0.15:
            self._splash(pour, tube.x + impact[0], tube.y + surface)

    def liquid(self, tube: TubeView, layers: Layers, uniforms: Uniforms) -> None:
        if not layers.colours:
            return
        style, gl, angle = self.style, self.gl, self.show.pose(tube).angle
        room = min(max(4, 1 << (max(self.show.capacity, len(layers.colours)) - 1).bit_length()), MOST_LAYERS)
        joins, colours = np.full(room, 1e6), np.zeros((room, 3))
        joins[1 : len(layers.tops)] = layers.tops[:-1]
        colours[: len(layers.colours)] = [self.colour(colour) for colour in layers.colours]
        uniforms = uniforms | {
            "up": (math.sin(angle), math.cos(angle)),
            "joins": joins,
            "colours": colours,
            "top_colour": self.colour(layers.colours[-1]),
            "surface": layers.tops[-1],
            "chord": layers.chord,
            "slope": tube.slosh.slope * max(math.cos(angle), 0.2),  # or it would leave the lip in mid-pour
            "stir": tube.slosh.agitation,
            "foam": (*rgb(style["foamColor"]), style["foamStrength"]),
            "foam_width": style["foamWidth"],
            "box": self.box(0.03),
        }
        stirred = not tube.slosh.calm or uniforms["impact"][1] > 0
        defines = {"LAYERS": room, "STIRRED": stirred, "PARTICLES": "field" in uniforms}
        if self.show.solid:
            inside = gl.mesh(("inside", self.vessel, gl.draft), lambda: lathe.inside(self.vessel, gl.draft))
            gl.triangles(_SOLID.given(**defines), uniforms, inside, "front")
        else:
            gl.square(_FLAT.given(**defines), uniforms)
        if style["liquidSymbols"] and abs(angle) < 0.3:
            self._symbols(tube, 1 - abs(angle) / 0.3)

    def _symbols(self, tube: TubeView, opacity: float) -> None:
        pose, middles = self.show.pose(tube), self.show.middles()
        radius = min(0.2, 0.4 * self.vessel.height * self.style["fullAt"] / self.show.capacity)
        for colour, height in zip(tube.units, middles, strict=False):
            left, right = self.vessel.walls(height)
            x, y = pose.place((left + right) / 2 * tube.scale, height * tube.scale)
            front = (right - left) / 2 * np.cross(self.camera.axes[0], (0, 1, 0))
            uniforms = self.facing(x + front[0], y, tube.forward + front[2], min(radius, (right - left) / 2))
            self.gl.square(PICTURE, uniforms | {"picture": self.symbol(colour), "tint": (0.8 * opacity,) * 4})

    def _stream(self, pour: Pour, target: TubeView, surface: float) -> None:
        """A ribbon that faces the camera along its whole length."""
        points, widths, gone = course(self.show, pour, surface)
        points = np.column_stack([points, np.zeros(len(points))])
        across = np.cross(np.gradient(points, axis=0), self.camera.axes[2])
        across *= (0.625 * widths / np.maximum(np.linalg.norm(across, axis=1), 1e-9))[:, None]
        edges = [np.column_stack([points + side * across, np.full(len(gone), side), gone]) for side in (-1, 1)]
        ribbon = self.gl.passing(np.stack(edges, axis=1), "3f 2f", "a_position", "a_place")
        uniforms = self.framed(np.eye(4)) | {"colour": self.colour(pour.colour)}
        self.gl.strip(_STREAM, uniforms, ribbon, 2 * len(points))

    def _splash(self, pour: Pour, x: float, y: float) -> None:
        colour, force = self.colour(pour.colour), strength(pour)
        crown = {"box": (-0.36, -0.08, 0.36, 0.24), "colour": colour, "strength": force}
        self.gl.square(_CROWN, self.upright(x, y) | crown)
        bright = tuple(0.8 * part + 0.24 for part in colour)
        for across, up, forward, radius in droplets(self.show.time):
            uniforms = self.facing(x + across, y + up * force, forward, radius * force)
            self.gl.square(BALL.given(SYMBOL=False), uniforms | {"colour": bright, "depth": 0.55})
