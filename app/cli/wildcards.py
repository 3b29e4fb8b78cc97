"""What a shell does to arguments, which those of Windows leave to the program."""

import glob
import os
from collections.abc import Sequence


def expand_home(arguments: Sequence[str]) -> list[str]:
    return [os.path.expanduser(argument) for argument in arguments]  # noqa: PTH111  # not every argument is a path


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """The name of an existing file, such as `pack[1].json`, is no pattern. One that matches nothing stays as it is."""
    expanded: list[str] = []
    for argument in arguments:
        matches = [] if os.path.lexists(argument) else sorted(glob.glob(argument, recursive=True))  # noqa: PTH207
        expanded += matches or [argument]
    return expanded
