"""The Aequor editor's tools, commands and settings."""

from ..game.editing import Command, Edit, Field, Knob, Tool, attribute_field, plain_command
from ..game.parts import Hand
from . import edits
from .level import MAX_SIDE, Chamber, drawable

MOST_TOOLS = 999  # that the editor offers; a file may hold any number

HANDS = Hand("Jar", "bottle-tonic", "J"), Hand("Chisel", "pickaxe", "C")  # by ToolKind

_ERASING = "Click or drag to remove seeds, water or stone: whichever you start on."

ERASE: Tool[Chamber] = Tool("erase", "Erase", "eraser", "E", _ERASING, edits.erase, ghosted=True)


def _tool(key: str, icon: str, shortcut: str, hint: str, edit: Edit) -> Tool[Chamber]:
    return Tool(key, key.title(), icon, shortcut, hint, edit, ghosted=True, retraces=True)


TOOLS = (
    _tool("stone", "wall", "B", "Drag the stone up, down or along. Right-click erases.", edits.carve),
    _tool(
        "floor", "minus-thick", "L", "Drag sideways to lay a flat floor at the height where you start.", edits.flatten
    ),
    _tool("rain", "weather-pouring", "W", "Click for one measure, or drag for more. The water settles.", edits.rain),
    _tool("level", "waves-arrow-up", "F", "Click or drag to set a basin's level. Its floor empties it.", edits.flood),
    _tool("seed", "spa", "S", "Click to plant a seed, or to remove one. Drag one to move it.", edits.plant),
    ERASE,
)

COMMANDS: tuple[Command[Chamber], ...] = (
    Command("add-column", "Repeat the cursor's column", "table-column-plus-after", "T", edits.add_column),
    Command("remove-column", "Remove the cursor's column", "table-column-remove", "Shift+T", edits.remove_column),
    plain_command("mirror", "Mirror the chamber", "flip-horizontal", "", edits.mirrored),
    plain_command("mend", "Settle the water and mend the chamber", "auto-fix", "", edits.mended),
    plain_command("drain", "Remove all water", "water-off-outline", "", edits.drained),
)

WIDTH = Knob("width", "Width", 12, 1, MAX_SIDE, hint="Columns come and go just inside the right wall.")
HEIGHT = Knob("height", "Height", 10, 1, MAX_SIDE, hint="Rows come and go at the top.")
JARS = Knob("jars", "Jars", 3, 0, MOST_TOOLS, hint="Each holds four measures.")
CHISELS = Knob("chisels", "Chisels", 1, 0, MOST_TOOLS, hint="Each takes one course off a wall or a floor.")

FIELDS: tuple[Field[Chamber], ...] = (
    Field(
        WIDTH,
        lambda level, _: drawable(level).width,
        lambda level, _, value: edits.with_width(level, value),
        cut=edits.cut_off,
    ),
    attribute_field(HEIGHT, edits.with_height, edits.cut_off),
    attribute_field(JARS),
    attribute_field(CHISELS),
)
