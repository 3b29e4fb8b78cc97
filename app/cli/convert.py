"""`pourwright convert`"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ...core.formats.exporters.export import Export
from ...core.formats.exporters.registry import BINARY, EXPORTS, OWN, REPORT, export_request, exports_of
from ...core.formats.importers.importing import OVERRIDE
from ...core.formats.importers.level_folders import files_at
from ...core.formats.importers.questions import ImportOption
from ...core.game.registry import GAMES
from ...core.pack.merging import merged
from ...core.pack.model import Pack
from ...core.runtime.errors import FileError, Refusal
from ...core.runtime.words import count
from ...core.storage.contents import same_file
from ...core.storage.overwriting import Output
from ...core.storage.write_history import writer
from ...solver.reports.exporting import CannotShip, ExportTask, prepare
from . import options, rules
from .output import open_pack, progress_bar, say, telling_if_long, warn, write


def _choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def _import_options(command: Callable[..., int]) -> Callable[..., int]:
    """The games' options for reading other programs' files. Each gives an answer, or None."""
    for game in GAMES.values():
        for option in reversed(game.foreign_formats.options if game.foreign_formats else ()):
            command = _click_option(option)(command)
    return command


def _click_option(option: ImportOption) -> Callable[[Any], Any]:
    key, about, flags, limits, choices = option
    if limits:
        return click.option(f"--{key}", type=click.IntRange(*limits), metavar="N", help=about)
    if flags:
        answers = dict(zip((True, False), flags.values(), strict=True))
        return click.option("/".join(flags), key, default=None, help=about, callback=lambda _c, _p, on: answers.get(on))
    return click.option(f"--{key}", type=_choice(*choices), help=about, callback=lambda _c, _p, word: choices.get(word))


@click.command()
@click.argument("source", metavar="IN", type=options.FILE)
@click.argument("out", type=options.FILE)
@click.option("--to", type=_choice(*EXPORTS), help="[default: by OUT's extension, or else pack]")
@_import_options
@options.level_number
@click.option("--append", is_flag=True, help="Add the levels to the pack in OUT.")
@click.option(
    "--with-results/--no-results",
    default=None,
    help="Write up-to-date solutions and scores, or none. [default: with, but a pack keeps what is stored]",
)
@click.option("--force", is_flag=True, help="Export levels that can't ship; replace OUT even where that loses work.")
@rules.plugins
def convert(
    source: Path,
    out: Path,
    to: str | None,
    number: int | None,
    append: bool,
    with_results: bool | None,
    force: bool,
    **answers: Any,
) -> int:
    """Import or export levels.

    IN is a pack, JSON, text, CSV, or a folder of these. What it leaves open is assumed, and stated on standard
    error. OUT is backed up and replaced, unless it has pinned levels, can't be read, or is another kind of file.

    An export for a game (unity, binary) exits with 1 and writes nothing if a level can't ship. The binary pack is
    Pourwright's own format, which the Universal Sort package can't read.
    """
    given = {key: value for key, value in answers.items() if value is not None}
    export = EXPORTS[to] if to else next((e for e in (BINARY, REPORT) if out.suffix.lower() in e.suffixes), OWN)
    output = Output(out, writer("append" if append else "convert", source), force=force)
    if export is OWN and not to:
        output.check_pack_name()
    pack = open_pack(source, answers=given | {OVERRIDE: True}).pack
    _check_offered(pack, export, out)
    rows = None if number is None else [row for row, _ in options.chosen_levels(source, pack, number)]
    request = export_request(pack, rows)
    written = count(len(request.numbers), "level")
    if append and (output.held.kind or output.held.fault):
        request = export_request(_appended(request.pack, output, export), None)
    else:
        output.check_kind(export.label)
        in_place = bool(output.held.kind) and _is_among(out, source)
        if in_place and len(request.numbers) < len(pack.levels):
            output.refuse("it is also IN, and --level would drop its other levels")
        output.check_pins(request.pack, edited=in_place)
    try:
        with progress_bar("Exporting") as show:
            order = ExportTask(request, export, out, with_results, force=force)
            result = prepare(order, show, watch_level=lambda n, watch: telling_if_long(f"Level {n}", watch))
    except CannotShip as refusal:
        warn(f"{refusal}. `pourwright check` gives the reasons, and --force exports it anyway")
        return 1
    write(output, result.data, appending=append)
    for warning in result.warnings:
        warn(f"{out}: {warning}")
    say(f"{'Added' if append else 'Wrote'} {written} to {out}")
    return 0


def _check_offered(pack: Pack, export: Export, out: Path) -> None:
    game = GAMES[pack.game]
    if export.key not in (offered := exports_of(game)):
        cause = f"{game.label} levels can't be exported as {export.label}; their formats are {', '.join(offered)}"
        raise FileError(out, cause)


def _is_among(file: Path, source: Path) -> bool:
    return any(same_file(each, file) for each in files_at(source))


def _appended(new: Pack, output: Output, export: Export) -> Pack:
    out, (kind, old, fault) = output.path, output.held
    if fault:
        raise FileError(out, fault)
    if old is None or export not in (OWN, BINARY) or (kind == BINARY.label) != (export is BINARY):
        raise FileError(out, "--append adds only to a pack or a binary pack of ours, in the format that it has")
    output.check_kind(export.label)
    try:
        pack, _, notices = merged(old, len(old.levels), [new])
    except Refusal as refusal:
        raise FileError(out, str(refusal)) from None
    for notice in notices:
        warn(f"{out}: {notice}")
    return pack
