"""The Rinse editor's materials, tools, commands and settings."""

from functools import partial

from ..game.editing import Command, Edit, Importer, Knob, Material, Tool, attribute_field, plain_command
from . import edits
from .level import AIR, DRAIN, GRIMY, MAX_SIDE, MUD, TILE, TRAY, WATER, RinseLevel
from .silhouettes import SIZE, from_picture

MOST_POURS = 999  # that the editor offers; a file may hold any tank


def _material(cell: str, label: str, shortcut: str, hint: str) -> Material:
    return Material(edits.BRUSHES.index(cell), label, shortcut, hint)


MATERIALS = (
    _material(TILE, "Tile", "T", "Clean and solid."),
    _material(MUD, "Mud", "M", "Holds water back until a drop with room to spare carries it off, with 3 grime."),
    _material(TRAY, "Tray", "Y", "A floor that opens once the row above it is full."),
    _material(DRAIN, "Drain", "D", "Swallows water and its grime."),
    _material(WATER, "Water", "W", "Clean standing water. It settles when the level loads."),
    _material(AIR, "Air", "0", "Erases."),
    *(_material(cell, f"Grime {cell}", cell, "A tile with that much to wash off.") for cell in GRIMY),
)

_PAIR = "Drag from one {0} to the other, or click both."
_FILL = "Click to fill like cells. Water fills up to the row that you click."
_STAMP = "Click to stamp a {}, or drag to give it a size."

ERASE: Tool[RinseLevel] = Tool("erase", "Erase", "eraser", "E", "Click or drag to erase.", edits.erase)


def _brush_tool(key: str, icon: str, shortcut: str, hint: str, edit: Edit, *, pair: bool = False) -> Tool[RinseLevel]:
    return Tool(key, key.title(), icon, shortcut, hint, edit, pair=pair, uses_brush=True)


TOOLS: tuple[Tool[RinseLevel], ...] = (
    _brush_tool("paint", "brush", "B", "Click or drag to paint. Right-click erases.", edits.paint),
    _brush_tool("line", "vector-line", "L", _PAIR.format("end"), edits.line, pair=True),
    _brush_tool("rectangle", "rectangle-outline", "U", _PAIR.format("corner"), edits.rectangle, pair=True),
    _brush_tool("fill", "format-color-fill", "F", _FILL, edits.fill),
    ERASE,
    *(
        Tool(key, key.title(), icon, keys, _STAMP.format(what), partial(edits.stamp_cup, floor=floor), True, stamp=True)
        for key, icon, keys, what, floor in (
            ("bath", "bathtub-outline", "A", "bath", TILE),
            ("plug", "pail-remove-outline", "Shift+A", "bath with a plug of mud", MUD),
            ("tray", "tray-arrow-down", "Shift+Y", "tray with its walls", TRAY),
        )
    ),
)


def _shift(way: str, right: int, down: int) -> Command[RinseLevel]:
    edit = partial(edits.shifted, right=right, down=down)
    return plain_command(f"shift-{way}", f"Shift the board {way}", f"arrow-{way}", f"Shift+{way.title()}", edit)


COMMANDS = (
    _shift("left", -1, 0),
    _shift("right", 1, 0),
    _shift("up", 0, -1),
    _shift("down", 0, 1),
    plain_command("mirror", "Mirror the board", "flip-horizontal", "", edits.mirrored),
    plain_command("settle", "Settle the water", "waves", "", edits.settled),
    plain_command("clean", "Remove all grime", "spray-bottle", "", edits.cleaned),
    plain_command("clear", "Clear the board", "water-off-outline", "", edits.cleared),
)

IMPORTERS = (
    Importer(
        "picture",
        "Import a picture",
        "Picture",
        "image-plus",
        "I",
        "The picture's shape replaces the board, as clean tiles.",
        "mask",
        (SIZE,),
        from_picture,
    ),
)

WIDTH = Knob("width", "Width", 7, 1, MAX_SIDE, hint="Columns come and go at the right.")
HEIGHT = Knob("height", "Height", 9, 1, MAX_SIDE, hint="Rows come and go at the bottom.")
TANK = Knob("tank", "Tank", 3, 0, MOST_POURS, hint="The pours that the player has.")

FIELDS = (
    attribute_field(WIDTH, lambda level, width: edits.resized(level, width, level.height), edits.cut_off),
    attribute_field(HEIGHT, lambda level, height: edits.resized(level, level.width, height), edits.cut_off),
    attribute_field(TANK),
)
