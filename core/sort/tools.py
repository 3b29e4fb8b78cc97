"""The sort editor's tools, commands and settings."""

from dataclasses import replace
from functools import partial

from ..game.editing import Command, Field, Knob, Spot, Tool, attribute_field, plain_command
from . import edits
from .blockers.base import tube_at, tube_field
from .gaps import closed
from .level import MAX_CAPACITY, MAX_TUBES, Mode, SortLevel
from .problems import CLOSE_GAPS

_PAINT = "Click or drag to paint any slot. Right-click removes the top unit, or any while there are gaps."
_ERASE = "Click or drag to erase. What lies above stays, until C closes the gaps."
_SWAP = "Drag one unit onto another, or click both. Colour counts stay right."
_MOVE = "Drag a tube to its new place, or click both. With any tool, drag a tube's number."

TOOLS: tuple[Tool[SortLevel], ...] = (
    Tool("paint", "Paint", "brush", "B", _PAINT, edits.paint, uses_brush=True),
    Tool("swap", "Swap", "swap-horizontal", "S", _SWAP, edits.swap, pair=True),
    Tool("fill", "Fill", "format-color-fill", "F", "Click a tube to fill it.", edits.fill, uses_brush=True),
    Tool("erase", "Erase", "eraser", "E", _ERASE, edits.erase),
    Tool("move-tube", "Move tube", "cursor-move", "M", _MOVE, edits.move_tube, pair=True, short="Move"),
)

REMOVE_TOP: Tool[SortLevel] = Tool("remove-top", "Remove unit", "", "", "", edits.remove_top)

COMMANDS: tuple[Command[SortLevel], ...] = (
    Command("add-tube", "Add tube", "beaker-plus-outline", "T", edits.add_tube, button=True, short="+ Tube"),
    Command(
        "remove-tube", "Remove tube", "beaker-minus-outline", "Shift+T", edits.remove_tube, button=True, short="− Tube"
    ),
    Command("tube-left", "Move tube left", "arrow-left", "Shift+Left", partial(edits.nudge_tube, step=-1)),
    Command("tube-right", "Move tube right", "arrow-right", "Shift+Right", partial(edits.nudge_tube, step=1)),
    Command("tag-tube", "Tag the tube for your game, or untag it", "tag-outline", "", edits.toggle_tag),
    plain_command(CLOSE_GAPS, "Close gaps", "arrow-collapse-down", "C", closed),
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
_TUBES = Knob("tubes", "Tubes", 5, 1, MAX_TUBES, hint="More adds empty tubes. Fewer takes the empty ones first.")
_TAG_HINT = "A number that is saved with the tube, for your game or a custom rule to read. Click a tube to pick it."
_TAG = Knob("tag", "Tube {} tag for your game", 0, -(2**31), 2**31 - 1, hint=_TAG_HINT)


def _tag(level: SortLevel, cursor: Spot) -> int | None:
    """None in a level that has no tags."""
    tube = tube_at(level, cursor)
    return tube.tag if tube and any(each.tag for each in level.tubes) else None


FIELDS: tuple[Field[SortLevel], ...] = (
    Field(
        _TUBES,
        lambda level, _: len(level.tubes),
        lambda level, _, value: edits.with_tube_count(level, value),
        cut=edits.tubes_cut,
    ),
    attribute_field(CAPACITY),
    Field(MODE, lambda level, _: level.mode.value, lambda level, _, value: replace(level, mode=Mode(value))),
    Field(BOOSTERS, lambda level, _: level.boosters, lambda level, _, value: replace(level, boosters=value)),
    replace(tube_field(_TAG, lambda tube: tube.tag, lambda tube, tag: replace(tube, tag=tag)), get=_tag),
)

SHUFFLE_KNOBS = (Knob("colors", "Colours", 5, 2, 100), Knob("emptyLocations", "Empty tubes", 2, 0, 20))
