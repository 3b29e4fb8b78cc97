"""What surrounds the tubes: shelves, shadows, halos, sparkles and a hint's arrows."""

import math
from itertools import groupby

import numpy as np

from ....core.motion.vessel import WALL, Pose
from ....core.sort.preview.show import SPARKLE, TubeShow, TubeView
from ....core.style import rgb
from ...preview.gl import Shader
from ...preview.hud_art import Pointer
from ...preview.projector import PICTURE
from . import lathe
from .framing import SOLID, Framing, Uniforms, placing

_SHELF, _HAZE, _SPARK = Shader("flat", "shelf"), Shader("flat", "haze"), Shader("flat", "spark")
_LYING = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])  # from upright to flat on a shelf


class Scenery(Framing[TubeShow]):
    def behind(self, tubes: list[TubeView]) -> None:
        """The tubes come row by row."""
        for y, row in groupby(tubes, lambda tube: round(tube.y, 3)):
            self._shelf(y, list(row))
        for tube in tubes:
            if tube.finished and tube.units:
                glow = [0.55 * tube.finished * (0.25 + 0.75 * part) for part in self.colour(tube.units[0])]
                self._haze(
                    self.framed(placing(self.show.pose(tube), 0, tube.scale)), 1.1, (*glow, 0.25 * tube.finished)
                )

    def shadow(self, tube: TubeView, pose: Pose) -> None:
        """Of a travelling tube, on those that it passes in front of."""
        depth = min(math.hypot(pose.x - tube.x, pose.y - tube.y) / 2, 1)
        place = placing(Pose(pose.x + 0.05, pose.y - 0.2 * depth, pose.angle), tube.forward)
        self._haze(self.framed(place), 0.85, (0, 0, 0.03 * depth, 0.5 * depth))

    def in_front(self, tubes: list[TubeView]) -> None:
        for tube in tubes:
            if tube.sparkle:
                self._sparkles(tube)
        if (move := self.show.hinted) and self.show.left is None:
            self._arrow(self.show.tubes[move.target], up=False)
            if not self.show.tubes[move.source].rise:
                self._arrow(self.show.tubes[move.source], up=True)

    def _shelf(self, y: float, row: list[TubeView]) -> None:
        left, right = min(tube.x for tube in row), max(tube.x for tube in row)
        half, draft = (right - left) / 2, self.gl.draft
        uniforms = self.framed(placing(Pose(left + half, y))) | {
            "colour": rgb(self.style["shelfColor"]),
            "stretch": half,
        }
        if not self.show.solid:
            self.gl.square(_SHELF, uniforms | {"box": (-half - 0.9, -0.7, half + 0.9, 0)})
            return
        uniforms["specular"] *= 0.4
        self.gl.triangles(SOLID, uniforms, self.gl.mesh(("shelf", draft), lambda: lathe.shelf(draft)), "front")
        for tube in row:
            pose = self.show.pose(tube)
            near = max(1 - math.hypot(pose.x - tube.x, pose.y - tube.y), 0) * min(tube.scale, 1)
            matrix = self.camera.matrix @ placing(Pose(tube.x, y - WALL)) @ _LYING
            shade = {"matrix": matrix, "box": (-0.62, -0.62, 0.62, 0.62), "tint": (0, 0, 0.03 * near, 0.7 * near)}
            self.gl.square(_HAZE, shade | {"spine": (0, 0), "reach": 0.62})

    def _haze(self, frame: Uniforms, reach: float, tint: tuple[float, ...]) -> None:
        low, high = 0.4, self.vessel.height - 0.4
        box = -reach, low - reach, reach, high + reach
        self.gl.square(_HAZE, frame | {"box": box, "spine": (low, high), "reach": reach, "tint": tint})

    def _arrow(self, tube: TubeView, *, up: bool) -> None:
        art = Pointer((128, 128), up)
        uniforms = self.facing(tube.x, tube.y + self.vessel.height + 0.68, 0, 0.5) | {"tint": (1, 1, 1, 1)}
        self.gl.square(PICTURE, uniforms | {"picture": self.gl.picture(art, lambda: art.picture(1))})

    def _sparkles(self, tube: TubeView) -> None:
        for spark in range(9):
            age = (1 - tube.sparkle / SPARKLE) * 1.5 - (spark * 0.382 % 1) * 0.5
            if 0 < age < 1:
                x = tube.x + math.cos(spark * 2.4) * (0.45 + 0.4 * age)
                y = tube.y + self.vessel.height * (0.15 + spark / 10) + 0.5 * age
                uniforms = self.facing(x, y, 0.5, math.sin(math.pi * age) * (0.2 + 0.07 * (spark % 3)), age)
                self.gl.square(_SPARK, uniforms | {"tint": (1, 0.95, 0.72, 0.9)})
