"""What lies over a board's glasses: gates, then the pieces of groups, then marks such as keys and bombs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from ...core.sort.arrangement import PITCH
from ...core.sort.blockers.gates import COLOUR_TAG
from ...core.sort.blockers.goals import is_target
from ...core.sort.blockers.registry import named_colours
from ...core.sort.level import Key, SortLevel, Tube
from ...core.sort.preview.bombs import ON_COVER, ShownBomb, bombs_between, fuses_in, soonest
from ...core.sort.preview.pieces import Piece, Standing, pieces_of, watched_sides
from ..board.skin import Scene
from ..common.painting import local
from .blocker_art import marks
from .blocker_art.gates import draw_gate, is_all_in_its_piece
from .blocker_art.groups import area_of, draw_piece
from .blocker_art.signs import GateArt
from .glass import Draw, draw_cached
from .tube_layout import TubeLayout

_AROUND = QMarginsF(0.65, 0.9, 0.55, 0.55)  # tube widths: how far beyond the glass a blocker at rest is drawn
_MOST_MARKS = 64  # keys, or bombs, drawn on one tube
_LEAST_WIDTH = 1  # pixels. Nothing would show on narrower tubes, and there are then thousands to draw


class BlockerDrawer:
    """Draws the blockers of one scene. Whatever is at rest comes from the pixmap cache."""

    def __init__(self, layout: TubeLayout, scene: Scene, see_through: bool) -> None:
        self._layout, self._scene, self._see_through = layout, scene, see_through
        self._level: SortLevel = scene.position
        self._before, self._share = scene.fading if scene.fading and scene.fading[1] < 1 else (self._level, 1.0)
        pairs = [(self._old(index), tube) for index, tube in enumerate(self._level.tubes)]
        self._special = [index for index, (old, new) in enumerate(pairs) if old.special or new.special]
        self._tubes = [self._standing(index, *pair) for index, pair in enumerate(pairs)] if self._special else []

    def conceals(self, index: int) -> bool:
        if self._see_through or not self._special:
            return False
        return self._level.tubes[index].covered and not self._tubes[index].opening

    def draw(self, painter: QPainter, glasses: Sequence[QRectF]) -> None:
        """`glasses` are where the tubes are just now. A lifted one takes its own gate along, but not its group's."""
        if self._layout.width < _LEAST_WIDTH:
            return
        for index in self._special:
            self._gate(painter, glasses[index], index)
        for indexes, piece in pieces_of(self._tubes, PITCH).items():
            shaken = sum(glasses[index].x() - self._layout.tube(index).x() for index in indexes)
            self._piece(painter, self._layout.tube(indexes[0]).translated(shaken, 0), piece)
        for index in self._special:
            self._marks(painter, glasses[index], index)
        for index in self._level.goal:
            if 0 <= index < len(glasses):
                self._cached(painter, "flag", glasses[index], marks.draw_flag)

    def _old(self, index: int) -> Tube:
        return self._before.tubes[index] if index < len(self._before.tubes) else Tube()

    def _standing(self, index: int, old: Tube, new: Tube) -> Standing:
        """A gate that an undo brings back shuts twice as fast as it opened."""
        glass, width = self._layout.tube(index), self._layout.width
        opening = self._share if old.gate and not new.gate else 0.0
        opening = max(0.0, 1 - 2 * self._share) if new.gate and not old.gate else opening
        return Standing(
            glass.center().x() / width, glass.top() / width, glass.height() / width, new.gate or old.gate, opening
        )

    def _cached(self, painter: QPainter, name: object, glass: QRectF, draw: Draw) -> None:
        draw_cached(painter, name, glass, _AROUND * glass.width(), draw)

    def _gate(self, painter: QPainter, glass: QRectF, index: int) -> None:
        tube, palette = self._tubes[index], self._scene.palette
        if tube.gate is None or is_all_in_its_piece(tube.gate):
            return
        sides, target = watched_sides(index, self._tubes), is_target(self._level, index)
        art = GateArt(tube.gate, tube.opening, sides, self._see_through, target)
        if tube.opening:
            draw_gate(painter, glass, art, palette)
        else:
            self._cached(painter, (art, palette[tube.gate.number]), glass, partial(draw_gate, art=art, palette=palette))

    def _piece(self, painter: QPainter, first: QRectF, piece: Piece) -> None:
        def draw(painter: QPainter, glass: QRectF) -> None:
            with local(painter, QPointF(glass.center().x(), glass.top()), glass.width()):
                draw_piece(painter, piece, see_through=self._see_through)

        if any(member.opening for member in piece.members):
            draw(painter, first)
            return
        area = area_of(piece)
        around = QMarginsF(-area.left() - 0.5, -area.top(), area.right() - 0.5, area.bottom() - piece.members[0].height)
        # Each gate lists its whole group, so one stands for all in the name.
        members = [(each.x, each.top, each.height, each.gate.number, each.gate.blocks) for each in piece.members]
        name = piece.gate, members, piece.apart, piece.way, self._see_through
        draw_cached(painter, name, first, around * first.width(), draw)

    def _marks(self, painter: QPainter, glass: QRectF, index: int) -> None:
        old, tube, concealed = self._old(index), self._level.tubes[index], self.conceals(index)
        slots = range(0 if concealed else self._layout.top_slot(index) + 1)
        keys = [key for key in tube.keys[:_MOST_MARKS] if key.slot in slots]
        target, swatches = is_target(self._level, index), [self._scene.palette[id_] for id_ in named_colours(tube)]
        if keys or swatches:
            name = keys, tube.accepts, tube.gate, target, swatches, self._layout.slot_height
            self._cached(painter, name, glass, partial(self._still_marks, tube=tube, keys=keys, target=target))
        painter.setOpacity(min(1.0, 2.5 * (1 - self._share)))
        for key in (key for key in old.keys[:_MOST_MARKS] if key not in tube.keys and not concealed):
            self._key(painter, glass.translated(0, -1.2 * self._share * glass.width()), key)
        painter.setOpacity(1)
        bombs = bombs_between(fuses_in(old), fuses_in(tube), self._share)
        if concealed and bombs:
            centre = QPointF(glass.center().x(), glass.top() + ON_COVER * glass.height())
            self._bomb(painter, centre, 0.66, soonest(bombs))
        for slot in [slot for slot in bombs if slot in slots][:_MOST_MARKS]:
            unit = self._layout.span(glass, slot)
            self._bomb(painter, QPointF(unit.left(), unit.center().y()), 0.54, bombs[slot])

    def _still_marks(self, painter: QPainter, glass: QRectF, tube: Tube, keys: Sequence[Key], target: bool) -> None:
        palette, gate = self._scene.palette, tube.gate
        if tube.accepts is not None and target:
            marks.draw_target(painter, glass, palette[tube.accepts])
        elif tube.accepts is not None:
            lower = marks.UNDER_GATE * glass.width() if gate else 0
            marks.draw_collar(painter, glass.translated(0, lower), palette[tube.accepts])
        if gate and gate.passes is not None and gate.kind is not COLOUR_TAG:
            marks.draw_exception(painter, glass, palette[gate.passes])
        for key in keys:
            self._key(painter, glass, key)

    def _key(self, painter: QPainter, glass: QRectF, key: Key) -> None:
        unit, size = self._layout.span(glass, key.slot), 0.48 * glass.width()
        centre = QPointF(unit.right(), unit.center().y() + 0.2 * unit.height())
        marks.draw_key(painter, centre, size, key.number)

    def _bomb(self, painter: QPainter, centre: QPointF, widths: float, bomb: ShownBomb) -> None:
        size = widths * self._layout.width
        if bomb == ShownBomb(bomb.moves):
            box, around = QRectF(centre, centre), QMarginsF(1, 1, 1, 1) * size
            draw_cached(painter, bomb, box, around, lambda on, at: marks.draw_bomb(on, at.center(), size, bomb))
        else:
            marks.draw_bomb(painter, centre, size, bomb)
