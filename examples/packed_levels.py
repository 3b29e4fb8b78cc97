"""A plug-in for a game whose levels are packed into bytes. Try it with `pourwright convert --rules` this file.

A level is its capacity and its number of tubes, and then each tube's slots from the bottom up, with 0 for an empty one.
"""

from typing import Any

from pourwright import FileFormat


def read(data: bytes) -> list[dict[str, Any]]:
    levels, at = [], 0
    while at < len(data):
        capacity, tubes = data[at : at + 2]
        starts = range(at + 2, at + 2 + capacity * tubes, capacity)
        locations = [{"elements": list(data[start : start + capacity].rstrip(b"\0"))} for start in starts]
        levels.append({"capacity": capacity, "mode": "run", "locations": locations})
        at = starts.stop
    return levels


def write(levels: list[dict[str, Any]], original: bytes) -> bytes:
    data = bytearray()
    for level in levels:
        data += bytes([level["capacity"], len(level["locations"])])
        for tube in level["locations"]:
            data += bytes(tube["elements"]).ljust(level["capacity"], b"\0")
    return bytes(data)


PACKED = FileFormat("packed", read, write, suffixes=(".lvl",))
