"""What all of sort's looks draw: glass tubes, far ones first, each around its contents."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

import moderngl
import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from ....core.colour.palette import Palette
from ....core.pack.style import rgb
from ....core.preview.camera import Camera
from ....core.preview.vessel import Vessel
from ....core.sort.preview.blockers import shown_pieces
from ....core.sort.preview.pieces import Piece
from ....core.sort.preview.show import TubeShow
from ....core.sort.preview.tubes import ShownTube
from ...common.pictures import painted
from ...common.symbols import draw_symbol
from ...preview.gl import Gl, Shader
from ...preview.hud_painting import is_light
from ..blocker_art.parts import round_pen
from ..hidden_art import SMOKE
from .blockers import BlockerPainter
from .finishing import Finishing
from .framing import BasePainter, Uniforms, placing
from .glass import draw_flat, draw_solid, shape_of
from .pieces import PiecePainter
from .scenery import Scenery

S = TypeVar("S", bound=TubeShow)

BALL = Shader("flat", "ball")


class TubePainter(BasePainter[S], ABC):
    """Draws from back to front with no depth test, because glass is transparent."""

    streaks = 1.0  # the strength of the long highlights on the glass

    def __init__(self, gl: Gl, show: S, camera: Camera, palette: Palette) -> None:
        super().__init__(gl, show, camera, palette)
        shade = (0.42, 0.48, 0.62) if is_light(self.style["backdropTop"]) else 1  # or glass would not be seen
        self._shared |= {
            "glass": np.multiply(rgb(self.style["glassColor"]), shade),
            "rim": self.style["rimStrength"],
            "streaks": self.streaks,
            "time": show.time % 600,
        }
        self._shapes: dict[Vessel, Uniforms] = {}
        self._finishing = Finishing(gl, show, camera, palette)

    @abstractmethod
    def contents(self, tube: ShownTube, uniforms: Uniforms) -> None: ...

    @abstractmethod
    def entering_or_leaving(self, tube: ShownTube, uniforms: Uniforms) -> None:
        """In place of the contents of a tube that is covered."""

    def paint(self) -> None:
        show, eye = self.show, self.camera.eye
        tubes = [_as_seen(tube) for tube in show.tubes if tube.size > 0.01]
        tubes.sort(key=lambda tube: (tube.y, -abs(tube.x - eye[0])))
        scenery = Scenery(self.gl, show, self.camera, self.palette)
        blockers = BlockerPainter(self.gl, show, self.camera, self.palette)
        scenery.behind(tubes)
        if not self.gl.draft:
            self._shared["behind"] = self.gl.snapshot(self.camera.size)
        order = sorted(tubes, key=lambda tube: (tube.away is not None, tube.rise > 0))
        pieces = self._pieces_after(order)
        in_pieces = {index for indexes, _ in pieces.values() for index in indexes}
        for tube in order:
            if tube.away:
                scenery.shadow(tube, tube.away)
            blockers.behind(tube)
            self._tube(tube)
            blockers.gate(tube)
            if tube.index in pieces:
                indexes, piece = pieces[tube.index]
                PiecePainter(self.gl, show, self.camera, self.palette).draw(show.tubes[indexes[0]], piece)
                for index in indexes:
                    if show.tubes[index].away is None:
                        blockers.marks(show.tubes[index])
            if tube.away or tube.index not in in_pieces:
                blockers.marks(tube)
        scenery.in_front(tubes)
        blockers.in_the_air()

    def _pieces_after(self, order: list[ShownTube]) -> dict[int, tuple[tuple[int, ...], Piece]]:
        """Each piece with its tubes, by the index of the last of them to be drawn in its place."""
        turns = {tube.index: turn for turn, tube in enumerate(order) if tube.away is None}
        pieces = shown_pieces(self.show).items()
        return {max(indexes, key=lambda index: turns.get(index, -1)): (indexes, piece) for indexes, piece in pieces}

    def _tube(self, seen: ShownTube) -> None:
        tube = self.show.tubes[seen.index]
        pose, pixels = self.show.pose(tube), self.camera.scale * tube.size
        uniforms = self.framed(placing(pose, tube.forward, tube.size)) | self.shape(tube.vessel)
        uniforms |= {"bend": (pixels * math.cos(pose.angle), pixels * math.sin(pose.angle)), "cast": self._cast(tube)}
        uniforms |= {"glow": max(tube.glow, tube.overrides.glow), "finished": seen.finished}
        if tube.overrides.tint:
            uniforms["glass"] = rgb(tube.overrides.tint)
        self._glass(tube.vessel, uniforms, front=False)
        (self.entering_or_leaving if tube.concealed else self.contents)(tube, uniforms)
        self._finishing.cork(tube, head=False)
        self._glass(tube.vessel, uniforms, front=True)
        if seen.sparkle:
            self._finishing.shine(tube, uniforms)
        self._finishing.cork(tube, head=True)

    def shape(self, vessel: Vessel) -> Uniforms:
        if vessel not in self._shapes:
            self._shapes[vessel] = shape_of(self.gl, vessel)
        return self._shapes[vessel]

    def question(self) -> moderngl.Texture:
        return self._sign("question", _draw_question)

    def symbol(self, colour: int) -> moderngl.Texture:
        swatch = self.palette[colour]
        key = "symbol", swatch.id, swatch.symbol, swatch.colour
        return self._sign(key, lambda painter: draw_symbol(painter, QPointF(), 104, swatch))

    def _sign(self, key: Hashable, draw: Callable[[QPainter], None]) -> moderngl.Texture:
        return self.gl.picture(key, lambda: painted((128, 128), QRectF(-64, -64, 128, 128), draw))

    def _glass(self, vessel: Vessel, uniforms: Uniforms, *, front: bool) -> None:
        if self.show.solid:
            draw_solid(self.gl, vessel, self.show.mesh, uniforms, front=front)
        else:
            draw_flat(self.gl, vessel, uniforms, front=front)

    def _cast(self, tube: ShownTube) -> tuple[float, ...]:
        """The colour that a tube's contents throw into its base, and how strongly."""
        return 0, 0, 0, 0


def _draw_question(painter: QPainter) -> None:
    """Bold and rounded, with a dark edge."""
    hook = QPainterPath(QPointF(-22, -26))
    hook.cubicTo(-18, -52, 24, -50, 23, -24)
    hook.cubicTo(22, -7, 0, -10, 0, 10)
    for colour, width in ((SMOKE, 29), ("#ffffff", 19)):
        painter.strokePath(hook, round_pen(colour, width))
        painter.setPen(round_pen(colour, width + 4))
        painter.drawPoint(QPointF(0, 40))


def _as_seen(tube: ShownTube) -> ShownTube:
    """A covered tube has no halo and no sparks, which would tell of its units."""
    return replace(tube, finished=0.0, sparkle=0.0, veils={}) if tube.concealed else tube
