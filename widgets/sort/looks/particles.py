"""Particle liquid. Particles are summed into fields of density, whose outlines are drawn as one body."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from ....core.preview.fluid.messages import Particles
from ....core.preview.fluid.splats import POOL_REACH, coverage, droplet_splats, pool_splats, stream_splats
from ....core.preview.vessel import Floats, Pose, Vessel
from ....core.sort.preview.liquid import Layers
from ....core.sort.preview.motions import LOWEST_SPOUT
from ....core.sort.preview.particles import ParticleShow
from ....core.sort.preview.tubes import ShownTube
from ...preview.gl import RenderTexture, Shader
from .framing import Uniforms, placing
from .glass import box_round
from .liquid import LiquidPainter

_SPLAT, _SPRAY = Shader("splat", "splat"), Shader("flat", "spray")
_MARGIN = 0.1  # of a pool's field, around the vessel
_UPRIGHT = 0.3  # radians within which a tube has spray
_DRAFT_RESOLUTION = 2  # texels to a spacing

_Box = tuple[float, float, float, float]


@dataclass
class _Field:
    sheet: RenderTexture
    source: Any = None  # the particles that it shows

    def release(self) -> None:
        self.sheet.release()


class ParticlePainter(LiquidPainter[ParticleShow]):
    def paint(self) -> None:
        """Draw the scene. The density fields come first, because switching render targets later would stall."""
        self._particles = particles = self.show.particles
        self._pools: dict[int, Uniforms] = {}
        self._sprays: dict[int, Uniforms] = {}
        if particles:
            self._shared |= {
                "reach": POOL_REACH * particles.spacing,
                "rim_lightness": self.style["rimLightness"],
                "lean": self.style["gravityX"] / -self.style["gravityY"],
            }
            # Sleeping liquid is level, and plain layers give nearly the same picture of it for less.
            sparing = self.gl.draft and self.show.solid and not self.style["gravityX"]
            for tube in self.show.tubes:
                if not (tube.concealed or (sparing and particles.asleep[tube.index] and not tube.passing)):
                    self._sum_up(particles, tube)
        super().paint()

    def contents(self, tube: ShownTube, uniforms: Uniforms) -> None:
        index = tube.index
        if self._particles is None or index not in self._pools:  # plain layers also stand in while it compiles
            super().contents(tube, uniforms)
            return
        layers = self.show.layers_of(self._particles, index)
        self.liquid(tube, layers, uniforms | self._pools[index] | {"spout": self._spout(index, layers)})
        if index in self._sprays:
            self.gl.square(_SPRAY, self._sprays[index])

    def _sum_up(self, particles: Particles, tube: ShownTube) -> None:
        index = tube.index
        own, pose, box = particles.tubes[index], self.show.pose(tube), box_round(tube.vessel, _MARGIN)
        upright, pool = abs(pose.angle) < _UPRIGHT, self._field(("pool", index, tube.vessel), box, particles.spacing, 2)
        if pool.source is not own:
            splats = pool_splats(own, particles.spacing, droplets=not upright)
            covered = self._coverage(tube.vessel, pool.sheet.texture.size, particles.spacing)
            self._splat(pool, splats, {"box": box, "coverage": covered})
            pool.source = own
        self._pools[index] = {"field": pool.sheet.texture, "field_box": box, "impact": (0, 0)}
        if upright and (index in particles.falling or own[:, 2].any() or self.show.pour_into(index)):
            self._sum_spray(particles, tube)

    def _sum_spray(self, particles: Particles, tube: ShownTube) -> None:
        index = tube.index
        pour, pose, spacing = self.show.pour_into(index), self.show.pose(tube), particles.spacing
        colours = (pour.colour,) if pour else self.show.layers(tube).colours
        stream = stream_splats(self._stream_of(particles, index, pose), spacing)
        splats = np.vstack([stream, droplet_splats(particles.tubes[index], spacing)])
        if not (colours and len(splats)):
            return
        tallest = max(each.vessel.height for each in self.show.tubes)
        top = max(tube.vessel.height, LOWEST_SPOUT * tallest) + 1 + self.style["particlePourClearance"] * 5
        whole = -1.5, -_MARGIN, 1.5, top
        field = self._field(("air", index), whole, spacing / 1.5, 1)  # a stream is only a spacing or two wide
        self._splat(field, splats, {"box": whole})
        places, reaches = splats[:, :2], np.hypot(splats[:, 2], splats[:, 3])[:, None] + spacing
        box = np.clip([(places - reaches).min(axis=0), (places + reaches).max(axis=0)], whole[:2], whole[2:])
        sheet = self.upright(pose.x, pose.y)
        sheet["matrix"] = sheet["matrix"] @ placing(Pose(0, 0, pose.angle), 0, tube.size)
        spray = {"box": box.ravel(), "spray": field.sheet.texture, "spray_box": whole, "spacing": spacing}
        sheet |= self.shape(tube.vessel)
        self._sprays[index] = sheet | self._pools[index] | spray | {"colour": self.colour(colours[-1])}

    def _stream_of(self, particles: Particles, index: int, pose: Pose) -> Floats:
        """(n, 4) places and velocities in the target's frame."""
        stream = particles.falling.get(index, np.zeros((0, 4))) - (pose.x, pose.y, 0, 0)
        cos, sin = math.cos(pose.angle), math.sin(pose.angle)
        return (stream.reshape(-1, 2) @ [[cos, -sin], [sin, cos]]).reshape(-1, 4)

    def _spout(self, index: int, layers: Layers) -> tuple[float, float]:
        """Where a pouring tube's lip is, and how far the joins dip there so that only the top layer reaches it."""
        pour = self.show.pour_from(index)
        if pour is None or len(layers.tops) < 2 or layers.colours[-1] != pour.colour:
            return 0.0, 0.0
        x, y = Pose(0, 0, self.show.pose(pour.source).angle).place(*pour.source.vessel.lip(pour.side))
        return x, max(layers.tops[-2] - y + 0.04, 0) * min(70 * (layers.tops[-1] - layers.tops[-2]), 1)

    def _field(self, name: Hashable, box: _Box, spacing: float, channels: int) -> _Field:
        texels = min(self.style["particleResolution"], _DRAFT_RESOLUTION if self.gl.draft else math.inf) / spacing
        size = min(math.ceil((box[2] - box[0]) * texels), 512), min(math.ceil((box[3] - box[1]) * texels), 2048)
        return self.gl.keep((name, size), lambda: _Field(self.gl.sheet(size, channels, "f4")))

    def _coverage(self, vessel: Vessel, size: tuple[int, int], spacing: float) -> moderngl.Texture:
        def make() -> moderngl.Texture:
            return self.gl.texture(size, 1, "f4", coverage(vessel, box_round(vessel, _MARGIN), size, spacing).tobytes())

        return self.gl.keep(("coverage", vessel, size, spacing), make)

    def _splat(self, field: _Field, splats: Floats, uniforms: Uniforms) -> None:
        with self.gl.adding_up(field.sheet):
            shader = _SPLAT.given(WALLED="coverage" in uniforms)
            self.gl.squares(shader, uniforms, splats, "2f 3f 2f", "a_place", "a_shape", "a_load")
