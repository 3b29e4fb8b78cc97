"""Gates, collars and keys in the preview: the grid's own art, on quads that go with their tubes."""

import math
from collections.abc import Callable, Hashable

import moderngl
import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ....core.pack.style import rgb
from ....core.preview.eases import smooth
from ....core.preview.vessel import WALL, Floats, Pose
from ....core.sort.blockers.gates import Gate, Trigger
from ....core.sort.preview.show import TubeShow
from ....core.sort.preview.tubes import ShownTube
from ...common.pictures import painted
from ...preview.gl import Shader
from ..blocker_art import REACH, UNDER_GATE, draw_collar, draw_gate, draw_key
from .framing import BasePainter, placing

_WRAPPED = Shader("flat", "wrapped")
_CAPS = {"cork": "#f0cd98", "pour-in-only": "#0e5c38", "take-only": "#8a3f0a"}  # of gates that are all at the mouth
_STEPS = 18  # pictures of a gate as it opens
_KEY = 0.4  # its height, in tube widths
_MOST_KEYS = 32  # drawn on one tube
_MOST_TEXELS = 1024  # along a quad


class BlockerPainter(BasePainter[TubeShow]):
    def on(self, tube: ShownTube) -> None:
        if tube.gate:
            self._gate(tube, tube.gate)
        if tube.accepts is not None:
            swatch = self.palette[tube.accepts]
            name, area = ("collar", swatch.id, swatch.colour, swatch.symbol), QRectF(-0.8, -0.2, 1.6, 0.7)
            picture = self._picture(name, area, lambda painter: draw_collar(painter, QRectF(-0.5, 0, 1, 1), swatch))
            lower = UNDER_GATE * (1 - smooth(2 * tube.opening - 1)) if tube.gate else 0
            self._quad(self._frame(tube, at_mouth=True) @ placing(Pose(0, -lower)), area, picture)
        slots: list[int] = []
        for key, size in list(tube.keys.items())[:_MOST_KEYS]:
            x, y = self.show.key_place(tube, key.slot)
            y += 0.8 * _KEY * slots.count(key.slot)
            slots.append(key.slot)
            self._key(key.number, Pose(x, y, self.show.pose(tube).angle), tube.forward, size * tube.size)

    def in_the_air(self) -> None:
        for flight in self.show.flights:
            self._key(flight.number, Pose(flight.x, flight.y, flight.angle), 0, flight.size)

    def _gate(self, tube: ShownTube, gate: Gate) -> None:
        step, height = round(tube.opening * _STEPS), round(tube.vessel.height + WALL, 2)
        cap = _CAPS.get(gate.kind.key, "") if gate.blocks is gate.kind.blocks else ""
        area = QRectF(-0.8, -REACH - 0.05, 1.6, REACH + 0.05 + (0.4 if cap else height + 0.25))
        area = area.adjusted(-0.3, -1, 0.3, 0.5) if step else area
        swatch = self.palette[gate.number] if gate.trigger is Trigger.COLOUR else None
        name = gate.blocks, gate.trigger, gate.number, swatch and (swatch.colour, swatch.symbol), height, step

        def draw(painter: QPainter) -> None:
            draw_gate(painter, QRectF(-0.5, 0, 1, height), gate, self.palette, step / _STEPS)

        place = self._frame(tube, at_mouth=bool(cap)) @ placing(Pose(0, 0), 0, 1 + tube.jolt)
        self._quad(place, area, self._picture(name, area, draw), cap)

    def _frame(self, tube: ShownTube, *, at_mouth: bool) -> Floats:
        """From the middle of the mouth, turned about the tube's axis to face the camera.

        What sits on a narrow neck is made to fit it.
        """
        pose, (left, right) = self.show.pose(tube), tube.vessel.walls(tube.vessel.height)
        middle, width = ((left + right) / 2, max(right - left + 2 * WALL, 0.7)) if at_mouth else (0, 1)
        x, y = pose.place(middle * tube.size, tube.vessel.height * tube.size)
        place = placing(Pose(x, y, pose.angle), tube.forward)
        across = np.cross(place[:3, 1], self.camera.axes[2])
        place[:3, 0] = across / max(np.linalg.norm(across), 1e-6)
        return place @ placing(Pose(0, 0), 0, tube.size * width)

    def _quad(self, place: Floats, area: QRectF, picture: moderngl.Texture, cap: str = "") -> None:
        """`area` has y down, as the art does."""
        up, to_eye = place[:3, 1], self.camera.eye - place[:3, 3]
        along = float(up @ to_eye / np.linalg.norm(up) / np.linalg.norm(to_eye)) if self.show.solid else 0
        sag = 0.38 * along / math.sqrt(max(1 - along**2, 0.1))
        left, bottom, right, top = art = area.left(), -area.bottom(), area.right(), -area.top()
        uniforms = {"matrix": self.camera.matrix @ place, "box": (left, bottom - abs(sag), right, top + abs(sag))}
        uniforms |= {"art_box": art, "sag": sag, "picture": picture, "cap": (*rgb(cap), 1) if cap else (0, 0, 0, 0)}
        self.gl.square(_WRAPPED, uniforms)

    def _key(self, number: int, pose: Pose, forward: float, size: float) -> None:
        area = QRectF(-_KEY, -0.55 * _KEY, 2 * _KEY, 1.1 * _KEY)
        picture = self._picture(("key", number), area, lambda painter: draw_key(painter, QPointF(), _KEY, number), 2)
        uniforms = self.facing(pose.x, pose.y, forward + 0.3 * self.show.solid, size, pose.angle)
        self.draw_picture(picture, uniforms | {"box": area.getCoords()})

    def _picture(
        self, name: Hashable, area: QRectF, draw: Callable[[QPainter], None], finer: float = 1
    ) -> moderngl.Texture:
        """Its sharpness goes by octaves, so that dragging a dock's edge does not paint hundreds."""
        wanted = finer * 2 ** math.ceil(math.log2(min(max(self.camera.scale, 16), 256)))
        texels = min(wanted, _MOST_TEXELS / area.height())
        size = math.ceil(area.width() * texels), math.ceil(area.height() * texels)
        return self.gl.picture(("blocker", name, size), lambda: painted(size, area, draw))
