"""Making plug-ins known to the running program."""

from os import PathLike
from pathlib import Path

from ...core.runtime.plugins import PLUGINS
from .extending import Profile

__all__ = ["load_plugin", "register"]


def load_plugin(path: str | PathLike[str]) -> None:
    """Run a Python file, as `--rules` does. Raises FileError."""
    PLUGINS.load(Path(path))


def register(profile: Profile) -> None:
    """Let packs name this profile, in place of any other with its name."""
    if not isinstance(profile, Profile):
        raise TypeError(f"expected a Profile, not {type(profile).__name__}")
    PLUGINS.add(profile)
