"""The sort editor's tools, commands and settings."""

from dataclasses import replace
from functools import partial

from ..game.editing import Command, Field, Knob, Spot, Tool
from . import edits
from .level import MAX_CAPACITY, MAX_TUBES, Mode, SortLevel

TOOLS: tuple[Tool[SortLevel], ...] = (
    Tool(
        "paint",
        "Paint",
        "brush",
        "B",
        "Click or drag to paint. Right-click removes the top unit.",
        edits.paint,
        uses_brush=True,
    ),
    Tool(
        "swap",
        "Swap",
        "swap-horizontal",
        "S",
        "Drag one unit onto another, or click both. Colour counts stay right.",
        edits.swap,
        pair=True,
    ),
    Tool("fill", "Fill", "format-color-fill", "F", "Click a tube to fill it.", edits.fill, uses_brush=True),
    Tool("erase", "Erase", "eraser", "E", "Click or drag to erase. What lies above drops down.", edits.erase),
    Tool(
        "move-tube",
        "Move tube",
        "cursor-move",
        "M",
        "Drag a tube to its new place, or click both. With any tool, drag a tube's number.",
        edits.move_tube,
        pair=True,
    ),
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


def _tag(level: SortLevel, cursor: Spot) -> int | None:
    return level.tubes[cursor.column].tag if cursor.column < len(level.tubes) else None


FIELDS: tuple[Field[SortLevel], ...] = (
    Field(CAPACITY, lambda level, _: level.capacity, lambda level, _, value: replace(level, capacity=value)),
    Field(MODE, lambda level, _: level.mode.value, lambda level, _, value: replace(level, mode=Mode(value))),
    Field(BOOSTERS, lambda level, _: level.boosters, lambda level, _, value: replace(level, boosters=value)),
    Field(_TAG, _tag, lambda level, cursor, value: edits.with_tag(level, cursor.column, value)),
)

SHUFFLE_KNOBS = (Knob("colors", "Colours", 5, 2, 100), Knob("emptyLocations", "Empty tubes", 2, 0, 20))
