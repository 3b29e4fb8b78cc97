"""An .xlsx workbook as tab-separated text, and back."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from copy import copy
from typing import Any

import openpyxl
from openpyxl.cell import MergedCell

from ...runtime.cancelling import cancellable
from ...runtime.errors import FileError, Refusal
from ..json.json_text import MAX_BYTES
from .separators import quoted, splitter, unquoted

MAX_CELLS = 4_000_000

_NOT_KEPT = ("xl/media/", "xl/charts/", "xl/pivotTables/", "xl/vbaProject", "xl/threadedComments/")


def sheets_of(data: bytes, file: object) -> dict[str, str]:
    """The text of each sheet that has any, by its name. A formula gives its last result. Raises FileError."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if "xl/workbook.xml" not in archive.namelist():
                raise FileError(file, "it is an archive, or a workbook that is not .xlsx; unpack it, or save it as one")
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise FileError(file, f"unpacked, it is larger than the limit of {MAX_BYTES >> 20} MB")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            found = {sheet.title: "".join(_lines(sheet, file)) for sheet in book.worksheets}
    except (zipfile.BadZipFile, LookupError, ValueError, TypeError, SyntaxError, OSError, RuntimeError) as error:
        raise FileError(file, f"the workbook is damaged ({str(error)[:80]})") from None
    return {name: text for name, text in found.items() if text}


def _lines(sheet: Any, file: object) -> Iterator[str]:
    """All rows are as wide as the widest, as when a spreadsheet saves a table."""
    sheet.reset_dimensions()  # some programs state a size that is wrong
    rows, size = [], 0
    for row in cancellable(sheet.iter_rows(values_only=True)):
        if (size := size + len(row) + 1) > MAX_CELLS:
            raise FileError(file, f"it has more than the limit of {MAX_CELLS:,} cells", f'sheet "{sheet.title}"')
        texts = ("" if value is None else " ".join(str(value).split()) for value in row)
        rows.append("\t".join(quoted(text, "\t") for text in texts).rstrip("\t"))
    while rows and not rows[-1]:
        rows.pop()
    tabs = max((row.count("\t") for row in rows), default=0)
    return (row + "\t" * (tabs - row.count("\t")) + "\n" for row in rows)


def with_sheets(data: bytes, old: dict[str, str], new: dict[str, str]) -> bytes:
    """The workbook with only those cells changed in which the texts differ. Raises Refusal."""
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
    formulas = any(cell.data_type == "f" for sheet in book.worksheets for row in sheet.iter_rows() for cell in row)
    if formulas or any(name.startswith(_NOT_KEPT) for name in zipfile.ZipFile(io.BytesIO(data)).namelist()):
        cause = "the workbook has formulas, pictures, charts or macros, which writing it would spoil"
        raise Refusal(f"{cause}; keep the levels in a workbook of their own, or as CSV")
    for name, text in new.items():
        _change_cells(book[name], _cells(old[name]), _cells(text))
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def _cells(text: str) -> dict[tuple[int, int], str]:
    rows = (map(unquoted, splitter("\t")(line)) for line in text.split("\n"))
    return {(row, column): each for row, cells in enumerate(rows, 1) for column, each in enumerate(cells, 1) if each}


def _change_cells(sheet: Any, old: dict[tuple[int, int], str], new: dict[tuple[int, int], str]) -> None:
    """A text that its column had already gets that cell's type and style, so that these move with a level."""
    like = {(column, text): copy(sheet.cell(row, column)) for (row, column), text in old.items()}
    columns, rows = {column for _, column in old}, range(max((row for row, _ in old), default=0), 0, -1)
    like |= {
        (column, ""): copy(sheet.cell(row, column)) for column in columns for row in rows if (row, column) not in old
    }
    for (row, column), text in ((place, new.get(place, "")) for place in old | new if old.get(place) != new.get(place)):
        cell, model = sheet.cell(row, column), like.get((column, text))
        if isinstance(cell, MergedCell):
            raise Refusal(f'the change reaches the merged cell {cell.coordinate} of the sheet "{sheet.title}"')
        whole = re.fullmatch("0|-?[1-9][0-9]{0,14}", text)
        cell.value = model.value if model and text else int(text) if whole else text or None
        if model:
            cell._style = copy(model._style)
        if cell.data_type == "f":
            cell.data_type = "s"  # it is somebody's text
