"""What all of sort's looks draw: glass tubes, far ones first, each around its contents."""

import math
from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

import moderngl
import numpy as np
from PySide6.QtCore import QPointF

from ....core.motion.artwork import Mesh, meshed_vessel, usable
from ....core.motion.camera import Camera
from ....core.motion.vessel import WALL, Floats, Pose, Vessel
from ....core.palette import Palette
from ....core.sort.preview.show import SPARKLE, TubeShow, TubeView
from ....core.style import rgb
from ...pictures import painted
from ...preview.gl import Gl, Shader, Vertices
from ...symbols import draw_symbol
from . import lathe

S = TypeVar("S", bound=TubeShow)

Uniforms = dict[str, Any]

SOLID = Shader("solid", "solid")
BALL = Shader("flat", "ball")
_FLAT_GLASS, _SOLID_GLASS = Shader("flat", "glass_flat"), Shader("solid", "glass_solid")
_SPARK = Shader("flat", "spark")
_MARGIN = 0.32  # around the inside of a vessel, for its wall and halo
_TEXELS = 64  # to a tube's width, in its field of distances


def placing(pose: Pose, z: float = 0, scale: float = 1) -> Floats:
    cos, sin = scale * math.cos(pose.angle), scale * math.sin(pose.angle)
    return np.array([[cos, -sin, 0, pose.x], [sin, cos, 0, pose.y], [0, 0, scale, z], [0, 0, 0, 1]])


class TubePainter(ABC, Generic[S]):
    """Lives for one frame. Glass is see-through, so order does the work of a depth test."""

    def __init__(self, gl: Gl, show: S, camera: Camera, palette: Palette) -> None:
        self.gl, self.show, self.camera, self.palette = gl, show, camera, palette
        self.style, self.vessel = show.style, show.vessel
        self._shared = {
            "vessel": gl.keep(self.vessel, lambda: _distances(gl, self.vessel)),
            "vessel_box": self.box(_MARGIN),
            "height": self.vessel.height,
            "mouth": self.vessel.walls(self.vessel.height),
            "glass": rgb(self.style["glassColor"]),
            "rim": self.style["rimStrength"],
            "specular": self.style["specular"],
            "time": show.time % 600,
        }

    @classmethod
    def draw(cls, gl: Gl, show: S, camera: Camera, palette: Palette) -> None:
        cls(gl, show, camera, palette).paint()

    @abstractmethod
    def contents(self, index: int, tube: TubeView, uniforms: Uniforms) -> None: ...

    def paint(self) -> None:
        show, eye = self.show, self.camera.eye
        tubes = sorted(enumerate(show.tubes), key=lambda each: (each[1].y, -abs(each[1].x - eye[0])))
        tubes = [(index, tube) for index, tube in tubes if tube.scale > 0.01]
        for _, tube in tubes if show.solid else ():
            self._stand(tube)
        for index, tube in sorted(tubes, key=lambda each: (each[1].away is not None, each[1].rise > 0)):
            uniforms = self.framed(placing(show.pose(tube), tube.forward, tube.scale)) | {"glow": tube.glow}
            self._glass(uniforms, front=False)
            self.contents(index, tube, uniforms)
            self._glass(uniforms, front=True)
        for _, tube in tubes:
            if tube.sparkle:
                self._sparkles(tube)

    def box(self, margin: float) -> tuple[float, float, float, float]:
        return _box(self.vessel, margin)

    def colour(self, colour: int) -> tuple[float, float, float]:
        return rgb(self.palette[colour].colour)

    def framed(self, place: Floats) -> Uniforms:
        """For drawing in a frame of one's own, turned and scaled evenly."""
        scale = max(place[2, 2], 1e-6)
        turn = place[:3, :3] / scale
        eye = (self.camera.eye - place[:3, 3]) @ turn / scale
        return self._shared | {"matrix": self.camera.matrix @ place, "facing": self.camera.axes @ turn, "eye": eye}

    def facing(self, x: float, y: float, z: float, radius: float, angle: float = 0) -> Uniforms:
        """For a square from -1 to 1 that faces the camera."""
        place = np.eye(4)
        place[:3, :3], place[:3, 3] = self.camera.axes.T, (x, y, z)
        matrix = self.camera.matrix @ place @ placing(Pose(0, 0, angle), 0, radius)
        return {"matrix": matrix, "box": (-1, -1, 1, 1), "specular": self.style["specular"]}

    def upright(self, x: float, y: float) -> Uniforms:
        """For a sheet that stands at a place and turns about the vertical to face the camera."""
        place, right = placing(Pose(x, y)), self.camera.axes[0]
        place[:3, 0] = right
        return self._shared | {"matrix": self.camera.matrix @ place}

    def symbol(self, colour: int) -> moderngl.Texture:
        swatch = self.palette[colour]
        return self.gl.picture(
            ("symbol", swatch.id, swatch.symbol, swatch.colour),
            lambda: painted((128, 128), lambda painter, _: draw_symbol(painter, QPointF(64, 64), 104, swatch)),
        )

    def _glass(self, uniforms: Uniforms, *, front: bool) -> None:
        if self.show.solid:
            self.gl.triangles(_SOLID_GLASS.given(FRONT=front), uniforms, self._mesh(), "front" if front else "back")
        else:
            self.gl.square(_FLAT_GLASS.given(FRONT=front), uniforms | {"box": self.box(0.17 if front else _MARGIN)})

    def _mesh(self) -> Vertices:
        asset, vessel, draft = usable("mesh", self.style["tubeMesh"]), self.vessel, self.gl.draft

        def make() -> Mesh:
            if asset is None:
                return lathe.glass(vessel, draft)
            own, mesh = meshed_vessel(asset)  # a stack of balls sets its tube's height
            stretch = (1, (vessel.height + WALL) / (own.height + WALL), 1)
            return Mesh((mesh.corners + np.array([0, WALL, 0])) * stretch - (0, WALL, 0), mesh.normals / stretch)

        return self.gl.mesh(("glass", vessel, asset, draft), make)

    def _stand(self, tube: TubeView) -> None:
        pose, draft = self.show.pose(tube), self.gl.draft
        shadow = 0.6 * max(1 - math.hypot(pose.x - tube.x, pose.y - tube.y), 0)
        uniforms = self.framed(placing(Pose(tube.x, tube.y), 0, min(tube.scale, 1)))
        uniforms |= {
            "colour": rgb(self.style["standColor"]),
            "shadow": shadow,
            "specular": 0.4 * self.style["specular"],
        }
        self.gl.triangles(SOLID, uniforms, self.gl.mesh(("stand", draft), lambda: lathe.stand(draft)), "front")

    def _sparkles(self, tube: TubeView) -> None:
        for spark in range(9):
            age = (1 - tube.sparkle / SPARKLE) * 1.5 - (spark * 0.382 % 1) * 0.5
            if 0 < age < 1:
                x = tube.x + math.cos(spark * 2.4) * (0.45 + 0.4 * age)
                y = tube.y + self.vessel.height * (0.15 + spark / 10) + 0.5 * age
                uniforms = self.facing(x, y, 0.5, math.sin(math.pi * age) * (0.2 + 0.07 * (spark % 3)), age)
                self.gl.square(_SPARK, uniforms | {"tint": (1, 0.95, 0.72, 0.9)})


def _box(vessel: Vessel, margin: float) -> tuple[float, float, float, float]:
    return float(vessel.left.min()) - margin, -margin, float(vessel.right.max()) + margin, vessel.height + margin


def _distances(gl: Gl, vessel: Vessel) -> moderngl.Texture:
    left, bottom, right, top = _box(vessel, _MARGIN)
    columns, rows = round((right - left) * _TEXELS), round((top - bottom) * _TEXELS)
    xs = left + (np.arange(columns) + 0.5) / columns * (right - left)
    ys = bottom + (np.arange(rows)[:, None] + 0.5) / rows * (top - bottom)
    low, high = (np.interp(np.maximum(ys, 0.3), vessel.ys, wall) for wall in (vessel.left, vessel.right))
    field = np.stack([vessel.distances(xs, ys), (2 * xs - low - high) / (high - low)], axis=-1)
    return gl.texture((columns, rows), 2, "f4", field.astype("f4").tobytes())
