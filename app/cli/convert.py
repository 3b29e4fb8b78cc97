"""`pourwright convert`"""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...core.errors import FileError, Refusal
from ...core.formats.atomic import check_writable
from ...core.formats.binary import MAGIC
from ...core.formats.contents import same_file
from ...core.formats.exporting import BINARY, OWN
from ...core.formats.importing import INSIST
from ...core.formats.json_text import read_bytes
from ...core.formats.level_folders import files_at
from ...core.merging import merged
from ...core.pack import Pack
from ...core.words import count
from . import options, rules
from .exports import FORMATS, format_for, write_export
from .output import open_pack, say, warn


def _choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


@click.command()
@click.argument("source", metavar="IN", type=options.FILE)
@click.argument("out", type=options.FILE)
@click.option("--to", type=_choice(*FORMATS), help="[default: by OUT's extension, or else pack]")
@click.option("--top-first/--bottom-first", "top", default=None, help="Which end of a tube IN lists first.")
@click.option("--columns/--rows", default=None, help="Whether a tube is a column, as drawn, or a row.")
@click.option("--empty", type=click.IntRange(0, 64), metavar="N", help="Add N empty tubes to each level.")
@click.option("--capacity", type=click.IntRange(1, 65_535), metavar="N", help="Units in a full tube.")
@click.option("--mode", type=_choice("run", "single"), help="run is water, and single is balls.")
@click.option("--zero", type=_choice("empty", "colour", "color"), help="What 0 stands for.")
@click.option("--blanks", type=_choice("tubes", "nothing"), help="Whether blank rows or columns are empty tubes.")
@options.level_number
@click.option("--append", is_flag=True, help="Add the levels to the pack in OUT.")
@click.option("--with-results", is_flag=True, help="Solve and rate the levels for a game's format.")
@rules.plugins
def convert(
    source: Path,
    out: Path,
    to: str | None,
    top: bool | None,
    columns: bool | None,
    number: int | None,
    append: bool,
    with_results: bool,
    **answers: Any,
) -> int:
    """Import or export levels.

    IN is a pack, JSON, text, CSV, or a folder of these. What it leaves open is assumed, and stated on standard
    error. OUT is replaced, unless it is IN and levels would be lost.
    """
    answers["order"] = None if top is None else "top" if top else "bottom"
    answers["layout"] = None if columns is None else "columns" if columns else "rows"
    answers["zero"] = "colour" if answers["zero"] == "color" else answers["zero"]
    given = {key: value for key, value in answers.items() if value is not None}
    to = format_for(out, to)
    in_place = out.exists() and any(same_file(file, out) for file in files_at(source))
    if in_place and to not in (OWN.key, BINARY.key):
        raise FileError(out, "it is also IN, and this format would lose part of it; choose another name")
    check_writable(out)
    pack = open_pack(source, answers=given | {INSIST: True}).pack
    rows = None if number is None else [row for row, _ in options.chosen_levels(source, pack, number)]
    written = count(len(pack.levels if rows is None else rows), "level")
    if append and os.path.lexists(out):
        chosen = pack if rows is None else replace(pack, levels=tuple(pack.levels[row] for row in rows))
        pack, rows = _appended(chosen, out, to), None
    elif in_place and rows is not None and len(rows) < len(pack.levels):
        raise FileError(out, "it is also IN, and --level would drop its other levels; choose another name")
    write_export(pack, rows, out, to, with_results=with_results)
    say(f"{'Added' if append else 'Wrote'} {written} to {out}")
    return 0


def _appended(new: Pack, out: Path, to: str) -> Pack:
    old = open_pack(out, quiet=True)
    if not (old.own or old.bare if to == OWN.key else to == BINARY.key and read_bytes(out).startswith(MAGIC)):
        raise FileError(out, "--append adds only to a pack or a binary pack of ours, in the format that it has")
    try:
        pack, _, notices = merged(old.pack, len(old.pack.levels), [new])
    except Refusal as refusal:
        raise FileError(out, str(refusal)) from None
    for notice in notices:
        warn(f"{out}: {notice}")
    return pack
