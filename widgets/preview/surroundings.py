"""Scenery that a look builds round its board. It is drawn once, onto the backdrop."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ...core.preview.camera import Box, Camera
from .gl import Gl, Shader


class Surroundings(NamedTuple):
    """It is drawn again when any of this changes, so the uniforms are plain numbers and tuples."""

    shader: Shader
    uniforms: Mapping[str, Any]
    origin: tuple[float, float]  # of the shader's frame, on the board
    up: int = 1  # -1 if its y runs down

    def draw(self, gl: Gl, camera: Camera, extent: tuple[float, float], area: Box, opacity: float) -> None:
        """Over the whole picture. `area` is what the HUD leaves free for a board of this extent."""
        (x, y), scale = self.origin, max(camera.scale, 0.01)
        corners = (np.array([camera.on_board(0, 0), camera.on_board(*camera.size)]) - (x, y)) * (1, self.up)
        place = np.array([[1, 0, 0, x], [0, self.up, 0, y], [0, 0, 1, 0], [0, 0, 0, 1]])
        room = np.maximum(np.divide((area.width, area.height), scale) - extent, 0) / 2
        own = {"matrix": camera.matrix @ place, "box": corners.ravel(), "pixel": 1 / scale, "room": room}
        gl.square(self.shader, {**self.uniforms, **own, "opacity": opacity})
