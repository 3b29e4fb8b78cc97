"""Particle liquid. Particles are summed into fields of density, whose outlines are drawn as one body."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....core.motion.fluid.orders import Particles
from ....core.motion.vessel import Floats
from ....core.sort.preview.particles import ParticleShow
from ....core.sort.preview.show import TubeView
from ...preview.gl import Shader, Sheet
from .liquid import LiquidPainter
from .tubes import Uniforms

_SPLAT, _SPRAY = Shader("splat", "splat"), Shader("flat", "spray")
_POOL_REACH, _AIR_REACH = 2.0, 1.25  # of one particle, in spacings
_SHUTTER = np.array([0, -0.007, -0.014, -0.021])  # seconds: a falling particle is drawn along its path
_ABOVE_POOL = 0.2

_Box = tuple[float, float, float, float]


@dataclass
class _Field:
    sheet: Sheet
    source: Any = None  # the particles that it shows

    def release(self) -> None:
        self.sheet.release()


class ParticlePainter(LiquidPainter[ParticleShow]):
    def paint(self) -> None:
        self._particles = particles = self.show.particles
        self._pools: dict[int, Uniforms] = {}
        self._sprays: dict[int, Uniforms] = {}
        for index, tube in enumerate(self.show.tubes) if particles else ():
            assert particles
            self._sum_up(particles, index, tube)
        super().paint()

    def contents(self, index: int, tube: TubeView, uniforms: Uniforms) -> None:
        if self._particles is None:  # plain layers stand in while the simulation compiles
            super().contents(index, tube, uniforms)
            return
        spray = self._sprays.get(index)
        if spray and not self.show.solid:
            self.gl.square(_SPRAY, spray)
        self.liquid(tube, self.show.layers(tube), uniforms | self._pools[index])
        if spray and self.show.solid:
            self.gl.square(_SPRAY, spray)

    def _sum_up(self, particles: Particles, index: int, tube: TubeView) -> None:
        own, spacing = particles.tubes[index], particles.spacing
        shared = {"spacing": spacing, "rim_lightness": self.style["rimLightness"], "impact": (0, 0)}
        pour = next((pour for pour in self.show.pours if pour.move.target == index), None)
        colours = (pour.colour,) if pour else self.show.layers(tube).colours
        if colours and (pour or index in particles.falling):
            surface = max(self.show.layers(tube).tops, default=0.0) + _ABOVE_POOL
            box = -1.4, min(surface, self.vessel.height) - _ABOVE_POOL - 0.1, 1.4, self.vessel.height + 2
            field = self._field(("air", index), (-1.4, 0, *box[2:]), spacing)
            self._splat(field, box, self._airborne(particles, index, surface), _AIR_REACH * spacing)
            texel = 0.25 * spacing / (box[2] - box[0]), 0.25 * spacing / (box[3] - box[1])
            spray = {"box": box, "field": field.sheet.texture, "texel": texel, "colour": self.colour(colours[-1])}
            self._sprays[index] = self.upright(tube.x, tube.y) | shared | spray
            own = own[own[:, 1] < surface + spacing]
        box = self.box(0.1)
        field = self._field(("pool", index), box, spacing)
        if field.source is not own:
            weight = np.full(len(own), 3 * math.sqrt(0.75) / (math.pi * _POOL_REACH**2))  # so that the bulk sums to 1
            foam = np.clip((own[:, 2] - 2) / 6, 0, 1)
            self._splat(field, box, np.column_stack([own[:, :2], weight, foam]), _POOL_REACH * spacing)
            field.source = own
        self._pools[index] = shared | {"field": field.sheet.texture, "field_box": box}

    def _airborne(self, particles: Particles, index: int, surface: float) -> Floats:
        """From the target's origin: the stream, its splashes, and what is about to leave the lip."""
        show, own = self.show, particles.tubes[index]
        falling, home = particles.falling.get(index, np.zeros((0, 4))), (show.tubes[index].x, show.tubes[index].y)
        paths = falling[:, None, :2] + falling[:, None, 2:] * _SHUTTER[:, None] - home
        groups = [(paths.reshape(-1, 2), 0.24), (own[own[:, 1] > surface - 0.1, :2], 0.36)]
        for pour in show.pours:
            if pour.move.target == index:
                inside, pose = particles.tubes[pour.move.source][:, :2], show.pose(show.tubes[pour.move.source])
                near = inside[np.linalg.norm(inside - self.vessel.lip(pour.side), axis=1) < 0.2]
                groups.append((np.array([pose.place(x, y) for x, y in near]).reshape(-1, 2) - home, 0.3))
        return np.vstack([np.column_stack([points, np.tile((weight, 0), (len(points), 1))]) for points, weight in groups])

    def _field(self, name: Hashable, box: _Box, spacing: float) -> _Field:
        texels = self.style["particleResolution"] / spacing
        size = min(math.ceil((box[2] - box[0]) * texels), 512), min(math.ceil((box[3] - box[1]) * texels), 2048)
        return self.gl.keep((name, size), lambda: _Field(self.gl.sheet(size, 2, "f2")))

    def _splat(self, field: _Field, box: _Box, points: Floats, radius: float) -> None:
        with self.gl.adding_up(field.sheet):
            if len(points):
                each = self.gl.passing(points, "4f/i", "a_particle")
                self.gl.square(_SPLAT, {"box": box, "radius": radius}, each, len(points))
