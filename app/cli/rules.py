"""Plug-ins and rule profiles on the command line."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from ...core.game.interface import AnyGame
from ...core.game.registry import game_of
from ...core.pack.model import Pack
from ...core.runtime.errors import FileError, RulesFailed
from ...core.runtime.plugins import PLUGINS
from ...solver.analysis import check_rules
from .options import FILE
from .output import open_pack, warn

F = TypeVar("F", bound=Callable[..., Any])

_LOADED = "pourwright.rules"


def _load(context: click.Context, _option: click.Parameter, files: tuple[Path, ...]) -> None:
    for file in files:
        PLUGINS.load(file)
        context.meta[_LOADED] = True


plugins = click.option(
    "--rules",
    type=FILE,
    multiple=True,
    callback=_load,
    expose_value=False,
    metavar="FILE",
    help="Run a Python plug-in, for its rule profiles, looks, layouts and file formats.",
)


def options(command: F) -> F:
    about = "Use this rule profile, whichever the pack names."
    return plugins(click.option("--profile", metavar="NAME", help=about)(command))


def open_ruled(file: Path, profile: str | None, *, compiling: bool = True) -> tuple[Pack, AnyGame]:
    """The pack as if it named the profile, if one is given, and its game."""
    pack = open_pack(file).pack
    pack = pack if profile is None else replace(pack, profile=profile)
    return pack, ruled(file, pack, compiling=compiling, chosen=profile is not None)


def ruled(file: Path, pack: Pack, *, compiling: bool = True, chosen: bool = False) -> AnyGame:
    """The pack's game. Raises FileError unless its rules can be had."""
    game = game_of(pack)
    if pack.profile and not game.profiles:
        raise FileError(file, f"{pack.game} has no rule profiles", f"--profile {pack.profile}")
    try:
        if compiling or game.rules_fault:
            check_rules(game)
    except RulesFailed as failure:
        raise FileError(file, str(failure)) from None
    loaded = compiling and click.get_current_context().meta.get(_LOADED)
    if loaded and not (pack.profile or chosen) and game.profiles and (names := game.profiles.installed()):
        warn(f"{file}: no profile is named, so the standard rules apply; --profile takes {', '.join(names)}")
    return game
