"""Draws the blockers' solid shapes, and moves their parts as they open."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from ....core.pack.style import rgb
from ....core.preview.artwork import Mesh
from ....core.preview.vessel import Floats, Pose
from ....core.sort.blockers.gates import Gate
from ...preview.gl import Shader
from ..blocker_art.parts import lock_colour, lock_face, opacity_at
from .art_quads import ArtPainter, box_of
from .framing import placing
from .gate_shapes import LOCK_DEPTH, padlock
from .solid_parts import Leaves, Material, Part, Seen
from .surfaces import shards

BEHIND, WHOLE, IN_FRONT = -1, 0, 1  # which half of a shape to draw, since the glass goes between them

_GATE = Shader("solid", "gate")
_FACE = QRectF(-0.4, -0.28, 0.8, 0.56)


class Solid(NamedTuple):
    parts: Iterable[Part]
    colour: str = ""  # of the parts that have none of their own
    opening: float = 0.0
    foot: float = -9.0  # the y of what it stands on
    windowed: bool = False


class SolidPainter(ArtPainter):
    def solid(self, place: Floats, solid: Solid, half: int = WHOLE) -> None:
        if not (parts := [part for part in solid.parts if half != BEHIND or self._shows_behind(part, solid)]):
            return
        frame = self.framed(place) | {"opacity": opacity_at(solid.opening), "foot": solid.foot}
        for part in parts:
            window, ice = part.window and solid.windowed, part.material is Material.ICE
            split = half != WHOLE and not ice and (part.seen is not Seen.COVERING or _parted(part, solid))
            hollow = part.seen is Seen.HOLLOW or _parted(part, solid)
            only = ("back" if half == BEHIND else "front") if ice else "nearest" if hollow else "nearest front"
            uniforms = frame | {"colour": rgb(part.colour or solid.colour), "material": int(part.material)}
            uniforms |= {"half": half * split, "window": float(window)}
            for number, (mesh, motion) in enumerate(_in_motion(part, solid.opening, solid.foot)):
                own = {"matrix": frame["matrix"] @ motion, "facing": frame["facing"] @ motion[:3, :3]}
                vertices = self.gl.mesh((part, mesh is part.mesh, number), lambda mesh=mesh: mesh)
                self.gl.triangles(_GATE, uniforms | own, vertices, only)

    def _shows_behind(self, part: Part, solid: Solid) -> bool:
        """A draft leaves out what is seen only through the glass."""
        return part.seen is Seen.HOLLOW or _parted(part, solid) or (part.seen is Seen.ROUND and not self.gl.draft)

    def padlock(self, place: Floats, gate: Gate, opening: float) -> None:
        """With its body's middle at the origin of `place`."""
        body, shackle = padlock(self.gl.draft)
        self.solid(place, Solid([body], lock_colour(gate).name(), opening))
        self.solid(place @ placing(Pose(0, 0.12 * min(4 * opening, 1))), Solid([shackle], opening=opening))
        picture = self.picture(("lock", gate.trigger, gate.number), _FACE, partial(lock_face, gate=gate), 2)
        matrix = self.camera.matrix @ place @ placing(Pose(0, 0), LOCK_DEPTH)
        self.draw_picture(picture, {"matrix": matrix, "box": box_of(_FACE)}, opacity_at(opening))


def _parted(part: Part, solid: Solid) -> bool:
    """Whether a cover shows its inside just now."""
    return (part.window and solid.windowed) or (
        solid.opening > 0 and part.leaves not in (Leaves.FADING, Leaves.UPWARDS)
    )


@lru_cache(maxsize=8)
def _shards(part: Part) -> list[tuple[Floats, Mesh]]:
    return shards(part.mesh, 4)


def _squeezed(axis: int, towards: float, share: float) -> Floats:
    motion = np.eye(4)
    motion[axis, axis], motion[axis, 3] = 1 - share, towards * share
    return motion


def _in_motion(part: Part, opening: float, foot: float) -> Iterator[tuple[Mesh, Floats]]:
    match part.leaves if opening else Leaves.FADING:
        case Leaves.FADING:
            yield part.mesh, np.eye(4)
        case Leaves.UPWARDS:
            yield part.mesh, placing(Pose(0.2 * opening**2, 0.8 * opening, -0.7 * opening**2))
        case Leaves.FALLING | Leaves.SINKING:
            yield part.mesh, _squeezed(1, foot, 0.98 * opening ** (2 if part.leaves is Leaves.FALLING else 1.4))
        case Leaves.LEFT | Leaves.RIGHT:
            yield part.mesh, _squeezed(0, 0.75 if part.leaves is Leaves.RIGHT else -0.75, 0.8 * opening)
        case Leaves.IN_SHARDS:
            for middle, mesh in _shards(part):
                x, y, z = middle.tolist()
                gone = max(opening - 0.3 * y / foot, 0)  # the highest go first
                pose = Pose(x * (1 + gone), max(y - 4 * gone**2, foot), -math.copysign(gone, x))
                yield mesh, placing(pose, z * (1 + gone), 1 - 0.5 * gone) @ placing(Pose(-x, -y), -z)
