"""`pourwright generate`"""

import math
import os
from dataclasses import replace
from pathlib import Path

import click

from ...core import landing
from ...core.curve import Curve, make_curve
from ...core.curve_edits import with_settings
from ...core.difficulty import proportions
from ...core.errors import FileError
from ...core.formats.atomic import check_writable
from ...core.formats.contents import same_file
from ...core.formats.curve_file import idle_settings, idle_weights
from ...core.formats.json_text import read_json
from ...core.formats.pack_reading import decode_curve_file
from ...core.formats.pack_writing import write_pack
from ...core.games import DEFAULT_GAME, GAMES
from ...core.pack import Pack
from ...core.words import count
from ...solver import generating
from . import options, rules
from .output import emit, open_pack, say, warn, with_progress


@click.command()
@click.option("-o", "--output", "out", type=options.FILE, required=True, metavar="OUT", help="The pack to write.")
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help=f"[default: {DEFAULT_GAME}]")
@click.option("--mode", metavar="MODE", help="For every tier of sort: run (water) or single (balls).")
@click.option("--curve", "curve_file", type=options.FILE, metavar="FILE", help="A curve file, or a pack with a curve.")
@click.option("--seed", type=int, metavar="N", help="[default: the curve's, or 1]")
@click.option("--name", help="The pack's name.")
@click.option("--append", is_flag=True, help="Add to OUT, by default along its own curve.")
@rules.options
@options.jobs
@options.as_json
def generate(
    out: Path,
    game: str | None,
    mode: str | None,
    curve_file: Path | None,
    seed: int | None,
    name: str | None,
    append: bool,
    profile: str | None,
    jobs: int,
    as_json: bool,
) -> int:
    """Fill a pack along a difficulty curve.

    OUT is replaced. But if it is also the --curve, or has pinned levels, only its unpinned levels are.

    Exits with 1 if a slot stays empty. A level that misses its aim is kept and flagged.
    """
    check_writable(out)
    old = _pack_to_keep(out, curve_file, append)
    pack, curve = _settings(out, old, curve_file, game, profile)
    ruled = rules.ruled(out if old else curve_file or out, pack, chosen=profile is not None)
    curve = replace(_in_mode(pack, curve, mode), seed=curve.seed if seed is None else seed)
    own_start = old.curve.start if old and old.curve and (curve_file is None or same_file(out, curve_file)) else 0
    batch = landing.appending(pack, curve) if append else landing.replacing(pack, curve, own_start)
    slots = [berth.slot for berth in batch.berths]
    order = generating.Order(ruled, slots, curve.seed, pack.weights, batch.beside)
    results = list(with_progress(generating.generate(order, jobs), len(slots), "Generating", quiet=as_json))
    if old and open_pack(out, quiet=True).pack != old:
        raise FileError(out, "it changed while levels were generated, so nothing was written; run this again")
    filled, results = generating.settle(pack, batch, results)
    if any(made.level for made in results):
        write_pack(out, filled if name is None else replace(filled, name=name))
    if lost := sum(landing.holds_work(level) and filled.find(level.id) != level for level in batch.leaving):
        warn(f"{out}: replaced {count(lost, 'level')} made, edited or annotated by hand; a pinned level would stay")
    first = batch.curve.start if batch.curve else 0
    _report(out, {berth.place - first: made for berth, made in zip(batch.berths, results, strict=True)}, as_json)
    return 0 if all(made.level for made in results) else 1


def _pack_to_keep(out: Path, curve_file: Path | None, append: bool) -> Pack | None:
    """The pack in OUT, unless the new one is to take its place whole."""
    try:
        value = read_json(out)[0] if out.is_file() else None
    except FileError:
        value = None
    if isinstance(value, dict) and "tiers" in value and "levels" not in value:
        raise FileError(out, "this is a curve file, which a pack would overwrite; give -o another name")
    if _holds_other_levels(out):
        raise FileError(out, "it holds levels in another format, which a pack would overwrite; give -o another name")
    levels = value.get("levels") if isinstance(value, dict) else None
    pinned = isinstance(levels, list) and any(isinstance(one, dict) and one.get("pinned") is True for one in levels)
    return open_pack(out).pack if pinned or same_file(out, curve_file) or (append and os.path.lexists(out)) else None


def _holds_other_levels(out: Path) -> bool:
    try:
        return out.is_file() and not ((found := open_pack(out, quiet=True)).own or found.bare)
    except FileError:
        return False


def _settings(
    out: Path, old: Pack | None, file: Path | None, wanted: str | None, profile: str | None
) -> tuple[Pack, Curve]:
    """The pack to fill, and the curve. A pack that is kept keeps its weights, since its levels are scored by them."""
    wanted = wanted or (old and old.game)
    given = decode_curve_file(read_json(file)[0], file, wanted) if file else None
    pack = old or Pack(given.game if given else wanted or DEFAULT_GAME, weights=given.weights if given else {})
    if wanted and wanted != pack.game:
        raise FileError(out, f"it holds {pack.game} levels, and {wanted} levels can't be added")
    profile = (given and given.profile) or pack.profile if profile is None else profile
    if old and profile != old.profile:
        theirs, ours = (f'the profile "{name}"' if name else "the standard rules" for name in (old.profile, profile))
        raise FileError(out, f"its levels are under {theirs}, and levels under {ours} can't be added")
    pack, game = replace(pack, profile=profile), GAMES[pack.game]
    curve = (given or pack).curve or make_curve(game.tier_knobs, game.default_tiers)
    for line in (*idle_settings(game, curve), *idle_weights(game, (given or pack).weights)):
        warn(f"{file or out}: {line}")
    asked = proportions(game, given.weights if given and given.weights else pack.weights)
    if not all(map(math.isclose, asked, proportions(game, pack.weights))):
        warn(f"{file}: its weights are ignored, because {out} keeps its own")
    return pack, curve


def _in_mode(pack: Pack, curve: Curve, mode: str | None) -> Curve:
    if mode is None:
        return curve
    modes = [value for knob in GAMES[pack.game].tier_knobs if knob.key == "mode" for value, _ in knob.choices]
    if mode.lower() not in modes:
        why = f"{mode!r} is not one of {', '.join(modes)}." if modes else f"{pack.game} has no modes."
        raise click.BadParameter(why, param_hint="'--mode'")
    return with_settings(curve, {"mode": mode.lower()})


def _report(out: Path, results: dict[int, generating.Made], as_json: bool) -> None:
    """`results` goes by slot, and lacks those that pinned levels hold."""
    for index, (level, trouble) in results.items() if as_json else ():
        about = {"id": level.id, "difficulty": level.difficulty} if level else {}
        status = "empty" if level is None else "flagged" if trouble else "hit"
        emit({"index": index, "status": status, **about, **({"reason": trouble} if trouble else {})})
    for line in generating.troubles((index + 1, made) for index, made in results.items()):
        warn(line)
    if not as_json:
        made = sum(level is not None for level, _ in results.values())
        hits = sum(not trouble for _, trouble in results.values())
        empty = f", {count(len(results) - made, 'slot')} empty" if made < len(results) else ""
        wrote = f"Wrote {count(made, 'level')} to {out}: {hits:,} on the curve, {made - hits:,} flagged{empty}"
        why = "No level could be made" if results else "Every level is pinned"
        say(wrote if made else f"{why}, so {out} was left alone")
