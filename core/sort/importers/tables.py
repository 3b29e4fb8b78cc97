"""Taking out the columns of a table that hold no units: labels, settings and notes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from ...formats.importers.questions import ImportQuestions
from .cells import BLANK, NOTHING, PAD, Cells, bare, cell, fit, folded, is_number
from .headers import SLOT, UNIT, counts_off, role_of, stem_of
from .lines import LEVEL, TUBE
from .raw_level import COUNTED, LAYOUT, MAX_AMOUNT, ORDER, SETTINGS, Extras, setting


class Row(NamedTuple):
    number: int
    cells: Cells


@dataclass
class Block:
    """Rows with no break among them."""

    rows: list[Row] = field(default_factory=list)
    header: Cells = field(default_factory=list)
    name: str = ""
    said: dict[str, Any] = field(default_factory=dict)
    extras: list[Extras] = field(default_factory=list)  # one for each row of the table, or none
    fresh: bool = False  # a level begins here for certain
    blanks_before: int = 0  # rows of blank cells
    blanks_after: int = 0
    parted: bool = False  # an empty line follows those


def without_labels(
    block: Block, tubes_of: Callable[[Cells], list[Cells]], familiar: Callable[[str], bool], questions: ImportQuestions
) -> Iterator[Block]:
    """The block with units alone in its rows, or several if a column tells levels apart."""
    if block.header:
        roles = _roles_by_header(block, questions)
    else:
        block, roles = _roles_by_content(block, tubes_of, familiar, questions)
    if not block.header and not roles:
        yield block
        return
    width = max(len(block.header), *(len(row.cells) for row in block.rows))
    rows = [Row(row.number, row.cells + [BLANK] * (width - len(row.cells))) for row in block.rows]
    lengths = {row.number: len(row.cells) for row in block.rows}
    column = {role: index for index, role in reversed(roles.items())}
    kept = _in_order([index for index in range(width) if index not in roles], block.header)
    parts = list(_by_level(rows, block.header, roles, column.get("tube") if len(kept) > 1 else None))
    others = [index for index, role in roles.items() if _is_extra(block.header, index, role)]
    for number, (name, part) in enumerate(parts):
        extras = [tuple((block.header[index], row.cells[index]) for index in others) for row in part] if others else []
        said = block.said | _said(block.header, part, roles, questions)
        if "tube" in column and len(kept) == 1 and len({row.cells[column["tube"]] for row in part}) < len(part):
            part = _gathered(part, column, kept[0], questions)
        elif block.header:
            if "amount" in column:
                questions.note(f'The column "{block.header[column["amount"]][:40]}" was left out.')
            part = [Row(row.number, [row.cells[index] for index in kept]) for row in part]
        else:
            part = [Row(row.number, row.cells[len(roles) : lengths[row.number]]) for row in part]
        if "tube" in column:  # a tube that has a label is there, however blank
            part = [row if any(map(str.strip, row.cells)) else Row(row.number, [PAD]) for row in part]
        last = number == len(parts) - 1
        yield replace(
            block,
            rows=part,
            name=name or (block.name if number == 0 else ""),
            said=said,
            extras=extras or block.extras,
            fresh=block.fresh or len(parts) > 1 or "level" in column or "name" in column,
            blanks_before=0,
            blanks_after=block.blanks_after if last and "tube" not in column else 0,
        )


def _is_extra(header: Cells, index: int, role: str) -> bool:
    """Whether the column is one for `level_keys`."""
    return index < len(header) and (role in ("notes", "labels", "other") or bare(header[index]) == "id")


def _in_order(columns: list[int], header: Cells) -> list[int]:
    """Numbered columns that have been shuffled go by their numbers. Those that count down are meant to."""
    found = [re.search(r"[0-9]{1,4}", header[index]) for index in columns if index < len(header)]
    numbers = [int(number[0]) for number in found if number]
    if len(set(numbers)) < len(columns) or numbers == sorted(numbers, reverse=True):
        return columns
    return [index for _, index in sorted(zip(numbers, columns, strict=True))]


def _roles_by_header(block: Block, questions: ImportQuestions) -> dict[int, str]:
    """The role of each column that holds no units."""
    width = max(len(row.cells) for row in block.rows)
    header = [*map(cell, block.header), *[BLANK] * (width - len(block.header))]
    stems = [stem_of(text) for text in header]
    titles = [index for index, stem in enumerate(stems) if re.fullmatch(LEVEL, stem)]
    if len(titles) > 1 and not any(header[titles[0] + 1 : titles[1]] or [True]):
        questions.fail("its levels stand side by side; put them one below another", f"line {block.rows[0].number}")
    named = [_heading_role(text, numbered=any(stems)) for text in (*block.header, *header[len(block.header) :])]
    units = [n for n, text in enumerate(header) if stems[n] or is_number(text) or named[n] in ("end", "units")]
    roles = {}
    for index, (text, role) in enumerate(zip(header, named, strict=True)):
        used = any(index < len(row.cells) and row.cells[index].strip() for row in block.rows)
        if role not in ("", "end", "units"):
            roles[index] = role
        elif not text and not used:
            roles[index] = "index"
        elif units and (index < units[0] or (index > units[-1] and text)):
            roles[index] = "other" if text else "index"
    return roles


def _heading_role(text: str, *, numbered: bool) -> str:
    """Beside `numbered` columns, one such as "Colours" only counts them."""
    role = "setting" if bare(text) in SETTINGS else role_of(cell(text))
    return "other" if numbered and role == "units" and bare(text).endswith("s") else role


def _roles_by_content(
    block: Block, tubes_of: Callable[[Cells], list[Cells]], familiar: Callable[[str], bool], questions: ImportQuestions
) -> tuple[Block, dict[int, str]]:
    """With no header, a first row or column is taken out if it looks like labels and the rest fits better without."""

    def tubes(rows: Sequence[Row], start: int) -> list[Cells]:
        return [tube for row in rows for tube in tubes_of(row.cells[start:])]

    def known(label: str) -> bool:
        units = tubes_of([label])[0]
        return 2 * sum(map(familiar, units)) > len(units) or not units

    def better(rows: Sequence[Row], start: int, before: int) -> bool:
        rest = tubes(rows, start)
        if not any(is_number(unit) and unit != "0" for tube in rest for unit in tube):
            return any(unit not in NOTHING for tube in rest for unit in tube)
        return fit(rest, drawn=True) > max(0.7, fit(tubes(block.rows, before), drawn=True))

    first = [cell(text) for text in block.rows[0].cells if text.strip()]
    numbered = len(block.rows) > 2 and all(map(is_number, first))
    if numbered and counts_off(first) and (better(block.rows[1:], 0, 0) or better(block.rows[1:], 1, 0)):
        questions.note(f"Line {block.rows[0].number} was read as a header.")
        block = replace(block, rows=block.rows[1:])
    elif numbered and len(first) <= 3 < len(block.rows[1].cells) and fit(tubes(block.rows[1:], 0)) == 1:
        questions.note(f"Line {block.rows[0].number} was read as a heading that gives the level's size.")
        block = replace(block, rows=block.rows[1:])
    roles: dict[int, str] = {}
    for index in range(min(3, max(len(row.cells) for row in block.rows) - 1)):
        texts = [cell(row.cells[index]) if index < len(row.cells) else BLANK for row in block.rows]
        labels = [text for text in texts if text]
        stems = {stem_of(text) or ("slot" if role_of(text) == "end" else "") for text in labels}
        distinct = len(set(labels)) == len(texts) > 1
        if not labels:
            continue
        if all(re.fullmatch(LEVEL, stem) for stem in stems):
            roles[index] = "level"
        elif all(re.fullmatch(f"{TUBE}|t", stem) for stem in stems):
            roles[index] = "tube"
        elif all(re.fullmatch(SLOT, stem) for stem in stems):
            roles[index] = "slot"
        elif counts_off(texts) and better(block.rows, index + 1, index):
            roles[index] = "index"
            questions.note("A column that counts the rows was left out.")
        elif distinct and not any(map(known, labels)) and better(block.rows, index + 1, index):
            roles[index] = "index"
            questions.note("A column of labels was left out.")
        else:
            break
    return block, {index: roles.get(index, "index") for index in range(max(roles, default=-1) + 1)}


def _by_level(
    rows: list[Row], header: Cells, roles: dict[int, str], tube: int | None
) -> Iterator[tuple[str, list[Row]]]:
    """All such columns as World and Level tell levels apart, and so do labels under `tube` that start again."""
    names = [index for index, role in roles.items() if role == "name"][:1]
    columns = [index for index, role in roles.items() if role == "level"] or names
    words = [header[index].strip() for index in columns] if header and len(columns) > 1 else ["Level"] * len(columns)
    levels: list[tuple[tuple[str, ...], list[Row]]] = []
    latest: dict[tuple[str, ...], list[Row]] = {}
    key = ("",) * len(columns)
    for row in rows:
        # A merged cell has its text in the first of its rows alone.
        key = tuple(_label(row.cells[index]) or above for index, above in zip(columns, key, strict=True))
        if key not in latest or (tube is not None and BLANK != row.cells[tube] == latest[key][0].cells[tube]):
            latest[key] = []
            levels.append((key, latest[key]))
        latest[key].append(row)
    for key, part in levels:
        given = {row.cells[index].strip() for index in names if columns != names for row in part} - {BLANK}
        labels = (f"{word} {text}" if is_number(text) else text for word, text in zip(words, key, strict=True))
        yield given.pop() if len(given) == 1 else " ".join(labels).strip(), part


def _label(text: str) -> str:
    return cell(text) if is_number(cell(text)) else text.strip()


def _said(header: Cells, rows: list[Row], roles: dict[int, str], questions: ImportQuestions) -> dict[str, Any]:
    """The settings that a level's headings and columns give."""
    said: dict[str, Any] = {}
    units = [text for index, text in enumerate(header) if index not in roles]
    stems = {stem_of(text) for text in units}
    sides = [index for index, role in roles.items() if role == "slot"]
    if "tube" in roles.values() or any(re.fullmatch(f"{SLOT}|{UNIT}", stem) for stem in stems) or _ends(units):
        said[LAYOUT] = "rows"
    elif any(re.fullmatch(f"{TUBE}|t", stem) for stem in stems) or sides:
        said[LAYOUT] = "columns"
    if order := _ends(units) or (sides and _ends([row.cells[sides[0]] for row in rows])):
        said[ORDER] = order
    elif sides and re.search(r"(?<!\d)[01]$", rows[0].cells[sides[0]].strip()):
        said[COUNTED] = True
    for index in (index for index, role in roles.items() if role == "setting"):
        key, texts = SETTINGS[bare(header[index])], {cell(row.cells[index]) for row in rows} - NOTHING
        values = {setting(key, text) for text in texts}
        if None in values or len(values) > 1:
            cause = f'the column "{header[index]}" must hold one {key} for a level, not {", ".join(sorted(texts))[:40]}'
            questions.fail(cause, f"line {rows[0].number}")
        if values:
            said[key] = values.pop()
    return said


def _ends(labels: Sequence[str]) -> str | None:
    """Which end of a tube comes first, if the labels say."""
    first, last = (bare(labels[0]), bare(labels[-1])) if len(labels) > 1 else ("", "")
    return "top" if "top" in first or "bottom" in last else "bottom" if "bottom" in first or "top" in last else None


def _gathered(rows: list[Row], column: dict[str, int], unit: int, questions: ImportQuestions) -> list[Row]:
    """From a row for each unit, or each run of units, to a row for each tube."""
    tube, slot = column["tube"], column.get("slot")
    slots = [cell(row.cells[slot]) for row in rows] if slot is not None else []
    lowest = min((int(text) for text in slots if is_number(text)), default=0)
    order = {label: n for n, label in enumerate(dict.fromkeys(folded(row.cells[tube]) for row in rows))}
    tubes = []
    for _, group in groupby(sorted(rows, key=lambda r: order[folded(r.cells[tube])]), lambda r: folded(r.cells[tube])):
        listed = list(group)
        units: dict[int, Cells] = {}
        for place, row in enumerate(listed):
            text = BLANK if slot is None else cell(row.cells[slot])
            place = int(text) - lowest if is_number(text) else place
            if place in units or place > 2 * len(rows):
                questions.fail(f"slot {text} is given twice, or is far above the others", f"line {row.number}")
            amount = cell(row.cells[column["amount"]]) if "amount" in column else BLANK
            if amount not in NOTHING and not (is_number(amount) and 0 <= int(amount) <= MAX_AMOUNT):
                questions.fail(f'an amount must be from 0 to {MAX_AMOUNT}, not "{amount[:40]}"', f"line {row.number}")
            units[place] = [row.cells[unit].strip() or PAD] * (1 if amount in NOTHING else int(amount))
        cells = [text for place in range(max(units) + 1) for text in units.get(place, [PAD])]
        tubes.append(Row(listed[0].number, cells))
    return tubes
