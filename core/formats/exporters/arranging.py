"""Where a pack's levels go among a game's files: in which file and list, under which name and number."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from ..containers.level_writer import LevelWriter
from ..containers.splicing import number_in, with_number

_DATE = re.compile(r"(\d{4})(\D?)(\d\d)(\D?)(\d\d)")  # a daily puzzle keeps its day


class Origin(NamedTuple):
    """One of the levels in the game's files."""

    rank: int  # among them all
    writer: LevelWriter
    place: int  # among its file's


@dataclass
class Entry:
    row: int  # in the pack
    model: Origin  # the level itself, or for a new one its neighbour
    new: bool
    stays: bool = False  # it keeps its place among the others
    list_number: int = 0
    number: int | None = None  # if it must get another


@dataclass
class OutputFile:
    writer: LevelWriter  # of the file that it is made from
    name: str  # empty for one that has none yet
    after: str  # the name of the file whose place it has, or that it follows
    entries: list[Entry] = field(default_factory=list)


def arranged(origins: Sequence[Origin | None], every: Sequence[Origin], *, folder: bool) -> list[OutputFile]:
    """`origins` has one for each level of the pack, or None for a new one."""
    staying = _in_order(origins)
    first = next((origins[row] for row in sorted(staying)), None) or every[0]
    outputs, own = list[OutputFile](), dict[int, OutputFile]()
    neighbour = model = first  # the last that stays, and the last that is not new
    for row, origin in enumerate(origins):
        model, neighbour = origin or model, origin if origin and row in staying else neighbour
        host, alone = neighbour.writer, folder and len(model.writer.levels) == 1
        if row in staying or not folder or (len(host.levels) > 1 and not (origin and alone)):
            if id(host) not in own:
                outputs.append(own.setdefault(id(host), OutputFile(host, host.file.name, host.file.name)))
            entry = Entry(row, origin or neighbour, not origin, row in staying, host.lists[neighbour.place])
            own[id(host)].entries.append(entry)
        else:
            made_from = model if alone else neighbour
            name = made_from.writer.file.name if origin and alone else ""
            outputs.append(
                OutputFile(made_from.writer, name, host.file.name, [Entry(row, origin or made_from, not origin)])
            )
    if folder:
        _name_files(outputs, list(dict.fromkeys(origin.writer.file.name for origin in every)))
    _number_levels(outputs, every, folder=folder)
    return outputs


def _in_order(origins: Sequence[Origin | None]) -> set[int]:
    """The rows of the most levels that are still in the order of the files."""
    ranks, rows, before = list[int](), list[int](), dict[int, int | None]()
    for row, origin in enumerate(origins):
        if origin:
            place = bisect_left(ranks, origin.rank)
            before[row] = rows[place - 1] if place else None
            ranks[place : place + 1], rows[place : place + 1] = [origin.rank], [row]
    found, row = set(), rows[-1] if rows else None
    while row is not None:
        found.add(row)
        row = before[row]
    return found


def _counts_up(numbers: Sequence[int | None]) -> bool:
    first = numbers[0]
    return first is not None and list(numbers) == list(range(first, first + len(numbers)))


def _stem_number(name: str) -> int | None:
    return number_in(posixpath.splitext(posixpath.basename(name))[0])


def _numbered(name: str, number: int) -> str:
    stem, suffix = posixpath.splitext(name)
    return (with_number(stem, number) if _stem_number(name) is not None else f"{stem}_{number}") + suffix


def _name_files(outputs: list[OutputFile], names: Sequence[str]) -> None:
    """A game loads a series of numbered files by number, so those names are dealt out in the pack's order.

    Other files keep their names, and a new one gets the next free number or day after its neighbour's.
    """
    patterns: dict[str, list[str]] = {}
    for name in (name for name in names if _stem_number(name) is not None and not _DATE.search(name)):
        patterns.setdefault(_numbered(name, 10**9), []).append(name)
    taken = {name.casefold() for name in names}
    dealt = {name: spare for series in map(_series, patterns.values()) for spare in [iter(series)] for name in series}
    last: dict[int, str] = {}  # the name that each series has come to
    for output in outputs:
        after = output.after
        if spare := dealt.get(after):
            output.name, after = next(spare, ""), last.get(id(spare), after)
        elif output.name in dealt or posixpath.dirname(output.name) != posixpath.dirname(after):
            output.name = ""
        if not output.name:
            output.name = next(name for name in _names_after(after) if name.casefold() not in taken)
            taken.add(output.name.casefold())
        last[id(spare)] = output.name


def _names_after(name: str) -> Iterator[str]:
    """With the following days, or else the following numbers."""
    if found := _DATE.search(name, name.rfind("/") + 1):
        with suppress(ValueError, OverflowError):  # digits that are no date
            day = date(int(found[1]), int(found[3]), int(found[5]))
            for later in (day + timedelta(days) for days in count(1)):
                written = f"{later.year:04}{found[2]}{later.month:02}{found[4]}{later.day:02}"
                yield name[: found.start()] + written + name[found.end() :]
    yield from (_numbered(name, number) for number in count((_stem_number(name) or 1) + 1))


def _series(names: Sequence[str]) -> Sequence[str]:
    """Those that count up from 0 or 1, or all if they all count up."""
    numbers = [_stem_number(name) or 0 for name in names]
    length = next((index for index, number in enumerate(numbers) if number != numbers[0] + index), len(names))
    return names[:length] if numbers[0] <= 1 or length == len(names) > 1 else ()


def _number_levels(outputs: list[OutputFile], every: Sequence[Origin], *, folder: bool) -> None:
    """Numbers that count up go on doing so. Otherwise levels keep theirs, and new ones get higher ones."""
    old = [number_in(origin.writer.numbers[origin.place]) for origin in every]
    lists: dict[tuple[int, int], list[int | None]] = {}
    for origin, number in zip(every, old, strict=True):
        lists.setdefault((id(origin.writer), origin.writer.lists[origin.place]), []).append(number)
    overall, unused = _counts_up(old), count(max((number or 0 for number in old), default=0) + 1)
    counters = {
        key: count(numbers[0] or 0) for key, numbers in lists.items() if len(numbers) > 1 and _counts_up(numbers)
    }
    for output in outputs:
        before, after = _stem_number(output.writer.file.name), _stem_number(output.name)
        for entry in output.entries:
            own, counter = old[entry.model.rank], counters.get((id(output.writer), entry.list_number))
            if own is None:
                continue
            if folder and len(output.writer.levels) == 1 and before is not None and abs(own - before) <= 1:
                number = own + (after or 0) - before
            elif overall:
                number = (old[0] or 0) + entry.row
            else:
                number = next(counter) if counter else next(unused) if entry.new else own
            entry.number = None if number == own else number
