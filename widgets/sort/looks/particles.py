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
from ....core.sort.preview.layers import Layers
from ....core.sort.preview.particles import ParticleShow
from ....core.sort.preview.pour import Pour
from ....core.sort.preview.stream import Course, course, stragglers, swollen
from ....core.sort.preview.tubes import ShownTube
from ...preview.gl import RenderTexture, Shader
from .framing import Uniforms, placing
from .glass import box_round
from .liquid import LiquidPainter

_SPLAT, _SPRAY, _LEVEL = Shader("splat", "splat"), Shader("flat", "spray"), Shader("flat", "level")
_MARGIN = 0.1  # of a pool's field, around the vessel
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
            sparing = self.gl.draft and not self.style["gravityX"]
            for tube in self.show.tubes:
                resting = sparing and particles.asleep[tube.index] and not tube.passing
                if not (tube.concealed or resting or self.show.levelled(tube) == 1):
                    self._sum_up(particles, tube)
        super().paint()

    def contents(self, tube: ShownTube, uniforms: Uniforms) -> None:
        index = tube.index
        if self._particles is None or index not in self._pools:  # plain layers also stand in while it compiles
            super().contents(tube, uniforms)
            return
        layers = self.show.layers_of(self._particles, index)
        self._around_stream(tube, layers, uniforms | self._pools[index])
        if index in self._sprays:
            self.gl.square(_SPRAY, self._sprays[index])

    def _sum_up(self, particles: Particles, tube: ShownTube) -> None:
        index, spacing = tube.index, particles.spacing
        own, box, levelled = particles.tubes[index], box_round(tube.vessel, _MARGIN), self.show.levelled(tube)
        pool = self._field(("pool", index, tube.vessel), box, spacing, 2)
        if pool.source is not own or levelled:
            splats = pool_splats(own, spacing, 1 - levelled)
            covered = self._coverage(self.show.fill_of(tube.vessel).vessel, box, pool.sheet.texture.size, spacing)
            with self.gl.adding_up(pool.sheet):
                self._splat(splats, {"box": box, "coverage": covered})
                if levelled and len(own):
                    self._level(tube, self.show.layers_of(particles, index), levelled, box)
            pool.source = None if levelled else own
        self._pools[index] = {"field": pool.sheet.texture, "field_box": box, "impact": (0, 0)}
        if not tube.away and (index in particles.falling or own[:, 2].any()):
            self._sum_spray(particles, tube)

    def _level(self, tube: ShownTube, layers: Layers, weight: float, box: _Box) -> None:
        """Add the density that level liquid would have."""
        angle, matrix = self.show.pose(tube).angle, np.diag([2 / (box[2] - box[0]), 2 / (box[3] - box[1]), 1, 1])
        matrix[:2, 3] = -1 - matrix.diagonal()[:2] * box[:2]
        plane = math.sin(angle), math.cos(angle), layers.tops[-1] if layers.tops else -1
        self.gl.square(_LEVEL, self._shared | {"matrix": matrix, "box": box, "plane": plane, "weight": weight})

    def _sum_spray(self, particles: Particles, tube: ShownTube) -> None:
        index = tube.index
        pour, pose, spacing = self.show.pour_into(index), self.show.pose(tube), particles.spacing
        colours = (pour.colour,) if pour else self.show.layers(tube).colours
        falling = _falling(particles, index)
        if pour in self._courses:  # which stands for all but the drops that follow it
            falling = stragglers(self._courses[pour], falling)
        stream = stream_splats(_seen_from(pose, falling), spacing)
        splats = np.vstack([stream, droplet_splats(particles.tubes[index], spacing)])
        if not (colours and len(splats)):
            return
        top = max(tube.vessel.height + 1, 2 * math.ceil(splats[:, 1].max() / 2 + 0.2))  # in steps, to reuse textures
        whole = -1, -_MARGIN, 1, top
        field = self._field(("air", index), whole, spacing / 1.5, 1)  # a stream is only a spacing or two wide
        with self.gl.adding_up(field.sheet):
            self._splat(splats, {"box": whole})
        places, reaches = splats[:, :2], np.hypot(splats[:, 2], splats[:, 3])[:, None] + spacing
        box = np.clip([(places - reaches).min(axis=0), (places + reaches).max(axis=0)], whole[:2], whole[2:])
        sheet = self.upright(pose.x, pose.y)
        sheet["matrix"] = sheet["matrix"] @ placing(Pose(0, 0, pose.angle), 0, tube.size)
        spray = {"box": box.ravel(), "spray": field.sheet.texture, "spray_box": whole, "spacing": spacing}
        sheet |= self.shape(tube.vessel)
        self._sprays[index] = sheet | self._pools[index] | spray | {"colour": self.colour(colours[-1])}

    def _course(self, pour: Pour) -> Course:
        if self._particles is None:
            return super()._course(pour)
        whole = course(self.show, pour, self.show.layers_of(self._particles, pour.target.index))
        return swollen(whole, _falling(self._particles, pour.target.index))

    def _field(self, name: Hashable, box: _Box, spacing: float, channels: int) -> _Field:
        texels = min(self.style["particleResolution"], _DRAFT_RESOLUTION if self.gl.draft else math.inf) / spacing
        size = min(math.ceil((box[2] - box[0]) * texels), 512), min(math.ceil((box[3] - box[1]) * texels), 2048)
        return self.gl.keep((name, size), lambda: _Field(self.gl.sheet(size, channels, "f4")))

    def _coverage(self, vessel: Vessel, box: _Box, size: tuple[int, int], spacing: float) -> moderngl.Texture:
        def make() -> moderngl.Texture:
            return self.gl.texture(size, 1, "f4", coverage(vessel, box, size, spacing).tobytes())

        return self.gl.keep(("coverage", vessel, size, spacing), make)

    def _splat(self, splats: Floats, uniforms: Uniforms) -> None:
        shader = _SPLAT.given(WALLED="coverage" in uniforms)
        self.gl.squares(shader, uniforms, splats, "2f 3f 2f", "a_place", "a_shape", "a_load")


def _falling(particles: Particles, index: int) -> Floats:
    return np.asarray(particles.falling.get(index, np.zeros((0, 4))), float)


def _seen_from(pose: Pose, falling: Floats) -> Floats:
    """(n, 4) places and velocities in a vessel's frame."""
    cos, sin = math.cos(pose.angle), math.sin(pose.angle)
    return ((falling - (pose.x, pose.y, 0, 0)).reshape(-1, 2) @ [[cos, -sin], [sin, cos]]).reshape(-1, 4)
