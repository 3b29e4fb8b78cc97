"""Layered liquid."""

import math
from typing import TypeVar

import numpy as np

from ....core.pack.style import rgb
from ....core.preview.vessel import BORE
from ....core.sort.preview.layers import MOST_LAYERS, Layers
from ....core.sort.preview.liquid import LiquidShow
from ....core.sort.preview.tubes import Paint, ShownTube, VeiledColour, paint_of
from ...preview.gl import Shader
from . import meshes
from .framing import Uniforms
from .glass import box_round, towards_eye
from .stream import StreamPainter

S = TypeVar("S", bound=LiquidShow)

_FLAT, _SOLID = Shader("flat", "liquid_flat"), Shader("solid", "liquid_solid")
_GLOW = Shader("flat", "liquid_glow")


class LiquidPainter(StreamPainter[S]):
    def liquid(self, tube: ShownTube, layers: Layers, uniforms: Uniforms) -> None:
        if not layers.colours:
            return
        style, gl, angle = self.style, self.gl, self.show.pose(tube).angle
        room = min(max(4, 1 << (max(tube.capacity, len(layers.colours)) - 1).bit_length()), MOST_LAYERS)
        joins, colours = np.full(room, 1e6), np.zeros((room, 4))
        joins[1 : len(layers.tops)] = layers.tops[:-1]
        colours[: len(layers.colours)] = [self._paint(paint) for paint in layers.colours]
        uniforms = uniforms | {
            "up": (math.sin(angle), math.cos(angle)),
            "joins": joins,
            "colours": colours,
            "top_colour": self._paint(layers.colours[-1]),
            "seed": tube.index * 7 % 61 + 20,
            "surface": layers.tops[-1],
            "chord": layers.chord,
            "slope": layers.slope,
            "stir": tube.slosh.agitation,
            "foam": (*rgb(style["foamColor"]), style["foamStrength"]),
            "foam_width": style["foamWidth"],
            "box": box_round(tube.vessel, 0.03),
        }
        stirred = not tube.slosh.calm or uniforms["impact"][1] > 0
        defines = {"LAYERS": room, "STIRRED": stirred, "PARTICLES": "field" in uniforms, "VEILED": bool(tube.veils)}
        if part := self.show.clipped(tube.vessel):
            uniforms |= self.shape(part.shown)
        elif not gl.draft:
            gl.square(_GLOW.given(**defines), towards_eye(uniforms) | {"box": box_round(tube.vessel, 0.27)})
        if self.show.solid:
            inside = gl.mesh(("inside", tube.vessel, gl.draft), lambda: meshes.inside(tube.vessel, gl.draft))
            gl.triangles(_SOLID.given(**defines), uniforms, inside, "front")
        else:
            gl.square(_FLAT.given(**defines), uniforms)
        symbols = max(1 - abs(angle) / 0.3, 0) if style["liquidSymbols"] else 0
        if symbols or tube.veils:
            self._marks(tube, symbols)

    def _paint(self, paint: Paint) -> tuple[float, ...]:
        """Its colour, and how hidden it is."""
        return *self.colour(paint), paint.veil if isinstance(paint, VeiledColour) else 0

    def _cast(self, tube: ShownTube) -> tuple[float, ...]:
        lowest = tube.units or tube.passing
        if not lowest or tube.concealed or self.show.clipped(tube.vessel):
            return 0, 0, 0, 0
        *colour, veil = self._paint(paint_of(lowest[0], tube.veils.get(0, 0)))
        return *colour, 0.85 * (1 - veil) * min(3 * self.show.holds(tube), 1)

    def _marks(self, tube: ShownTube, symbols: float) -> None:
        """A "?" on each hidden unit however the tube leans, and on the others their symbols with this opacity."""
        pose, vessel = self.show.pose(tube), tube.vessel
        middles, fill = self.show.middles(tube, pose.angle), self.show.fill_of(vessel)
        upright = min(0.2, 0.4 * vessel.height * self.style["fullAt"] / tube.capacity)
        for slot, (colour, height) in enumerate(zip(tube.units, middles, strict=False)):
            veil = tube.veils.get(slot, 0)
            if not (veil or symbols):
                continue
            left, right = fill.vessel.walls(height)
            x, half = fill.chord(pose.angle, height) if pose.angle else ((left + right) / 2, (right - left) / 2)
            front = 0.7 * min(half, BORE) * np.cross(self.camera.axes[0], (0, 1, 0))
            x, y, z = pose.x + x * tube.size + front[0], pose.y + height * tube.size, tube.forward + front[2]
            radius = min(upright, half)
            if symbols and veil < 1:
                self.draw_picture(self.symbol(colour), self.facing(x, y, z, radius), 0.8 * symbols * (1 - veil))
            if veil:
                size = 1.25 * radius * tube.size * (0.55 + 0.45 * max(math.cos(pose.angle), 0)) * (1.8 - 0.8 * veil)
                self.draw_picture(self.question(), self.facing(x, y, z, size), veil)
