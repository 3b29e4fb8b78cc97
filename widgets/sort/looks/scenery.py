"""What surrounds the tubes: shelves, shadows, halos, sparkles and a hint's arrows."""

import math
from itertools import groupby

import numpy as np

from ....core.pack.style import rgb
from ....core.preview.vessel import BASE, Pose
from ....core.sort.preview.settings import MATERIALS
from ....core.sort.preview.show import TubeShow
from ....core.sort.preview.tubes import ShownTube
from ...preview.gl import Shader
from ...preview.hud_art import HintArrow
from . import meshes
from .finishing import Finishing, prize_colour
from .framing import BasePainter, Uniforms, placing

_SHELF, _HAZE, _SPARK = Shader("flat", "shelf"), Shader("flat", "haze"), Shader("flat", "spark")
_SOLID_SHELF, _UNDER_SHELF = Shader("shelf", "shelf_solid"), Shader("flat", "shelf_shadow")
_LYING = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])  # from upright to flat on a shelf


class Scenery(BasePainter[TubeShow]):
    def behind(self, tubes: list[ShownTube]) -> None:
        """Draw the shelves, and the halos of finished tubes. The tubes must come row by row."""
        for y, row in groupby(tubes, lambda tube: round(tube.y, 3)):
            for shelf in self._neighbours(list(row)):
                self._shelf(y, shelf)
        for tube in tubes:
            if tube.finished and tube.units:
                glow = [0.55 * tube.finished * (0.25 + 0.75 * part) for part in prize_colour(self, tube)]
                frame = self.framed(placing(self.show.pose(tube), 0, tube.size))
                self._haze(tube, frame, 1.1, (*glow, 0.25 * tube.finished))

    def _neighbours(self, row: list[ShownTube]) -> list[list[ShownTube]]:
        """Split a row into shelves. Tubes share one only where they stand side by side."""
        shelves: list[list[ShownTube]] = []
        for tube in sorted(row, key=lambda tube: tube.x):
            if not shelves or tube.x - shelves[-1][-1].x > 1.5 * self.show.pitch:
                shelves.append([])
            shelves[-1].append(tube)
        return shelves

    def shadow(self, tube: ShownTube, pose: Pose) -> None:
        """Draw a travelling tube's shadow on those that it passes in front of."""
        depth = min(math.hypot(pose.x - tube.x, pose.y - tube.y) / 2, 1)
        place = placing(Pose(pose.x + 0.05, pose.y - 0.2 * depth, pose.angle), tube.forward, tube.size)
        self._haze(tube, self.framed(place), 0.85, (0, 0, 0.03 * depth, 0.5 * depth))

    def in_front(self, tubes: list[ShownTube]) -> None:
        for tube in tubes:
            if tube.sparkle:
                Finishing(self.gl, self.show, self.camera, self.palette).confetti(tube)
            for slot, veil in tube.veils.items():
                if veil < 1 and slot < tube.capacity:
                    self._burst(tube, self.show.middles(tube)[slot], 1 - veil)
            if tube.opening:
                self._burst(tube, tube.vessel.height, tube.opening)
        if (move := self.show.hinted) and self.show.left is None:
            self._arrow(self.show.tubes[move.target], up=False)
            if not self.show.tubes[move.source].rise:
                self._arrow(self.show.tubes[move.source], up=True)

    def _shelf(self, y: float, row: list[ShownTube]) -> None:
        left, right = min(tube.x for tube in row), max(tube.x for tube in row)
        half, draft, material = (right - left) / 2, self.gl.draft, MATERIALS.index(self.style["shelfMaterial"])
        uniforms = self.framed(placing(Pose(left + half, y - BASE)))
        uniforms |= {"colour": rgb(self.style["shelfColor"]), "stretch": half, "pixel": 1 / self.camera.scale}
        if not draft:
            self.gl.square(_UNDER_SHELF, uniforms | {"box": (-half - 0.8, -0.82, half + 0.8, -0.1)})
        if not self.show.solid:
            self.gl.square(_SHELF.given(MATERIAL=material), uniforms | {"box": (-half - 0.8, -0.34, half + 0.8, 0.04)})
            return
        slab = self.gl.mesh(("shelf", draft), lambda: meshes.shelf(draft))
        self.gl.triangles(_SOLID_SHELF.given(MATERIAL=material), uniforms, slab, "front")
        for tube in () if self.gl.draft else row:  # their shadows
            pose = self.show.pose(tube)
            near = max(1 - math.hypot(pose.x - tube.x, pose.y - tube.y), 0) * min(tube.scale, 1)
            matrix = self.camera.matrix @ placing(Pose(tube.x, y - BASE)) @ _LYING
            shade = {"matrix": matrix, "box": (-0.62, -0.62, 0.62, 0.62), "tint": (0, 0, 0.03 * near, 0.35 * near)}
            self.gl.square(_HAZE, shade | {"spine": (0, 0), "reach": 0.62})

    def _haze(self, tube: ShownTube, frame: Uniforms, reach: float, tint: tuple[float, ...]) -> None:
        low, high = 0.4, tube.vessel.height - 0.4
        box = -reach, low - reach, reach, high + reach
        self.gl.square(_HAZE, frame | {"box": box, "spine": (low, high), "reach": reach, "tint": tint})

    def _arrow(self, tube: ShownTube, *, up: bool) -> None:
        art = HintArrow((128, 128), up)
        square = self.facing(tube.foot[0], tube.top + (0.95 if tube.gate or tube.cork else 0.68), 0, 0.5)
        self.draw_picture(self.gl.picture(art, lambda: art.picture(1)), square)

    def _burst(self, tube: ShownTube, height: float, age: float) -> None:
        """A ring of sparks, where something is revealed or opens."""
        x, y = self.show.pose(tube).place(0, height * tube.size)
        for spark in range(7):
            turn, out = 0.5 + spark * math.tau / 7, (0.5 + 0.5 * age) * (1 - 0.2 * (spark % 2))
            self._spark(x + out * math.cos(turn), y + 0.8 * out * math.sin(turn), spark, age, 0.65)

    def _spark(self, x: float, y: float, spark: int, age: float, size: float = 1) -> None:
        uniforms = self.facing(x, y, 0.5, size * math.sin(math.pi * age) * (0.2 + 0.07 * (spark % 3)), age)
        self.gl.square(_SPARK, uniforms | {"tint": (1, 0.95, 0.72, 0.9)})
