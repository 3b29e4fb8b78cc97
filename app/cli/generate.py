"""`pourwright generate`"""

import os
from dataclasses import replace
from pathlib import Path

import click

from ...core.curve import Curve, make_curve
from ...core.curve_edits import with_settings
from ...core.errors import FileError
from ...core.formats.atomic import check_writable
from ...core.formats.curve_file import decode_curve, decode_weights
from ...core.formats.json_text import read_json
from ...core.formats.pack_writing import write_pack
from ...core.formats.reader import Reader, show
from ...core.games import DEFAULT_GAME, GAMES
from ...core.pack import Pack
from ...core.words import count
from ...solver import generating
from . import options
from .output import emit, open_pack, say, warn, with_progress


@click.command()
@click.option("-o", "--output", "out", type=options.FILE, required=True, metavar="OUT", help="The pack to write.")
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help=f"[default: {DEFAULT_GAME}]")
@click.option("--mode", metavar="MODE", help="For every tier: run (water) or single (balls).")
@click.option("--curve", "curve_file", type=options.FILE, metavar="FILE", help="A curve file, or a pack with a curve.")
@click.option("--seed", type=int, metavar="N", help="[default: the curve's, or 1]")
@click.option("--name", help="The pack's name.")
@click.option("--append", is_flag=True, help="Add to OUT instead of replacing it.")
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
    jobs: int,
    as_json: bool,
) -> int:
    """Fill a pack along a difficulty curve.

    Exits with 1 if a slot stays empty. A level that misses its aim is kept and flagged.
    """
    check_writable(out)
    old = open_pack(out).pack if append and os.path.lexists(out) else None
    pack, curve = _settings(curve_file, game or (old and old.game))
    if old and old.game != pack.game:
        raise FileError(out, f"it holds {old.game} levels, and {pack.game} levels can't be added")
    pack = old or pack
    curve = replace(_in_mode(pack, curve, mode), seed=curve.seed if seed is None else seed, start=len(pack.levels))
    order = generating.Order(GAMES[pack.game], list(curve.slots()), curve.seed, pack.weights, pack.levels)
    results = list(with_progress(generating.generate(order, jobs), curve.length, "Generating", quiet=as_json))
    levels = [made.level for made in results if made.level]
    if old and open_pack(out, quiet=True).pack != old:
        raise FileError(out, "it changed while levels were generated, so nothing was added; run this again")
    if levels:
        filled = replace(pack.inserting(len(pack.levels), levels), curve=curve)
        write_pack(out, filled if name is None else replace(filled, name=name))
    _report(out, results, as_json)
    return 0 if len(levels) == len(results) else 1


def _settings(file: Path | None, wanted: str | None) -> tuple[Pack, Curve]:
    """An empty pack with the game and weights to use, and the curve."""
    if file is None:
        game = GAMES[wanted or DEFAULT_GAME]
        return Pack(game.key), make_curve(game.tier_knobs, game.default_tiers)
    value, _ = read_json(file)
    reader = Reader(value, file)
    game = GAMES[reader.choice("game", GAMES, wanted or DEFAULT_GAME)]
    if wanted and game.key != wanted:
        reader.fail(f"this is a curve for {game.key}, not for {wanted}")
    weights = decode_weights(game, reader)
    curve = decode_curve(game, reader.child("curve") or reader)
    for key in dict.fromkeys([*curve.kept, *(key for tier in curve.tiers for key in tier.kept)]):
        warn(f"{file}: {show(key)} is not a setting, and has no effect")
    return Pack(game.key, weights=weights), curve


def _in_mode(pack: Pack, curve: Curve, mode: str | None) -> Curve:
    if mode is None:
        return curve
    modes = [value for knob in GAMES[pack.game].tier_knobs if knob.key == "mode" for value, _ in knob.choices]
    if mode.lower() not in modes:
        raise click.BadParameter(f"{mode!r} is not one of {', '.join(modes) or 'any'}.", param_hint="'--mode'")
    return with_settings(curve, {"mode": mode.lower()})


def _report(out: Path, results: list[generating.Made], as_json: bool) -> None:
    for index, (level, trouble) in enumerate(results if as_json else ()):
        about = {"id": level.id, "difficulty": level.difficulty} if level else {}
        status = "empty" if level is None else "flagged" if trouble else "hit"
        emit({"index": index, "status": status, **about, **({"reason": trouble} if trouble else {})})
    for line in generating.troubles(enumerate(results, 1)):
        warn(line)
    if not as_json:
        made = sum(level is not None for level, _ in results)
        hits = sum(not trouble for _, trouble in results)
        empty = f", {count(len(results) - made, 'slot')} empty" if made < len(results) else ""
        wrote = f"Wrote {count(made, 'level')} to {out}: {hits:,} on the curve, {made - hits:,} flagged{empty}"
        say(wrote if made else f"No level could be made, so {out} was left alone")
