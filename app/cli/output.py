"""Printing for people and for programs."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import click

from ...core.game import AnyGame
from ...core.pack import Level
from ...core.verdict import Verdict

T = TypeVar("T")


def plain(text: str) -> str:
    """Spell out control characters, so that a name can't steer the terminal or forge a line."""
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def say(text: str) -> None:
    print(plain(text), flush=True)  # sys.stdout is looked up now, so the line lands above a progress bar


def emit(record: dict[str, Any]) -> None:
    click.echo(json.dumps(record))


def title(index: int, level: Level) -> str:
    return f'Level {index + 1} "{level.name}"' if level.name else f"Level {index + 1}"


def verdict_record(game: AnyGame, index: int, verdict: Verdict) -> dict[str, Any]:
    record: dict[str, Any] = {"index": index, "status": verdict.status.value}
    if verdict.solvable:
        record |= {"length": len(verdict.plan), "shortest": verdict.shortest}
        record |= {} if verdict.shortest else {"lowerBound": verdict.lower_bound}
        record |= game.encode_boosters(verdict.boosters)
        record["solution"] = [game.encode_move(move) for move in verdict.plan]
    else:
        record["reason"] = verdict.reason
    return record | {"nodes": verdict.nodes, "ms": round(verdict.ms, 3)}


def with_progress(items: Iterable[T], total: int, doing: str, *, quiet: bool) -> Iterator[T]:
    """A bar on standard error, when a person is watching it."""
    if quiet or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(items, total, description=doing)
