"""Small made-up games, each with its own way to save levels and its own loader, which shares no code with ours.

A level is a list of tubes, and a tube a list of (colour, hidden) from the bottom up. Colours count from 1.
"""

import csv
import io
import json
import re
import struct
from itertools import groupby
from typing import NamedTuple

import openpyxl

NAMES = ["", "teal", "plum", "gold", "navy", "rust", "mint", "sand"]
RGB = [0, 0x11AA88, 0xCC5500, 0x3344DD, 0xEEEE22, 0x992299, 0x44CCEE, 0x885533]
CAPACITY = 4


class Game(NamedTuple):
    save: object  # levels to {name: text or bytes}, with an empty name for a lone file
    load: object  # the reverse, given the contents in the order of their numbers
    hides: bool = False
    answers: dict = {}  # noqa: RUF012


def dealt(dice, hides):
    colours = dice.randint(3, 7)
    units = [colour for colour in range(1, colours + 1) for _ in range(CAPACITY)]
    dice.shuffle(units)
    tubes = [units[at : at + CAPACITY] for at in range(0, len(units), CAPACITY)]
    depths = [dice.randrange(CAPACITY) if hides else 0 for _ in tubes]
    return [[(unit, slot < depth) for slot, unit in enumerate(t)] for t, depth in zip(tubes, depths, strict=True)] + [
        [],
        [],
    ]


def ids(tube):
    return [unit for unit, _ in tube]


def shown(units):
    return [(unit, False) for unit in units]


def padded(units, pad):
    return [*units, *[pad] * (CAPACITY - len(units))]


def numbered(name, save_one):
    return lambda levels: {name.format(n): save_one(n, level) for n, level in enumerate(levels, 1)}


def one(save, load, hides=False, **answers):
    return Game(lambda levels: {"": save(levels)}, lambda files: load(files[0]), hides, answers)


def each(name, save_one, load_one, hides=False, **answers):
    return Game(numbered(name, save_one), lambda files: list(map(load_one, files)), hides, answers)


def slots_json(number, level):
    bottles = [
        {"paint": [NAMES[u] for u in ids(t)], "hiddenSlots": [n for n, (_, h) in enumerate(t) if h]} for t in level
    ]
    return (
        json.dumps({"levelNumber": number, "jarCapacity": CAPACITY, "theme": "sea", "bottles": bottles}, indent=2)
        + "\n"
    )


def load_slots_json(data):
    bottles = json.loads(data)["bottles"]
    return [[(NAMES.index(u), n in b["hiddenSlots"]) for n, u in enumerate(b["paint"])] for b in bottles]


def asset(number, level):
    def row(key, tubes):
        fills = "".join(f"\n  - fill: {struct.pack(f'<{len(t)}i', *(u - 1 for u in ids(t))).hex()}" for t in tubes)
        return f"  {key}:{fills or ' []'}\n"

    head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n"
    script = "  m_Script: {fileID: 11500000, guid: 00aa11bb22cc33dd44ee55ff66aa77bb, type: 3}\n"
    return f"{head}{script}  m_Name: Stage{number}\n" + row("topRow", level[:5]) + row("lowRow", level[5:])


def load_asset(data):
    fills = re.findall(r"fill: ?(\w*)", data.decode())
    return [shown(u + 1 for u in struct.unpack(f"<{len(fill) // 8}i", bytes.fromhex(fill))) for fill in fills]


def cells_json(levels):
    def pipe(n, tube):
        return {"x": 130 * n, "cells": [{"color": u, "mask": int(h)} for u, h in padded(tube, (0, False))]}

    worlds = [levels[: len(levels) // 2], levels[len(levels) // 2 :]]
    stages = [[{"pipes": [pipe(n, tube) for n, tube in enumerate(level)]} for level in world] for world in worlds]
    return json.dumps({"worlds": [{"music": n, "stages": world} for n, world in enumerate(stages)]}, indent="\t")


def load_cells_json(data):
    stages = (stage for world in json.loads(data)["worlds"] for stage in world["stages"])
    return [[[(c["color"], c["mask"] == 1) for c in p["cells"] if c["color"]] for p in s["pipes"]] for s in stages]


def runs_json(levels):
    def runs(tube):
        return [{"color": RGB[unit], "amount": len(list(run))} for unit, run in groupby(ids(tube))]

    lines = (json.dumps({"id": n, "tubes": [{"layers": runs(t)} for t in level]}) for n, level in enumerate(levels, 1))
    return "\n".join(lines) + "\n"


def load_runs_json(data):
    levels = (json.loads(line)["tubes"] for line in data.splitlines())
    return [
        [shown(RGB.index(r["color"]) for r in t["layers"] for _ in range(r["amount"])) for t in level]
        for level in levels
    ]


def counts_json(levels):
    def tubes(level):
        return [{"units": "".join(chr(64 + u) for u in ids(t)), "hiddenCount": sum(h for _, h in t)} for t in level]

    return json.dumps({f"level_{n:02}": {"tubes": tubes(level)} for n, level in enumerate(levels, 1)}, indent=1)


def load_counts_json(data):
    levels = json.loads(data)
    assert list(levels) == [f"level_{n:02}" for n in range(1, len(levels) + 1)]
    return [
        [[(ord(u) - 64, n < t["hiddenCount"]) for n, u in enumerate(t["units"])] for t in level["tubes"]]
        for level in levels.values()
    ]


def flat_json(_, level):
    return json.dumps(
        {"rows": CAPACITY, "cols": len(level), "ids": [u for t in level for u in padded(ids(t), 0)[::-1]]}
    )


def load_flat_json(data):
    level = json.loads(data)
    return [shown(u for u in level["ids"][n * CAPACITY : (n + 1) * CAPACITY][::-1] if u) for n in range(level["cols"])]


def dashed(levels):
    return "".join(":".join(",".join(str(u - 1) for u in ids(t)) for t in level[:-2]) + "-" for level in levels)


def load_dashed(data):
    levels = data.decode().split("-")[:-1]
    return [[shown(int(u) + 1 for u in t.split(",") if u) for t in level.split(":")] + [[], []] for level in levels]


def counted(number, level):
    rows = ("\t".join(padded([NAMES[u] + "?" * h for u, h in t], "-")[::-1]) for t in level)
    return "\r\n".join(["v2", f"{number}", str(len(level)), *rows, ""]).encode("utf-16")


def load_counted(data):
    _, _, count, *rows = data.decode("utf-16").split("\r\n")
    words = [row.split("\t")[::-1] for row in rows[: int(count)]]
    return [[(NAMES.index(word.rstrip("?")), "?" in word) for word in tube if word != "-"] for tube in words]


def table(levels):
    header = ["Level", "Tube", *(f"Slot {n + 1}" for n in range(CAPACITY)), "Notes"]
    rows = (
        [n, t, *padded(ids(tube), None), None] for n, level in enumerate(levels, 1) for t, tube in enumerate(level, 1)
    )
    return [header, *rows]


def load_table(rows):
    levels = groupby((row for row in rows[1:] if row), lambda row: int(row[0]))
    found = {number: [shown(int(u) for u in row[2 : 2 + CAPACITY] if u) for row in group] for number, group in levels}
    assert list(found) == list(range(1, len(found) + 1))
    return list(found.values())


def as_csv(levels):
    csv.writer(text := io.StringIO(), delimiter=";").writerows(table(levels))
    return text.getvalue().encode("utf-8-sig")


def as_workbook(levels):
    book = openpyxl.Workbook()
    book.active.append(["Read the next sheet, please"])
    sheet = book.create_sheet("Levels")
    for row in table(levels):
        sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


GAMES = {
    "names and hidden slots": each("level_{:03}.json", slots_json, load_slots_json, hides=True),
    "Unity assets": each("Stage{}.asset", asset, load_asset),
    "objects with flags, in worlds": one(cells_json, load_cells_json, hides=True),
    "runs of RGB numbers, a level a line": one(runs_json, load_runs_json),
    "strings and counts, by key": one(counts_json, load_counts_json, hides=True),
    "flat arrays": each("Lv_{}.json", flat_json, load_flat_json, order="top"),
    "one line with no empty tubes": one(dashed, load_dashed, empty=2),
    "counted lines with a marker": each("{}.txt", counted, load_counted, hides=True),
    "CSV": one(as_csv, lambda data: load_table(list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=";")))),
    "a workbook": one(
        as_workbook, lambda data: load_table(list(openpyxl.load_workbook(io.BytesIO(data))["Levels"].values))
    ),
}


def put(place, files):
    for name, content in files.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return place


def contents(place):
    """By name, in the order of their numbers."""
    if place.is_file():
        return {"": place.read_bytes()}
    files = sorted((file for file in place.rglob("*") if file.is_file()), key=lambda file: (len(file.name), file.name))
    return {file.relative_to(place).as_posix(): file.read_bytes() for file in files}
