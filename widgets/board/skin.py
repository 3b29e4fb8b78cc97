"""What the canvas needs from a game's look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QRegion

from ...core.colour.palette import Palette
from ...core.game.arranging import Bounds, Point
from ...core.game.editing import Command, Spot
from ...core.game.traps import MoveMark
from ..preview.look import PreviewLook
from .screenshots import Screenshots

MENU = "menu"  # as a hit's command: open the game's menu
ARRANGE = "arrange"  # as a hit's tool: a piece that the Arrange tool can move


class Hit(NamedTuple):
    """What lies under the pointer: a cell, or a control that runs a command or drags with its own tool."""

    spot: Spot
    command: str = ""
    tool: str = ""


class ArrangingView(NamedTuple):
    """What the Arrange tool shows, in the game's grid."""

    view: Bounds  # to fit to the area. It stays the same while pieces are dragged
    grid: Point
    safe: Bounds
    selected: frozenset[int]
    troubled: frozenset[int]  # they overlap, or are off the safe area
    stored_marks: int  # the position's other marks are only offered
    cursor: int | None
    band: Bounds | None


@dataclass(frozen=True, slots=True)
class Scene:
    position: Any
    palette: Palette
    editing: bool = False  # show the editing controls
    ghost: Any = None  # the position that a click would give
    aiming: bool = False  # a click would make a move
    hand: int = 0  # with this one of the game's hands
    held: Spot | None = None  # picked up by the player
    pair: tuple[str, Spot, Spot] | None = None  # a tool, from here to there; `position` shows its result
    marked: tuple[Spot, ...] = ()  # the place of a problem
    move: Any = None  # a move to point out
    marks: tuple[MoveMark, ...] = ()  # of the trap map
    arranging: ArrangingView | None = None
    caret: Spot | None = None  # where the next typed key goes: perhaps in the column after the last
    # The canvas fills in the rest.
    symbols: bool = True
    hover: Hit | None = None
    cursor: Spot | None = None
    cursor_shown: bool = False  # the keyboard is in use
    shake: tuple[Spot, float] | None = None  # from -1 to 1
    fading: tuple[Any, float] | None = None  # the position before a move or undo, and the share of its moment gone
    exposed: QRegion | None = None  # all that needs painting, if that is known

    @property
    def pointed_at(self) -> Spot | None:
        """By the keyboard or the pointer, whichever is in use."""
        return self.cursor if self.cursor_shown else self.hover and self.hover.spot

    def needs(self, box: QRectF) -> bool:
        """Whether what lies in the box has to be painted."""
        return self.exposed is None or self.exposed.intersects(box.toAlignedRect())


class Skin(Protocol):
    looks: Mapping[str, PreviewLook]  # for the preview

    def usual_look(self, puzzle: Any) -> PreviewLook:
        return next(iter(self.looks.values()))

    def screenshots(self) -> Screenshots | None:
        """How to read a board from a screenshot, if the game can."""
        return None

    def paint(self, painter: QPainter, area: QRectF, scene: Scene) -> None: ...
    def thumbnail(self, painter: QPainter, area: QRectF, position: Any, palette: Palette) -> None: ...

    def changes(self, area: QRectF, before: Scene, after: Scene) -> Sequence[QRectF] | None:
        """Boxes outside which the two scenes are painted alike. None has everything painted again."""
        return None

    def chip(self, painter: QPainter, area: QRectF, brush: int) -> None:
        """One of the game's materials, if it has any."""

    def menu_picture(self, painter: QPainter, area: QRectF, entry: Command[Any], palette: Palette) -> None:
        """What an entry of the game's menu makes, if it has a menu."""

    def hit(self, area: QRectF, scene: Scene, point: QPointF) -> Hit | None: ...
    def place(self, area: QRectF, scene: Scene, hit: Hit) -> QRectF: ...

    def grid_point(self, area: QRectF, scene: Scene, point: QPointF) -> Point:
        """The point in the game's grid, for a game whose pieces can be arranged."""
        return point.x(), point.y()

    def mark_box(self, area: QRectF, scene: Scene, move: Any) -> QRectF | None:
        """Where the move's mark goes, if it has a place now."""
        ...

    def step(self, position: Any, cursor: Spot, right: int, up: int) -> Spot:
        """Where an arrow key takes the cursor. A step of nothing brings it back onto the board."""
        ...
