"""The sort editor's tools, commands and settings."""

from dataclasses import replace
from functools import partial

from ..game.editing import Command, Field, Knob, Tool, attribute_field
from . import edits
from .blockers.base import tube_field
from .level import MAX_CAPACITY, MAX_TUBES, Mode, SortLevel

_PAINT = "Click or drag to paint. Right-click removes the top unit."
_SWAP = "Drag one unit onto another, or click both. Colour counts stay right."
_MOVE = "Drag a tube to its new place, or click both. With any tool, drag a tube's number."

TOOLS: tuple[Tool[SortLevel], ...] = (
    Tool("paint", "Paint", "brush", "B", _PAINT, edits.paint, uses_brush=True),
    Tool("swap", "Swap", "swap-horizontal", "S", _SWAP, edits.swap, pair=True),
    Tool("fill", "Fill", "format-color-fill", "F", "Click a tube to fill it.", edits.fill, uses_brush=True),
    Tool("erase", "Erase", "eraser", "E", "Click or drag to erase. What lies above drops down.", edits.erase),
    Tool("move-tube", "Move tube", "cursor-move", "M", _MOVE, edits.move_tube, pair=True),
)

REMOVE_TOP: Tool[SortLevel] = Tool("remove-top", "Remove top unit", "", "", "", edits.remove_top)

COMMANDS: tuple[Command[SortLevel], ...] = (
    Command("add-tube", "Add tube", "beaker-plus-outline", "T", edits.add_tube, button=True),
    Command("remove-tube", "Remove tube", "beaker-minus-outline", "Shift+T", edits.remove_tube, button=True),
    Command("tube-left", "Move tube left", "arrow-left", "Shift+Left", partial(edits.nudge_tube, step=-1)),
    Command("tube-right", "Move tube right", "arrow-right", "Shift+Right", partial(edits.nudge_tube, step=1)),
    Command("empty-tubes", "Empty all tubes", "water-off-outline", "", edits.empty_tubes),
)

CAPACITY = Knob("capacity", "Capacity", 4, 1, MAX_CAPACITY, hint="Slots in a tube.")
MODE = Knob(
    "mode",
    "Mode",
    Mode.RUN.value,
    choices=((Mode.RUN.value, "Water"), (Mode.SINGLE.value, "Balls")),
    hint="Water pours a whole run of one colour; balls move one at a time.",
)
BOOSTERS = Knob("maxExtraLocations", "Extra tubes", 1, 0, MAX_TUBES, hint="Empty tubes that the player may add.")
_TAG = Knob("tag", "Tube {} tag", 0, -(2**31), 2**31 - 1, hint="A number for your game. Click a tube to pick it.")

FIELDS: tuple[Field[SortLevel], ...] = (
    attribute_field(CAPACITY),
    Field(MODE, lambda level, _: level.mode.value, lambda level, _, value: replace(level, mode=Mode(value))),
    Field(BOOSTERS, lambda level, _: level.boosters, lambda level, _, value: replace(level, boosters=value)),
    replace(tube_field(_TAG, lambda tube: tube.tag, lambda tube, tag: replace(tube, tag=tag)), optional=False),
)

SHUFFLE_KNOBS = (Knob("colors", "Colours", 5, 2, 100), Knob("emptyLocations", "Empty tubes", 2, 0, 20))
