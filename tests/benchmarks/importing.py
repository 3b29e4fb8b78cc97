"""Importing 10,000 levels and writing them back, against opening their pack."""

import json
import random
import struct
import tempfile
import time
from pathlib import Path

from boards import board, deal

from pourwright.core.formats.importers.importing import import_path
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.storage.backups import Backups
from pourwright.core.storage.file_sets import replace_files
from pourwright.solver.reports.writing_back import WriteBackTask, prepare_write_back

LEVELS = 10_000


def as_json(number, tubes):
    return {"level": number, "capacity": 4, "bottles": [{"colors": tube} for tube in tubes]}


def as_asset(number, tubes):
    fills = "".join(f"  - fill: {struct.pack(f'<{len(tube)}i', *tube).hex()}\n" for tube in tubes)
    return f"%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: Level{number}\n  bottles:\n{fills}"


def as_rows(number, tubes):
    return "".join(f"{number},{n},{','.join(map(str, tube or [''] * 4))}\n" for n, tube in enumerate(tubes, 1))


SHAPES = {
    "one JSON file": lambda levels: {"": json.dumps({"levels": [as_json(*each) for each in levels]}, indent=2)},
    "a text, a level a line": lambda levels: {
        "": "".join(";".join(",".join(map(str, tube)) for tube in tubes) + "\n" for _, tubes in levels)
    },
    "a table, a row a tube": lambda levels: {
        "": "Level,Tube,Slot 1,Slot 2,Slot 3,Slot 4\n" + "".join(as_rows(*each) for each in levels)
    },
    "a JSON file a level": lambda levels: {f"{n}.json": json.dumps(as_json(n, tubes)) for n, tubes in levels},
    "a Unity asset a level": lambda levels: {f"Level{n}.asset": as_asset(n, tubes) for n, tubes in levels},
}


def least_time(work, before=lambda: None):
    times = []
    for _ in range(3):
        before()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def timed(home, files):
    game, saved = home / "game", home / "pack.json"

    def restore():
        for name, text in files.items():
            (game / name).parent.mkdir(exist_ok=True)
            (game / name).write_text(text)

    def write_back(pack):
        result = prepare_write_back(WriteBackTask(pack, game), lambda _: None)
        replace_files(game, result.files, ["pack"], Backups(home / "backups"), force=False)

    restore()
    pack = import_path(game).pack
    saved.write_bytes(encode_pack(pack))
    level = pack.levels[LEVELS // 2]
    edited = pack.with_level(level.with_puzzle(level.puzzle.with_tubes(level.puzzle.tubes[::-1])))
    opening = least_time(lambda: import_path(saved))
    times = least_time(lambda: import_path(game)), least_time(lambda: write_back(edited), restore)
    return f"open {opening:.2f} s; " + "; ".join(
        f"{what} {each:.2f} s ({each / opening:.1f}×)"
        for what, each in zip(("import", "write back"), times, strict=True)
    )


def dealt():
    rng = random.Random(1)
    return [(number, board(deal(rng, rng.randint(5, 12)))) for number in range(1, LEVELS + 1)]


def measure():
    levels = dealt()
    for name, files_of in SHAPES.items():
        with tempfile.TemporaryDirectory() as home:
            yield name, timed(Path(home), files_of(levels))
