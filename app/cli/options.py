"""Arguments and options that several commands share."""

import math
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ...core.game.editing import Knob
from ...core.pack.model import Level, Pack
from ...core.runtime.errors import FileError
from ...core.runtime.kernels import compiled_only
from ...core.runtime.words import count
from ...solver.search.budget import MAX_WEIGHT, Budget
from ...solver.search.threads import core_count

FILE = click.Path(path_type=Path, readable=False)  # the reader reports what is wrong with it

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a level.")
force = click.option("--force", is_flag=True, help="Replace OUT even where that loses work. It is backed up first.")
level_number = click.option("--level", "number", type=int, metavar="N", help="Only level N, counted from 1.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), default=core_count, metavar="N", help="Threads. [default: all cores]"
)


class Finite(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = super().convert(value, param, ctx)
        return number if math.isfinite(number) else self.fail(f"{value} is not a number.", param, ctx)


def of_knob(knob: Knob, text: str) -> Callable[[Any], Any]:
    """A whole number, with the knob's name, range and default."""
    kind = click.IntRange(int(knob.low), int(knob.high))
    return click.option(f"--{knob.key}", type=kind, default=knob.default, show_default=True, metavar="N", help=text)


def budget(command: Callable[..., int]) -> Callable[..., int]:
    """Adds the solver's options, and hands them to the command as `budget`."""
    usual = Budget()

    def option(name: str, key: str, kind: click.ParamType, text: str) -> Callable[[Any], Any]:
        metavar = "W" if key == "weight" else "N"
        default = getattr(usual, key)
        return click.option(name, key, type=kind, default=default, show_default=True, metavar=metavar, help=text)

    @option("--max-nodes", "nodes", click.IntRange(1), "Positions stored for one level.")
    @option("--max-ms", "ms", Finite(0), "Milliseconds for one level; 0 for no limit.")
    @option("--max-mb", "megabytes", click.IntRange(1), "Megabytes of memory for all threads together.")
    @option("--weight", "weight", Finite(0, MAX_WEIGHT), "Above 1: quicker, but may miss the shortest.")
    @click.option("--symmetry/--no-symmetry", default=True, help="Treat positions that differ in order as one.")
    @wraps(command)
    def with_budget(nodes: int, ms: float, megabytes: int, weight: float, symmetry: bool, **rest: Any) -> int:
        if nodes > usual.nodes:  # so a long search is expected
            compiled_only()
        return command(budget=Budget(nodes, ms, megabytes, weight, symmetry), **rest)

    return with_budget


def chosen_levels(file: Path, pack: Pack, number: int | None) -> list[tuple[int, Level]]:
    """Levels with their indexes: all of them, or the one that `--level` names."""
    if number is None:
        return list(enumerate(pack.levels))
    if not 1 <= number <= len(pack.levels):
        raise FileError(file, f"the pack has {count(len(pack.levels), 'level')}, numbered from 1", f"--level {number}")
    return [(number - 1, pack.levels[number - 1])]
