"""One tube's gate and marks in the preview: the canvas's art in a flat look, and meshes in a solid one."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ....core.preview.eases import smooth
from ....core.preview.vessel import BASE, WALL, Floats, Pose
from ....core.sort.blockers import gates
from ....core.sort.blockers.gates import Gate, Trigger
from ....core.sort.preview.bombs import ON_COVER, ShownBomb, soonest
from ....core.sort.preview.pieces import Standing, in_a_piece, watched_sides
from ....core.sort.preview.tubes import ShownTube
from ..blocker_art import marks
from ..blocker_art.gates import draw_gate, is_all_in_its_piece
from ..blocker_art.parts import way_colour
from ..blocker_art.signs import PADLOCKS, GateArt, area_of_signs, draw_signs
from .art_quads import BOLD, box_of, in_steps
from .framing import placing
from .gate_shapes import collar, lock_place, parts_of
from .solid_parts import Fit
from .solids import BEHIND, IN_FRONT, Solid, SolidPainter

_AT_THE_MOUTH = gates.CORK, gates.POUR_IN_ONLY, gates.TAKE_ONLY
_MOUTH = QRectF(-0.5, 0, 1, 1)
_KEY, _BOMB = 0.7, 0.8  # across a key's bow and a bomb's ball, in tube widths
_FRONT = 0.55  # from a tube's axis to its signs, in a solid look
_MOST_MARKS = 32  # keys, or bombs, drawn on one tube


class BlockerPainter(SolidPainter):
    def behind(self, tube: ShownTube) -> None:
        """Draw what is seen through the glass, or past it."""
        if self.show.solid and (tube.gate or tube.accepts is not None):
            for solid in (*self._gate_solids(tube), *self._collar_solids(tube)):
                self.solid(self._frame(tube, 1 + tube.jolt), solid, BEHIND)

    def gate(self, tube: ShownTube) -> None:
        if not (art := self._art(tube)):
            return
        gate, height, place = art.gate, _height(tube), self._frame(tube, 1 + tube.jolt)
        for solid in self._gate_solids(tube) if self.show.solid else ():
            self.solid(place, solid, IN_FRONT)
        if self.show.solid and gate.kind in PADLOCKS:
            y, z = lock_place(Fit(tube.vessel, self.gl.draft))
            self.padlock(self._turned(place) @ placing(Pose(0, y - 1.2 * tube.opening**2), z, BOLD), gate, tube.opening)
            if not art.unusual and not art.sleeved:
                return
        opacity = 1.0
        if self.show.solid and gate.kind is not gates.COLOUR_TAG:  # its signs only fade, so one picture serves
            art, opacity = art._replace(opening=0.0), art.sign_opacity
        if self.show.solid:
            area, draw = area_of_signs(art, height), partial(draw_signs, art=art, height=height, palette=self.palette)
        else:
            short = gate.kind in _AT_THE_MOUTH and not art.unusual and not art.sleeved
            area = QRectF(-0.9, -0.9, 1.9, 0.9 + (0.7 if short else height + 0.4))
            area = area.adjusted(-0.35, -0.8, 0.35, 0.5) if art.opening else area
            draw = partial(draw_gate, glass=QRectF(-0.5, 0, 1, height), art=art, palette=self.palette)
        swatch = self.palette[gate.number] if gate.trigger is Trigger.COLOUR else None
        self._flat(place, (art, swatch and (swatch.colour, swatch.symbol), height), area, draw, opacity)

    def marks(self, tube: ShownTube) -> None:
        if tube.accepts is not None:
            self._colour_taken(tube, tube.accepts)
        if tube.gate and tube.opening < 0.5:
            self._exception(tube, tube.gate)
        if tube.goal:
            draw = partial(marks.draw_flag, glass=_MOUTH, bold=BOLD, neck=_width(tube))
            self._flat(self._frame(tube), ("flag", _width(tube)), QRectF(-1.45, -1.1, 1.45, 1.8), draw)
        if not tube.concealed:
            self._on_units(tube)
        elif tube.bombs:
            x, y = self.show.pose(tube).place(0, (1 - ON_COVER) * tube.vessel.height * tube.size)
            self._bomb(soonest(tube.bombs), x, y, tube.forward + _FRONT * self.show.solid, 1.1 * _BOMB * tube.size)

    def in_the_air(self) -> None:
        for flight in self.show.flights:
            self._key(flight.number, Pose(flight.x, flight.y, flight.angle), 0, flight.size)

    @cached_property
    def _standing(self) -> list[Standing]:
        return [tube.standing for tube in self.show.tubes]

    def _art(self, tube: ShownTube) -> GateArt | None:
        gate, outside = tube.gate, tube.away is not None and tube.concealed and in_a_piece(tube.gate)
        if gate is None or (is_all_in_its_piece(gate) and not outside):
            return None
        sides = watched_sides(tube.index, self._standing) if gate.watched else ()
        return GateArt(gate, in_steps(tube.opening), sides, False, tube.target, outside, BOLD, _width(tube))

    def _gate_solids(self, tube: ShownTube) -> Iterator[Solid]:
        if not (art := self._art(tube)):
            return
        gate, fit = art.gate, Fit(tube.vessel, self.gl.draft)
        shapes = ["sleeve"] if art.sleeved else []
        if not in_a_piece(gate) and not (art.target and gate.kind in (gates.POUR_IN_ONLY, gates.TAKE_ONLY)):
            shapes.append("tied-curtain" if gate.kind is gates.CURTAIN and art.windowed else gate.kind.key)
        colour = self.palette[gate.number].colour if gate.trigger is Trigger.COLOUR else way_colour(gate.blocks)
        for shape in shapes:
            yield Solid(parts_of(shape, fit), colour, tube.opening, fit.foot, art.windowed)

    def _collar_solids(self, tube: ShownTube) -> Iterator[Solid]:
        if tube.accepts is not None:
            fit = Fit(tube.vessel, self.gl.draft)
            parts = parts_of("target", fit) if tube.target else [collar(fit, _collar_down(tube))]
            yield Solid(parts, self.palette[tube.accepts].colour)

    def _colour_taken(self, tube: ShownTube, colour: int) -> None:
        place, solid, height = self._frame(tube), self.show.solid, _height(tube)
        for each in self._collar_solids(tube) if solid else ():
            self.solid(place, each, IN_FRONT)
        if not tube.target:
            down = _collar_down(tube)
            neck = _width(tube, down + 0.3)
            draw = partial(marks.draw_tab if solid else partial(marks.draw_collar, glass=_MOUTH), bold=BOLD, neck=neck)
            self._in_colour(
                place @ placing(Pose(0, -down)), ("collar", neck), QRectF(-0.7, -0.3, 1.6, 1.6), draw, colour
            )
        elif solid:
            self._in_colour(place, "target", QRectF(-0.55, -0.6, 1.1, 1.1), marks.draw_bullseye, colour)
        else:
            draw = partial(marks.draw_target, glass=QRectF(-0.5, 0, 1, height))
            self._in_colour(place, ("target", height), QRectF(-0.8, -0.6, 1.6, height + 0.8), draw, colour)

    def _exception(self, tube: ShownTube, gate: Gate) -> None:
        if gate.passes is not None and gate.kind is not gates.COLOUR_TAG:
            draw = partial(marks.draw_exception, glass=_MOUTH, bold=BOLD)
            self._in_colour(self._frame(tube), "exception", QRectF(-0.8, 0.3, 0.75, 1.2), draw, gate.passes)

    def _in_colour(self, place: Floats, name: Hashable, area: QRectF, draw: Callable[..., None], colour: int) -> None:
        swatch = self.palette[colour]
        self._flat(place, (name, swatch.id, swatch.colour, swatch.symbol), area, partial(draw, swatch=swatch))

    def _on_units(self, tube: ShownTube) -> None:
        pose, slots = self.show.pose(tube), list[int]()
        for key, size in list(tube.keys.items())[:_MOST_MARKS]:
            x, y = self.show.key_place(tube, key.slot)
            y += 0.5 * _KEY * slots.count(key.slot)
            slots.append(key.slot)
            self._key(key.number, Pose(x, y, pose.angle), tube.forward, size * tube.size)
        for slot in [slot for slot in tube.bombs if 0 <= slot < tube.capacity][:_MOST_MARKS]:
            height = self.show.middles(tube)[slot]
            x, y = pose.place((tube.vessel.walls(height)[0] + 0.1) * tube.size, height * tube.size)
            self._bomb(tube.bombs[slot], x, y, tube.forward + 0.3 * self.show.solid, _BOMB * tube.size)

    def _frame(self, tube: ShownTube, swell: float = 1) -> Floats:
        """From the middle of the mouth."""
        pose = self.show.pose(tube)
        x, y = pose.place(sum(tube.vessel.walls(tube.vessel.height)) / 2 * tube.size, tube.vessel.height * tube.size)
        return placing(Pose(x, y, pose.angle), tube.forward, tube.size * swell)

    def _turned(self, place: Floats) -> Floats:
        """About the tube's axis, to face the camera."""
        x, _, z = self.camera.plane[2] @ place[:3, :3]
        cos, sin = np.divide((z, x), np.hypot(x, z))
        return place @ np.array([[cos, 0, sin, 0], [0, 1, 0, 0], [-sin, 0, cos, 0], [0, 0, 0, 1]])

    def _flat(
        self, place: Floats, name: Hashable, area: QRectF, draw: Callable[[QPainter], None], opacity: float = 1
    ) -> None:
        """A picture. In a solid look it faces the camera, in front of the tube."""
        place = self._turned(place) @ placing(Pose(0, 0), _FRONT) if self.show.solid else place
        picture = self.picture((name, self.show.solid), area, draw)
        self.draw_picture(picture, {"matrix": self.camera.matrix @ place, "box": box_of(area)}, opacity)

    def _key(self, number: int, pose: Pose, forward: float, size: float) -> None:
        draw = partial(marks.draw_key, centre=QPointF(0, 0), size=1, number=number)
        uniforms = self.facing(pose.x, pose.y + 0.2, forward + 0.3 * self.show.solid, _KEY * size, pose.angle)
        picture = self.picture(("key", number), marks.KEY_AREA, draw)
        self.draw_picture(picture, uniforms | {"box": box_of(marks.KEY_AREA)})

    def _bomb(self, bomb: ShownBomb, x: float, y: float, z: float, size: float) -> None:
        still = ShownBomb(bomb.moves, 0, in_steps(bomb.defused), in_steps(bomb.blast))
        reach = marks.BOMB_REACH if still.defused or still.blast else 1
        area = QRectF(-reach, -reach, 2 * reach, 2 * reach)
        picture = self.picture(still, area, partial(marks.draw_bomb, centre=QPointF(), size=1, bomb=still))
        self.draw_picture(picture, self.facing(x, y, z, size * (1 + bomb.swell)) | {"box": box_of(area)})


def _height(tube: ShownTube) -> float:
    return round(tube.vessel.height + BASE - 0.05, 2)


def _width(tube: ShownTube, down: float = 0) -> float:
    """Of the glass, this far under the mouth."""
    left, right = tube.vessel.walls(tube.vessel.height - down)
    return round(right - left + 2 * WALL, 2)


def _collar_down(tube: ShownTube) -> float:
    return BOLD * marks.UNDER_GATE * (1 - smooth(2 * in_steps(tube.opening) - 1)) if tube.gate else 0.0
