"""Printing for people and for programs."""

import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ...core.formats.importers.importing import Answers, Imported, import_path
from ...core.game.boosters import encode_boosters
from ...core.game.interface import AnyGame
from ...core.game.limits import limit_of, slack
from ...core.game.verdict import Verdict
from ...core.game.verdict_text import full_detail, headline
from ...core.pack.model import Level
from ...core.pack.stars import StarRule
from ...core.runtime.errors import FileError, cause_of
from ...core.runtime.garbage_collection import collector_paused, freeze_if_large
from ...core.runtime.kernels import compiled_only, is_fetching
from ...solver.search.budget import Watcher
from ...solver.search.threads import in_order

if TYPE_CHECKING:  # it loads every game
    from ...core.storage.overwriting import Output

T = TypeVar("T")
R = TypeVar("R")

_MOST_NOTICES = 5
_FEW_LEVELS = 3  # more are worth loading or compiling the solver for
_LONG_LEVEL = 3.0  # seconds of work on one level before it is told of, and between such lines
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str) -> str:
    """Spell out control characters, so that a name can't steer the terminal or forge a line."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str) -> None:
    try:
        print(plain(text), flush=True)  # sys.stdout is looked up now, so the line lands above a progress bar
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would fail again, flushing as it exits
        if isinstance(error, BrokenPipeError):
            raise click.exceptions.Exit(141) from None  # what a shell reports when the reader has left
        raise FileError("standard output", f"can't be written: {cause_of(error)}") from None


def warn(text: str) -> None:
    print(f"pourwright: {plain(text)}\n", end="", file=sys.stderr, flush=True)  # in one piece, for threads


def open_pack(file: Path, *, quiet: bool = False, answers: Answers | None = None) -> Imported:
    """Any file that can be imported. What it leaves open is assumed and stated, or else refused."""
    with collector_paused():
        imported = import_path(file, answers).certain()
        freeze_if_large(len(imported.pack.levels))
    more = len(imported.notices) - _MOST_NOTICES
    notices = [*imported.notices[:_MOST_NOTICES], *([f"{more:,} more notices are not shown."] if more > 0 else [])]
    assumed = [f"assumed that {question.assumed}" for question in imported.questions if question.assumed]
    if assumed and answers is None:
        assumed.append("those options belong to `pourwright convert`, which makes a pack of it")
    for line in () if quiet else (*notices, *assumed):
        warn(f"{file}: {line}")
    return imported


def write(output: "Output", data: bytes, *, appending: bool) -> None:
    if (backup := output.write(data)) and not appending:
        warn(f"{output.path}: what it held is kept as {backup}, and under File › Restore a backup")


def emit(record: dict[str, Any]) -> None:
    say(json.dumps(record))


def title(index: int, level: Level) -> str:
    return f'Level {index + 1} "{level.name}"' if level.name else f"Level {index + 1}"


def verdict_line(game: AnyGame, index: int, level: Level, verdict: Verdict, rule: StarRule | None) -> str:
    return f"{title(index, level)}: {headline(game, verdict)}. {full_detail(game, verdict, level.puzzle, rule)}"


def verdict_record(game: AnyGame, index: int, verdict: Verdict) -> dict[str, Any]:
    record: dict[str, Any] = {"index": index, "status": verdict.status.value}
    if verdict.solvable:
        record |= {"length": len(verdict.plan), "shortest": verdict.shortest}
        record |= {} if verdict.shortest else {"lowerBound": verdict.lower_bound}
        record |= encode_boosters(game, verdict.boosters)
        record["solution"] = [game.codec.encode_move(move) for move in verdict.plan]
    else:
        record["reason"] = verdict.reason
    return record | {"nodes": verdict.nodes, "ms": round(verdict.ms, 3)}


def limit_record(game: AnyGame, level: Level, verdict: Verdict) -> dict[str, int]:
    limit = limit_of(game.limits, level.puzzle)
    return {key: value for key, value in (("moveLimit", limit), ("slack", slack(limit, verdict))) if value is not None}


@contextmanager
def progress_bar(doing: str, *, quiet: bool = False) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, when a person is watching it. It is told the share done."""
    if quiet or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        task = progress.add_task(doing, total=1)
        yield lambda share: progress.update(task, completed=share)


def with_progress(items: Iterable[T], total: int, doing: str, *, quiet: bool) -> Iterator[T]:
    if total > _FEW_LEVELS:
        compiled_only()
    with progress_bar(doing, quiet=quiet) as show:
        for done, item in enumerate(items, 1):
            yield item
            show(done / max(total, 1))


def telling_if_long(name: str, watch: Watcher) -> Watcher:
    """For the work on one level. If that is long, standard error says how far it has got, in a log as on a terminal."""
    began = due = 0.0

    def watch_and_tell(share: float) -> None:
        nonlocal began, due
        watch(share)
        now = time.monotonic()
        if not began or is_fetching():  # the clock starts here, once the solver has loaded
            began, due = now, now + _LONG_LEVEL
        elif now > due:
            due = now + max(_LONG_LEVEL, (now - began) / 2)
            warn(f"{name}: still searching after {now - began:.0f} s, with {share:.0%} of its budget spent")

    return watch_and_tell


def each_level(
    work: Callable[[Level, Watcher], R], levels: Sequence[tuple[int, Level]], jobs: int, doing: str, *, quiet: bool
) -> Iterator[R]:
    """The results for levels with their indexes, in order, with progress."""

    def watched(item: tuple[int, Level], watch: Watcher) -> R:
        return work(item[1], telling_if_long(title(*item), watch))

    return with_progress(in_order(watched, levels, jobs), len(levels), doing, quiet=quiet)
