"""Ice blocks, carpets and crates in the preview: the canvas's art in front, and in 3D a top and sides behind it."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from ....core.preview.vessel import Floats, Pose
from ....core.sort.blockers.gates import CARPET, CRATE
from ....core.sort.preview.pieces import Piece
from ....core.sort.preview.tubes import ShownTube
from ..blocker_art.groups import area_of, blocks_of, draw_face, draw_piece, lock_at, roll_of
from ..blocker_art.parts import opacity_at
from .art_quads import BOLD, box_of, in_steps
from .framing import placing
from .gate_shapes import LOCK_DEPTH, roll
from .solids import Solid, SolidPainter

_DEPTH = 0.6  # from the tubes' axes to the front, and to the back

_Edge = tuple[float, float, float, float]  # from one point of the front to another, with y down


class PiecePainter(SolidPainter):
    def draw(self, first: ShownTube, piece: Piece) -> None:
        """`first` is its leftmost tube."""
        piece = piece._replace(members=tuple(each._replace(opening=in_steps(each.opening)) for each in piece.members))
        mouth = Pose(first.foot[0], first.foot[1] + first.vessel.height * first.overrides.scale)
        if self.show.solid:
            self._faces(placing(mouth, -_DEPTH), piece)
        area, solid, front = area_of(piece), self.show.solid, placing(mouth, _DEPTH * self.show.solid)
        picture = self.picture((piece, solid), area, partial(draw_piece, piece=piece, bold=BOLD, solid=solid))
        self.draw_picture(picture, {"matrix": self.camera.matrix @ front, "box": box_of(area)})
        if solid and piece.gate.kind is CRATE:
            (x, y), size = lock_at(piece), 1.1 * BOLD
            place = placing(Pose(x, -y, -0.7 * piece.opening**2), LOCK_DEPTH * size, size)
            self.padlock(front @ place, piece.gate, piece.opening)
        elif solid and piece.gate.kind is CARPET and (end := roll_of(piece)):
            rolled = Solid([roll(round(end.height(), 2), self.gl.draft)], opening=piece.opening)
            self.solid(front @ placing(Pose(end.center().x() - 0.08 * piece.way, -end.top())), rolled)

    def _faces(self, back: Floats, piece: Piece) -> None:
        eye, kind = self.camera.eye - back[:3, 3], piece.gate.kind
        blocks = [block for block in blocks_of(piece) if block.width()]
        edges = sorted(_seen_edges(blocks, eye[0], -eye[1]), key=lambda edge: -abs((edge[0] + edge[2]) / 2 - eye[0]))
        for x, y, end_x, end_y in edges:
            top = y == end_y
            picture = self.picture((kind, top), QRectF(0, 0, 1, 1), partial(draw_face, kind=kind, top=top))
            face = np.array([[end_x - x, 0, 0, x], [y - end_y, 0, 0, -y], [0, 2 * _DEPTH, 0, 0], [0, 0, 0, 1]])
            square = {"matrix": self.camera.matrix @ back @ face, "box": (0, 0, 1, 1)}
            self.draw_picture(picture, square, opacity_at(piece.opening))


def _seen_edges(blocks: Sequence[QRectF], eye_x: float, eye_y: float) -> Iterator[_Edge]:
    """The parts of a row of blocks' outline whose faces are turned to the eye."""
    for number, block in enumerate(blocks):
        if eye_y < block.top():
            yield block.left(), block.top(), block.right(), block.top()
        for side, x in ((-1, block.left()), (1, block.right())):
            if side * (eye_x - x) <= 0:
                continue
            spans = [(block.top(), block.bottom())]
            if 0 <= number + side < len(blocks):
                neighbour = blocks[number + side]
                spans = [(block.top(), neighbour.top()), (neighbour.bottom(), block.bottom())]
            yield from ((x, top, x, foot) for top, foot in spans if top < foot)
