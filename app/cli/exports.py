"""The writing half of `convert`."""

from collections.abc import Sequence
from pathlib import Path

from ...core.errors import FileError
from ...core.formats.atomic import write_atomically
from ...core.formats.exporting import BINARY, EXPORTS, OWN, REPORT, exports_of, shipment_of
from ...core.games import GAMES
from ...core.pack import Pack
from ...solver.shipping import Order, prepare
from .output import progress_bar, warn

FORMATS: tuple[str, ...] = tuple(EXPORTS)


def format_for(out: Path, to: str | None) -> str:
    return to or next((each.key for each in (BINARY, REPORT) if out.suffix.lower() in each.suffixes), OWN.key)


def write_export(pack: Pack, rows: Sequence[int] | None, out: Path, to: str, *, with_results: bool = False) -> None:
    """`with_results` adds the solutions and scores that a game's format would lack. The report always has them."""
    game = GAMES[pack.game]
    if to not in (offered := exports_of(game)):
        cause = f"{game.label} levels can't be exported as {EXPORTS[to].label}; their formats are {', '.join(offered)}"
        raise FileError(out, cause)
    with progress_bar("Exporting") as show:
        parcel = prepare(Order(shipment_of(pack, rows), offered[to], out, with_results), show)
    write_atomically(out, parcel.data)
    for warning in parcel.warnings:
        warn(f"{out}: {warning}")
