"""`pourwright generate`"""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from ...core.curve.curve_edits import with_settings
from ...core.curve.difficulty import same_weights, with_weights
from ...core.curve.model import Curve, Measure, make_curve
from ...core.formats.exporters.registry import OWN
from ...core.formats.json.curve_file import decode_curve_file
from ...core.formats.json.json_text import decode_text, parse_json, read_bytes
from ...core.formats.json.misspellings import vet_curve
from ...core.formats.json.pack_writing import encode_pack
from ...core.game.registry import DEFAULT_GAME, GAMES
from ...core.pack import batch_insert
from ...core.pack.fit_edits import with_audience
from ...core.pack.model import Pack
from ...core.pack.play_totals import has_plays
from ...core.pack.succession import taking_over
from ...core.runtime.errors import FileError
from ...core.runtime.garbage_collection import freeze_if_large
from ...core.runtime.words import count
from ...core.storage.contents import same_file
from ...core.storage.overwriting import Output
from ...core.storage.write_history import writer
from ...solver.generate import generating
from ...solver.generate.spare_making import order_after_generating, summary
from . import options, rules
from .output import emit, say, warn, with_progress, write
from .spares import fulfilled


@click.command()
@click.option("-o", "--output", "out", type=options.FILE, required=True, metavar="OUT", help="The pack to write.")
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help=f"[default: {DEFAULT_GAME}]")
@click.option("--mode", metavar="MODE", help="For every tier of sort: run (water) or single (balls).")
@click.option("--curve", "curve_file", type=options.FILE, metavar="FILE", help="A curve file, or a pack with a curve.")
@click.option("--seed", type=int, metavar="N", help="[default: the curve's, or 1]")
@click.option("--name", help="The pack's name.")
@click.option("--append", is_flag=True, help="Add to OUT, by default along its own curve.")
@click.option("--force", is_flag=True, help="Replace work made by hand, or another kind of file.")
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
    force: bool,
    profile: str | None,
    jobs: int,
    as_json: bool,
) -> int:
    """Fill a pack along a difficulty curve.

    OUT is backed up, and its levels are replaced. Pinned levels always stay. It refuses to replace levels that were
    made, edited or annotated by hand, a file that can't be read, or another kind of file.

    Exits with 1 if a slot stays empty. A level that misses its aim is kept and flagged.
    """
    output = Output(out, writer("append" if append else "generate", curve_file), force=force)
    output.check_pack_name()
    kind, found, fault = output.held
    if append and found is None and (fault or kind):
        raise FileError(out, fault or f"it holds {kind}, and --append adds only to a pack")
    output.check_kind(OWN.label)
    pinned = found and any(level.pinned for level in found.levels)
    old = found if append or pinned or same_file(out, curve_file) else None  # some of its levels stay
    pack, curve = _settings(out, old, curve_file, game, profile, append=append)
    lent = pack.audience  # by the pack that a curve in pass rates comes from
    ruled = rules.ruled(out if old else curve_file or out, pack, chosen=profile is not None)
    curve = replace(_in_mode(pack, curve, mode), seed=curve.seed if seed is None else seed)
    own_start = old.curve.start if old and old.curve and (curve_file is None or same_file(out, curve_file)) else 0
    batch = batch_insert.appending(pack, curve) if append else batch_insert.replacing(pack, curve, own_start)
    output.check_hand_work(found.levels if found and not old else batch.leaving)
    if found and found.game == pack.game:
        _check_settings_stay(output, found, replace(pack, curve=curve), curve_file, profile)
        pack = replace(pack, name=found.name, palette=found.palette, preview=found.preview, kept=found.kept)
        pack = replace(pack, star_rule=found.star_rule, audience=found.audience)
        if lent.fitted and not (old or has_plays(found)):
            pack = with_audience(pack, lent)
    order = generating.request_for(ruled, pack, batch, curve.seed)
    coming = with_progress(generating.generate(order, jobs), len(order.slots), "Generating", quiet=as_json)
    results = list(islice(coming, 1))
    freeze_if_large(len(order.slots))  # numba is loaded by now
    results += coming
    filled, results = generating.insert_results(pack, batch, results)
    filled, spared = fulfilled(order_after_generating(pack, filled), jobs, quiet=as_json)
    filled = taking_over(filled, found, same_board=True).pack if found else filled
    if any(made.level for made in results):
        write(output, encode_pack(filled if name is None else replace(filled, name=name)), appending=append)
    first = batch.curve.start if batch.curve else 0
    indexes = (placement.place - first for placement in batch.placements)
    _report(out, dict(zip(indexes, results, strict=True)), as_json)
    if spared and not as_json:
        say(summary(spared))
    return 0 if all(made.level for made in results) else 1


def _settings(
    out: Path, old: Pack | None, file: Path | None, wanted: str | None, profile: str | None, *, append: bool
) -> tuple[Pack, Curve]:
    """The pack to fill, and the curve. Levels that stay are scored by the curve's weights, if it has any."""
    wanted = wanted or (old and old.game)
    given = file and decode_curve_file(parse_json(decode_text(read_bytes(file), file)[0], file), file, wanted)
    pack = old or Pack(given.game if given else wanted or DEFAULT_GAME, weights=given.weights if given else {})
    if wanted and wanted != pack.game:
        raise FileError(out, f"it holds {pack.game} levels, and {wanted} levels can't be added")
    profile = (given and given.profile) or pack.profile if profile is None else profile
    if old and profile != old.profile:
        theirs, ours = (f'the profile "{name}"' if name else "the standard rules" for name in (old.profile, profile))
        raise FileError(out, f"its levels are under {theirs}, and levels under {ours} can't be added")
    pack, game = replace(pack, profile=profile), GAMES[pack.game]
    curve = (given or pack).curve or make_curve(game.scoring.tier_knobs, game.scoring.default_tiers)
    if given and not old and curve.measure is Measure.PASS_RATE:
        pack = replace(pack, audience=given.audience)
    for line in vet_curve(given or pack, file or out):
        warn(f"{file or out}: {line}")
    if given and given.weights and not same_weights(game, given.weights, pack.weights):
        if append:
            remedy = "give both the same, or take them out of the curve"
            raise FileError(file, f"its weights differ from those that the levels in {out} are scored by; {remedy}")
        pack = with_weights(game, pack, given.weights)
    return pack, curve


def _check_settings_stay(output: Output, old: Pack, new: Pack, curve_file: Path | None, profile: str | None) -> None:
    """A designer's rules, weights and curve give way to others that were asked for, but not to the defaults."""

    def shape(curve: Curve | None) -> object:
        knobs = [knob for knob in GAMES[old.game].scoring.tier_knobs if knob.key != "mode"]
        tiers = curve and [[knob.as_chosen(tier.settings[knob.key]) for knob in knobs] for tier in curve.tiers]
        return curve and (tiers, curve.targets, curve.measure, curve.plan)

    dropped = {
        "rule profile": old.profile and not new.profile and profile is None,
        "weights": not new.weights and not same_weights(GAMES[old.game], old.weights, {}),
        "curve": old.curve and curve_file is None and shape(old.curve) != shape(new.curve),
    }
    if not output.is_rerun and (lost := [name for name, is_lost in dropped.items() if is_lost]):
        output.refuse(f"its own {' and '.join(lost)} would be lost", "Give it as the --curve too")


def _in_mode(pack: Pack, curve: Curve, mode: str | None) -> Curve:
    if mode is None:
        return curve
    modes = [value for knob in GAMES[pack.game].scoring.tier_knobs if knob.key == "mode" for value, _ in knob.choices]
    if mode.lower() not in modes:
        why = f"{mode!r} is not one of {', '.join(modes)}." if modes else f"{pack.game} has no modes."
        raise click.BadParameter(why, param_hint="'--mode'")
    return with_settings(curve, {"mode": mode.lower()})


def _report(out: Path, results: dict[int, generating.SlotResult], as_json: bool) -> None:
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
