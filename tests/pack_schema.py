"""Writes the pack's JSON Schema. Run it after adding a key or a knob; a test fails until then."""

import json

from pourwright.core.aequor.level import MAX_SIDE as CHAMBER_SIDE
from pourwright.core.colour.palette import MAX_COLOUR
from pourwright.core.curve.model import TOLERANCE
from pourwright.core.formats.json.pack_reading import FORMAT, MAX_LEVELS, MAX_MOVES, VERSION
from pourwright.core.game.registry import DEFAULT_GAME, GAMES
from pourwright.core.pack.style import OpenChoice, knobs_of
from pourwright.core.rinse.level import MAX_SIDE as WALL_SIDE
from pourwright.core.sort.level import MAX_CAPACITY, MAX_TUBES
from pourwright.resources import FOLDER

PATH = FOLDER / "schema" / f"pack-v{VERSION}.json"


def typed(kind, about="", **more):
    return {**({"description": about} if about else {}), "type": kind, **more}


def whole(about="", **more):
    return typed("integer", about, **more)


def array(items, about="", **more):
    return typed("array", about, items=items, **more)


def record(properties, required="", about="", **more):
    return typed("object", about, **({"required": required.split()} if required else {}), properties=properties, **more)


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def setting(knob):
    about = {"title": knob.label, **({"description": knob.hint} if knob.hint else {})}
    if knob.file:
        return about | ref("asset")
    if isinstance(knob, OpenChoice):
        kind = {"type": "string", "examples": [value for value, _ in knob.choices]}
    elif knob.choices:
        kind = {"enum": [value for value, _ in knob.choices]}
    elif knob.is_colour:
        kind = ref("color")
    elif isinstance(knob.default, bool):
        kind = {"type": "boolean"}
    else:
        kind = typed("number" if isinstance(knob.default, float) else "integer", minimum=knob.low, maximum=knob.high)
    return about | kind | ({} if knob.follows else {"default": knob.default})


def settings(knobs):
    return {knob.key: setting(knob) for knob in knobs}


SHARED = {
    "color": typed("string", pattern="^#?([0-9a-fA-F]{3}){1,2}$"),
    "asset": record(
        {"name": typed("string"), "base64": typed("string", contentEncoding="base64")},
        "name base64",
        "A copy of a file.",
        additionalProperties=False,
    ),
    "swatch": record(
        {
            "id": whole("Defaults to the entry's place, from 1.", minimum=1, maximum=MAX_COLOUR),
            "name": typed("string"),
            "color": ref("color"),
            "symbol": typed("string"),
            "image": ref("asset"),
            "mesh": ref("asset"),
        },
        "color",
    ),
    "difficulty": record(
        {
            "score": typed("number", "From 0 to 100."),
            "optimalLength": whole("Moves in the shortest solution."),
            "shortest": typed("boolean", "False if optimalLength is only an upper bound."),
            "chiselCount": whole(),
            "ratedFor": typed("string", "A hash that ties the facts to the board. Without it they are not trusted."),
            **{key: typed("number") for key in ("branchingFactor", "trapRate", "orderRate", "winChance")},
            **{key: typed("number") for key in ("randomFailRate", "greedyFailRate")},
            **{key: typed("boolean") for key in ("boosterRequired", "winChanceExact")},
        },
        about="The score, and the facts that it was made from.",
    ),
    "level": record(
        {
            "id": typed("string", "Survives editing and reordering."),
            "name": typed("string"),
            "notes": typed("string"),
            "labels": array(typed("string")),
            "pinned": typed("boolean"),
            "difficulty": ref("difficulty"),
            "generator": typed("object", "The seed, tier settings and slot that made the level."),
        },
        about="What the levels of every game have.",
    ),
    "curve": record(
        {
            "seed": whole(default=1),
            "firstLevel": whole("The number of the level in the first slot.", minimum=1, maximum=10**9, default=1),
            "emptySlots": array(whole(), "Slots that have no level, from 1."),
            "tiers": array(record({"stream": whole()}, "levels"), minItems=1, maxItems=10_000),
            "targets": array(typed("number", minimum=0, maximum=100), "One score for each slot."),
            "tolerance": setting(TOLERANCE),
        },
        "tiers",
    ),
    "gate": record(
        {
            "blocks": {"enum": ["in", "out", "both"]},
            "until": record(
                {
                    "completed": whole("This many tubes are complete."),
                    "color": whole("A tube of this colour is complete."),
                    "key": whole("This key has been collected."),
                    "moves": whole("This many moves have been made."),
                },
                about="One trigger. Without it, the gate never opens.",
            ),
        },
        "blocks",
    ),
    "tube": record(
        {
            "elements": array(whole(), "Colour ids, from the bottom up."),
            "tag": whole("For custom rules to read.", default=0),
            "capacity": whole("Its own, in place of the level's."),
            "accepts": whole("The one colour that may be poured in."),
            "hidden": array(whole(), "The slots whose units are hidden, from 0 at the bottom."),
            "keys": array(record({"slot": whole(), "key": whole()}, "slot key"), maxItems=MAX_CAPACITY),
            "gate": ref("gate"),
        },
        "elements",
    ),
}

# For each game: a level's own keys, those of them that are required, and a move.
BOARDS = {
    "sort": (
        {
            "capacity": whole("Units in a full tube."),
            "mode": {"description": "One unit a move, or as much of the top run as fits.", "enum": ["single", "run"]},
            "maxExtraLocations": whole("Extra tubes allowed.", default=0),
            "hiddenStopsPour": typed("boolean", "Whether a pour stops at a hidden unit.", default=True),
            "locations": array(ref("tube"), maxItems=MAX_TUBES),
        },
        "capacity mode locations",
        record({"source": whole(), "target": whole(), "quantity": whole()}, "source target quantity"),
    ),
    "rinse": (
        {
            "rows": array(
                typed("string", maxLength=WALL_SIDE),
                "From the top: . air, # tile, 1-9 grime, m mud, d drain, t tray, ~ water.",
                maxItems=WALL_SIDE,
            ),
            "tank": whole("Pours allowed."),
        },
        "rows tank",
        whole("A column."),
    ),
    "aequor": (
        {
            "height": whole(maximum=CHAMBER_SIDE),
            "stone": array(whole(), "Cells of stone in each column.", maxItems=CHAMBER_SIDE),
            "water": array(whole(), "Measures of water on that stone.", maxItems=CHAMBER_SIDE),
            "seeds": array(
                array(whole(), "[column, row], with row 0 at the bottom.", minItems=2, maxItems=2),
                maxItems=10 * CHAMBER_SIDE,
            ),
            "jars": whole(),
            "chisels": whole(),
        },
        "height stone water seeds jars chisels",
        record({"tool": {"enum": ["jar", "chisel"]}, "column": whole()}, "tool column"),
    ),
}


def of_game(key):
    game, (board, required, move) = GAMES[key], BOARDS[key]
    solution = array(move, "Tubes and columns count from 0.", maxItems=MAX_MOVES)
    profile = {"ruleProfile": typed("string", "The name of its custom rules.")} if game.profiles else {}
    pack = {
        **profile,
        "weights": record(settings(game.scoring.weight_knobs)),
        "curve": record({"tiers": array(ref(f"{key}Tier"))}),
        "preview": ref(f"{key}Preview"),
        "levels": array(ref(f"{key}Level")),
    }
    return {
        f"{key}Pack": record(pack),
        f"{key}Level": ref("level") | record(board | {"solution": solution}, required),
        f"{key}Tier": record(settings(game.scoring.tier_knobs)),
        f"{key}Preview": record(settings(knobs_of(game.style_groups))),
    }


def schema():
    pack = {
        "format": {"const": FORMAT},
        "version": {"const": VERSION},
        "game": {"enum": list(GAMES), "default": DEFAULT_GAME},
        "name": typed("string"),
        "curve": ref("curve"),
        "palette": array(ref("swatch"), maxItems=MAX_COLOUR),
        "levels": typed("array", maxItems=MAX_LEVELS),
    }
    cases = [
        {"if": record({"game": {"const": key}}, "" if key == DEFAULT_GAME else "game"), "then": ref(f"{key}Pack")}
        for key in GAMES
    ]
    about = "Keys that are not listed are allowed, and kept. A level that breaks its game's rules is still a draft."
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Pourwright pack, version {VERSION}",
        **record(pack, "levels", about, allOf=cases),
        "$defs": {name: part for key in GAMES for name, part in of_game(key).items()} | SHARED,
    }


def spelt(value, indent=""):
    """Whatever is short, or holds no objects, stays on one line."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) < 90 or "{" not in line[1:]:
        return line
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + spelt(item, inner) for item in value) + f"\n{indent}]"
    members = (f"{inner}{json.dumps(key)}: {spelt(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


if __name__ == "__main__":
    PATH.write_text(spelt(schema()) + "\n", encoding="utf-8", newline="\n")
