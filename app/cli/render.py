"""`pourwright render`. Qt and OpenGL are loaded only once the arguments and the file are known to be usable."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...core.colour.vision import Vision
from ...core.formats.exporters.store_presets import PRESETS, Preset, file_names
from ...core.game.registry import game_of
from ...core.pack.level_numbers import LevelNumbers, level_numbers
from ...core.pack.model import Pack
from ...core.preview.playback import PlaybackState
from ...core.runtime.errors import CannotShow, FileError
from ...core.runtime.plugins import PLUGINS
from ...core.runtime.words import count, some_names
from ...core.storage.atomic import check_folder, check_writable, write_atomically
from ...core.storage.contents import same_file
from ...core.storage.file_sets import FileSet, replace_files
from ...core.storage.overwriting import usual_backups
from ...solver import analysis
from ...solver.results import present_score, present_verdict
from ...solver.search.budget import Budget
from . import options, rules
from .output import progress_bar, say, warn

if TYPE_CHECKING:
    from ...widgets.preview.exports import PictureSettings

_SIDES = 16, 4096
_VISIONS = click.Choice([vision.value for vision in Vision])
_PRESETS = click.Choice(list(PRESETS), case_sensitive=False)
_NOT_WITH_PRESET, _ONLY_WITH_PRESET = "size move at sheet fps speed", "levels landscape force"


def _numbers(_context: click.Context, _option: click.Parameter, text: str | None) -> LevelNumbers | None:
    if text is not None and level_numbers(text) is None:
        raise click.BadParameter(f"{text!r} is not like 3,17,40-45.")
    return level_numbers(text or "")


def _size(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text or "")
    if text is not None and not (found and all(_SIDES[0] <= int(side) <= _SIDES[1] for side in found.groups())):
        raise click.BadParameter(f"{text!r} is not like 540x960, with each side from {_SIDES[0]} to {_SIDES[1]}.")
    return found and (int(found[1]), int(found[2]))


@click.command()
@click.argument("file", type=options.FILE)
@click.option("-o", "--output", "out", type=options.FILE, required=True, metavar="OUT", help="The file or folder.")
@click.option("--preset", "presets", type=_PRESETS, multiple=True, metavar="NAME", help="A store's set, into a folder.")
@click.option("--levels", callback=_numbers, metavar="LIST", help="With --preset, such as 3,17,40-45.")
@click.option("--landscape", is_flag=True, help="With --preset.")
@click.option("--force", is_flag=True, help="With --preset: replace files, which are backed up first.")
@click.option("--level", "number", type=int, metavar="N", help="Level N, counted from 1. [default: 1]")
@click.option("--look", default="", metavar="NAME", help="Such as liquid-3d. [default: by the level's rules]")
@click.option("--size", callback=_size, metavar="WxH", help="[default: 540x960; 240x320 for each level of a sheet]")
@click.option("--move", type=click.IntRange(1), metavar="K", help="The solution's Kth move alone.")
@click.option("--at", type=options.Finite(0, 1), metavar="F", help="A still this far through the move. [default: 0.5]")
@click.option("--sheet", is_flag=True, help="A contact sheet of every level.")
@click.option("--fps", type=click.IntRange(1, 60), default=25, show_default=True, metavar="N", help="Of a film.")
@click.option("--speed", type=options.Finite(0.05, 20), default=1, show_default=True, metavar="X", help="Of a film.")
@click.option("--yaw", type=options.Finite(-60, 60), default=0, metavar="DEG", help="Turn the 3D camera to the right.")
@click.option("--pitch", type=options.Finite(0, 55), default=20, show_default=True, metavar="DEG", help="Its height.")
@click.option("--hud/--no-hud", default=True, help="Draw the title and the buttons.")
@click.option("--draft", is_flag=True, help="Quicker, at lower quality.")
@click.option("--vision", type=_VISIONS, default="normal", show_default=True, help="As seen with this colour vision.")
@rules.options
def render(
    file: Path,
    out: Path,
    presets: tuple[str, ...],
    levels: LevelNumbers | None,
    landscape: bool,
    force: bool,
    number: int | None,
    look: str,
    size: tuple[int, int] | None,
    move: int | None,
    at: float | None,
    sheet: bool,
    fps: int,
    speed: float,
    yaw: float,
    pitch: float,
    hud: bool,
    draft: bool,
    vision: str,
    profile: str | None,
) -> int:
    """Draw a level, film its solution, or make a contact sheet.

    OUT's extension decides: .png or .jpg for a still, and .gif, .webp or .mp4 for a film.

    With --preset, OUT is a folder for a store's screenshots and films. NAME is app-store or google-play for all of
    them, or iphone, ipad, iphone-film, ipad-film, play-phone, play-tablet, play-feature or play-film.
    """
    source = click.get_current_context().get_parameter_source
    for name in (_NOT_WITH_PRESET if presets else _ONLY_WITH_PRESET).split():
        if source(name) is not click.core.ParameterSource.DEFAULT:
            raise click.UsageError(f"--preset takes no --{name}." if presets else f"--{name} needs --preset.")
    if presets:
        if levels and number is not None:
            raise click.UsageError("Give --level or --levels, not both.")
        pack, _ = rules.open_ruled(file, profile, compiling=False)
        chosen = [*dict.fromkeys(each.turned(landscape) for key in presets for each in PRESETS[key])]
        rows = _rows(file, pack, number, levels)
        _check_room(out, file_names(chosen, rows), force)
        with _drawing(file, pack, look, ""):
            from ...core.preview.camera import Orbit
            from ...widgets.preview.exports import PictureSettings

            shot = PictureSettings(pack, "", (0, 0), look, Orbit(yaw, pitch), hud, draft, Vision(vision))
            return _write_set(file, out, shot, chosen, rows, force)

    from ...core.formats.exporters.films import FILMS, STILLS  # Pillow would slow every other command's start

    suffix = out.suffix[1:].lower()
    moving = suffix in FILMS and at is None and not sheet
    if not moving and suffix not in STILLS:
        known = "a still is .png, .jpg or .webp" + ("" if suffix in FILMS else ", and a film .gif, .webp or .mp4")
        raise FileError(out, f"the extension must say what to write: {known}")
    if at is not None and move is None:
        raise click.UsageError("--at needs --move, to say which move it is part of.")
    if sheet and (number, move) != (None, None):
        raise click.UsageError("--sheet shows the start of every level, so it takes no --level or --move.")
    pack, _ = rules.open_ruled(file, profile, compiling=False)
    row = 0 if sheet else options.chosen_levels(file, pack, 1 if number is None else number)[0][0]
    if same_file(out, file):
        raise FileError(out, "is the pack itself; name another file to write")
    check_writable(out)
    with _drawing(file, pack, look, "" if sheet else f"level {row + 1}"):
        from ...core.preview.camera import Orbit
        from ...widgets.preview import exports

        plan = _plan(pack, row, move) if moving or move else ()
        size = size or ((240, 320) if sheet else (540, 960))
        shot = exports.PictureSettings(pack, suffix, size, look, Orbit(yaw, pitch), hud, draft, Vision(vision))
        if caveat := "" if sheet else shot.caveat(row):
            warn(f"{file}: level {row + 1}: {caveat}")
        with progress_bar("Drawing") as watch:
            if sheet:
                data = exports.contact_sheet(shot, [present_score(pack, level) for level in pack.levels], watch)
            elif moving:
                data = exports.film(shot, row, plan, watch, fps=fps, speed=speed, move=move)
            else:
                progress = move - 1 + (0.5 if at is None else at) if move else 0
                data = exports.still(shot, row, PlaybackState(plan, progress))
    write_atomically(out, data)
    say(f"Wrote {out}.")
    return 0


def _rows(file: Path, pack: Pack, number: int | None, levels: LevelNumbers | None) -> list[int]:
    if levels is None:
        return [options.chosen_levels(file, pack, 1 if number is None else number)[0][0]]
    if lacking := levels.beyond(len(pack.levels)):
        raise FileError(file, f"the pack has {count(len(pack.levels), 'level')}. {lacking}", "--levels")
    return list(levels.rows(len(pack.levels)))


def _check_room(out: Path, names: Sequence[str], force: bool) -> None:
    check_folder(out)
    if not force and (taken := [name for name in names if (out / name).exists()]):
        remedy = "Choose another folder, or use --force, which backs them up first"
        raise FileError(out, f"it already has {some_names(taken)}. {remedy}")


def _write_set(
    file: Path, out: Path, shot: "PictureSettings", presets: Sequence[Preset], rows: Sequence[int], force: bool
) -> int:
    from ...widgets.preview.store_set import store_set

    def plan_of(row: int) -> Sequence[Any]:
        level = shot.pack.levels[row]
        return analysis.winning_plan(game_of(shot.pack), level, None) or present_verdict(shot.pack, level).plan

    with progress_bar("Drawing") as watch:
        made = store_set(shot, presets, rows, plan_of, watch)
    replace_files(out, FileSet(made.files), (), usual_backups(), force=force)
    for warning in made.warnings:
        warn(f"{file}: {warning}")
    say(" ".join([f"Wrote {count(len(made.files), 'file')} to {out}.", *made.notes]))
    return 0


@contextmanager
def _drawing(file: Path, pack: Pack, look: str, place: str) -> Iterator[None]:
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise click.ClickException(
            f"Qt can't be loaded ({error}); docs/ship/installing.md lists its libraries"
        ) from None
    from ...core.preview.artwork import faults_of
    from ...widgets.registry import SKINS

    looks = SKINS[pack.game].looks
    if look and look not in looks:
        for fault in PLUGINS.faults:
            warn(fault)
        raise FileError(file, f"a {pack.game} pack has the looks {', '.join(looks)}", f"--look {look}")
    for fault in faults_of(game_of(pack).style_groups, pack):
        raise FileError(file, fault)
    if QApplication.instance() is None:  # for its fonts. Windows has none on the offscreen platform
        QApplication(["pourwright", *(() if os.name == "nt" else ("-platform", "offscreen"))])
    try:
        yield
    except CannotShow as error:
        raise FileError(file, str(error), place) from error


def _plan(pack: Pack, row: int, move: int | None) -> tuple[Any, ...]:
    game, level = game_of(pack), pack.levels[row]
    plan = analysis.winning_plan(game, level, None)
    if not plan:
        verdict = analysis.solve(game, level.puzzle, Budget(), palette=pack.palette)
        why = "it starts solved" if verdict.solvable else f"it is {verdict.status}: {verdict.reason}"
        if not (plan := verdict.plan):
            raise CannotShow(f"there is no solution to show, because {why}")
    if move and move > len(plan):
        raise CannotShow(f"--move {move}: its solution has {count(len(plan), 'move')}")
    return plan
