"""An .xlsx workbook as tab-separated text, and back."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from copy import copy
from difflib import SequenceMatcher
from typing import Any

import openpyxl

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


def with_sheets(data: bytes | None, old: dict[str, str], new: dict[str, str]) -> bytes:
    """The workbook, or a new one, with only the cells changed in which the texts differ. Raises Refusal."""
    if data is not None and any(name.startswith(_NOT_KEPT) for name in zipfile.ZipFile(io.BytesIO(data)).namelist()):
        raise Refusal("the workbook has pictures, charts or macros, which writing it would lose")
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True) if data else openpyxl.Workbook()
    for name, text in new.items():
        if data is None:
            book.worksheets[0].title = name
        _change_rows(book[name], old.get(name, "").split("\n"), text.split("\n"))
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def _change_rows(sheet: Any, old: list[str], new: list[str]) -> None:
    changes = [("replace", 0, len(old), 0, len(new))] if len(old) == len(new) else []
    changes = changes or SequenceMatcher(None, old, new).get_opcodes()
    for _, start, end, new_start, new_end in reversed(changes):
        more = new_end - new_start - (end - start)
        if more and (sheet.merged_cells.ranges or any(c.data_type == "f" for row in sheet.iter_rows() for c in row)):
            raise Refusal(f'rows can\'t be added to or taken from the sheet "{sheet.title}": it has formulas or merges')
        if more > 0:
            sheet.insert_rows(end + 1, more)
            for row in sheet.iter_rows(end + 1, end + more) if end else ():
                for cell in row:
                    cell._style = copy(sheet.cell(end, cell.column)._style)
        elif more < 0:
            sheet.delete_rows(end + more + 1, -more)
        before = [*old[start:end], *[""] * more]
        for row, (was, now) in enumerate(zip(before, new[new_start:new_end], strict=False), start + 1):
            if was != now:
                _change_cells(sheet, row, was, now)


def _change_cells(sheet: Any, row: int, was: str, now: str) -> None:
    old, new = (dict(enumerate(map(unquoted, splitter("\t")(line)), 1)) for line in (was, now))
    for column in old | new:
        if (text := new.get(column, "")) != old.get(column, ""):
            cell = sheet.cell(row, column)
            whole = text.removeprefix("-").isdecimal() and len(text) < 16 and text == str(int(text))
            cell.value = int(text) if whole else text or None
            if text and not whole:
                cell.data_type = "s"  # never a formula
