"""The uniforms that put things in their place before the camera."""

import math
from typing import Any, Generic, TypeVar

import moderngl
import numpy as np

from ....core.colour.palette import Palette
from ....core.pack.style import rgb
from ....core.preview.camera import Camera
from ....core.preview.eases import mix
from ....core.preview.vessel import Floats, Pose
from ....core.sort.preview.show import TubeShow
from ....core.sort.preview.tubes import Paint, VeiledColour
from ...preview.gl import Gl, Shader
from ...preview.renderer import PICTURE
from ..hidden_art import SMOKE_BAND

S = TypeVar("S", bound=TubeShow)

Uniforms = dict[str, Any]

SOLID = Shader("solid", "solid")


def placing(pose: Pose, z: float = 0, scale: float = 1) -> Floats:
    """The matrix from a thing's own frame to the board's."""
    cos, sin = scale * math.cos(pose.angle), scale * math.sin(pose.angle)
    return np.array([[cos, -sin, 0, pose.x], [sin, cos, 0, pose.y], [0, 0, scale, z], [0, 0, 0, 1]])


class BasePainter(Generic[S]):
    """The base of all that draws part of a show. Each lives for one frame."""

    def __init__(self, gl: Gl, show: S, camera: Camera, palette: Palette) -> None:
        self.gl, self.show, self.camera, self.palette = gl, show, camera, palette
        self.style = show.style
        self._shared: Uniforms = {"specular": self.style["specular"]}

    def colour(self, paint: Paint) -> tuple[float, ...]:
        if not isinstance(paint, VeiledColour):
            return rgb(self.palette[paint].colour)
        flash = 1.6 * paint.veil * (1 - paint.veil)
        parts = zip(self.colour(paint.colour), rgb(SMOKE_BAND), strict=True)
        return tuple(mix(mix(own, dark, paint.veil), 1, flash) for own, dark in parts)

    def framed(self, place: Floats) -> Uniforms:
        """Uniforms for drawing in a frame that is turned and scaled evenly."""
        scale = max(place[2, 2], 1e-6)
        turn = place[:3, :3] / scale
        eye = (self.camera.eye - place[:3, 3]) @ turn / scale
        return self._shared | {"matrix": self.camera.matrix @ place, "facing": self.camera.axes @ turn, "eye": eye}

    def facing(self, x: float, y: float, z: float, radius: float, angle: float = 0) -> Uniforms:
        """Uniforms for a billboard: a square from -1 to 1 that faces the camera."""
        place = np.eye(4)
        place[:3, :3], place[:3, 3] = self.camera.plane.T, (x, y, z)
        matrix = self.camera.matrix @ place @ placing(Pose(0, 0, angle), 0, radius)
        return {"matrix": matrix, "box": (-1, -1, 1, 1), "specular": self.style["specular"]}

    def upright(self, x: float, y: float) -> Uniforms:
        """Uniforms for an upright billboard, which turns only about the vertical."""
        place, right = placing(Pose(x, y)), self.camera.axes[0]
        place[:3, 0] = right
        return self._shared | {"matrix": self.camera.matrix @ place}

    def draw_picture(self, picture: moderngl.Texture, square: Uniforms, opacity: float = 1) -> None:
        self.gl.square(PICTURE, square | {"picture": picture, "tint": (opacity,) * 4})
