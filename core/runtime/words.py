"""Small pieces of English that messages share."""

from collections.abc import Iterable, Sequence
from itertools import groupby


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def sentence(clause: str) -> str:
    """Capitalise the first letter only: the rest may hold a user's own names."""
    return clause[:1].upper() + clause[1:]


def numbered(noun: str, numbers: Iterable[int]) -> str:
    """List numbers as "level 3" or "levels 1–3, 7", cut short if there are many."""
    rising = sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(rising), lambda pair: pair[1] - pair[0])]
    shown = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:6])
    rest = f" and {sum(map(len, runs[6:])):,} more" if len(runs) > 6 else ""
    return f"{noun if len(rising) == 1 else noun + 's'} {shown}{rest}"


def first_few(lines: Sequence[str], noun: str, most: int = 3) -> list[str]:
    """The first lines, and then one that counts the rest."""
    rest = len(lines) - most
    return [*lines[:most], f"And {count(rest, f'more {noun}')}."] if rest > 1 else list(lines)


def some_names(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")


def duration(seconds: float) -> str:
    return f"{max(1, round(seconds))} s" if seconds < 90 else f"{round(seconds / 60)} min"
