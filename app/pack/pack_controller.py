"""The pack list: choosing, adding, removing and ordering levels."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from ...core.game.editing import Knob
from ...core.pack.bulk_edit import BulkEdit, broken, level_fields, moved_to
from ...core.pack.model import Level, Pack
from ...core.pack.play_totals import as_copy
from ...core.runtime.words import count, numbered
from ...solver.generate.generating import shuffle_winnable
from ...widgets.common.knobs import KnobDialog
from ...widgets.pack.bulk_dialog import BulkDialog, NotesDialog
from ...widgets.pack.pack_list import PackPanel
from ..document import Draft
from ..jobs import JobSlot
from ..shell.actions import rename
from ..shell.controller import Controller, Services
from ..shell.dock import Dock
from ..shell.menus import LEVEL_MENU
from ..shell.undo_notice import UndoNotice
from ..table.table_controller import TableController


class PackController(Controller):
    def __init__(self, services: Services, table: TableController) -> None:
        super().__init__(services)
        act, document, self._table = self._act, self._document, table
        self._shuffling = JobSlot(self._jobs)
        self._notice = UndoNotice(services)
        self._add_actions()
        buttons = act.some("add-level duplicate-level delete-level level-up level-down")
        self.panel = PackPanel(buttons, self._verdicts, services.standings.of)
        self.dock = Dock(services, "Pack", self.panel)
        act.fill(self.panel.menu, LEVEL_MENU)
        self.panel.list.chosen.connect(document.select)
        self.panel.list.dropped.connect(self._move_to)
        self.panel.list.delete_pressed.connect(act["delete-level"].trigger)
        self.panel.finder.returnPressed.connect(self._select_found)
        self.panel.finder.textChanged.connect(lambda: self.panel.finder.say(""))
        document.replaced.connect(self.panel.finder.clear)
        document.replaced.connect(self._shuffling.cancel)
        document.changed.connect(self._show)
        self.panel.list.in_sight.connect(partial(self._fairness.prefer, self))
        self.panel.list.in_sight.connect(self._verdicts.prefer)
        for results in (self._estimates, self._fairness):  # they follow every change of a verdict or of the pack too
            results.changed.connect(partial(self._jobs.after_hold, self.panel.list.refresh))

    def _add_actions(self) -> None:
        act = self._act
        act.add("add-level", "&Add level", self._add_blank, "plus", "Ctrl+L")
        act.add("shuffle", "&Shuffle a new level…", self._ask_to_shuffle, "shuffle-variant", "Ctrl+R", short="Shuffle")
        act.add("duplicate-level", "D&uplicate level", self._duplicate, "content-copy", "Ctrl+D")
        act.add("delete-level", "&Delete level", self._delete, "trash-can-outline", "Del", "Backspace")
        # The menus only show its keys. They delete a level in the list and the table, but a unit on the board.
        act["delete-level"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        act.add("level-up", "Move level up", self._move_up, "arrow-up", "Alt+Up")
        act.add("level-down", "Move level down", self._move_down, "arrow-down", "Alt+Down")
        act.add("previous-level", "Previous level", lambda: self._go(-1), "", "PgUp")
        act.add("next-level", "Next level", lambda: self._go(1), "arrow-right", "PgDown")
        act.add("pin", "&Pin level", self._pin, "pin-outline", "P", checkable=True)
        act.add(
            "move-to", "&Move to position…", self._ask_to_move, "format-list-numbered", "Ctrl+Shift+M", short="Move to…"
        )
        act.add("bulk-edit", "&Edit the selected levels…", self._ask_for_edit, "playlist-edit", "Ctrl+E", short="Edit…")
        act.add("notes", "&Notes…", self._ask_for_notes, "note-text-outline", "N")
        act.add("rename-pack", "&Rename pack…", self._ask_for_name)

    def focus_levels(self) -> None:
        (self._table.panel if self._table.shown else self.panel.list).setFocus()

    def _select_found(self) -> None:
        finder, levels = self.panel.finder, self._document.pack.levels
        if not finder.search.words:
            return
        rows = finder.search.rows(levels)
        finder.say(finder.search.lacking(levels) or ("" if rows else "No level matches."))
        if rows:
            self._document.select([levels[row].id for row in rows])
            self._status.showMessage(f"Selected {numbered('level', (row + 1 for row in rows))}.", 6000)
            self.focus_levels()

    def _like(self) -> Any:
        return self._document.level.puzzle if self._document.level else None

    def _named(self, verb: str) -> str:
        return f"{verb} level" if len(self._document.selection) <= 1 else f"{verb} levels"

    def _go(self, step: int) -> None:
        self._document.select([self._document.pack.levels[self._document.row + step].id])

    def _add(self, name: str, puzzle: Any) -> None:
        pack = self._document.pack
        level = Level(next(pack.new_ids()), puzzle)
        self._document.change(name, pack.inserting(self._document.row + 1, [level]), [level.id])

    def _add_blank(self) -> None:
        self._add("Add level", self._document.game.editing.blank(self._like()))

    def _duplicate(self) -> None:
        pack, rows = self._document.pack, self._document.selected_rows
        originals = zip((pack.levels[row] for row in rows), pack.new_ids(), strict=False)
        copies = [as_copy(level, level_id, level) for level, level_id in originals]
        self._document.change(self._named("Duplicate"), pack.inserting(rows[-1] + 1, copies), [c.id for c in copies])

    def _delete(self) -> None:
        which = numbered("level", (row + 1 for row in self._document.selected_rows))
        self._document.change(self._named("Delete"), self._document.pack.without(set(self._document.selection)))
        self._status.showMessage(f"Deleted {which}. Undo reverses that.", 8000)

    def _pin(self) -> None:
        """The generator never touches a pinned level."""
        pinned = self._act["pin"].isChecked()
        self._edit(self._named("Pin" if pinned else "Unpin"), BulkEdit(pinned=pinned))

    def _edit(self, name: str, edit: BulkEdit) -> None:
        document, before, rows = self._document, self._document.pack, self._document.selected_rows
        if self._table.shown:
            rows.sort(key=self._table.panel.table.place_of)
        document.change(name, edit.apply(before, rows))
        if not edit.settings:
            return
        after, warnings = document.pack, []
        if cut := edit.cut_rows(before, after, rows):
            warnings.append(f"That size cut off part of {numbered('level', (row + 1 for row in cut))}.")
        if invalid := broken(document.game, before, after):
            which = numbered("level", (row + 1 for row in invalid))
            warnings.append(f"That edit made {count(len(invalid), 'level')} invalid: {which}.")
        if warnings:
            self._notice.say(" ".join(warnings))

    def _ask_for_edit(self) -> None:
        def draft(note: str) -> None:
            edit = BulkEdit(add_note=note)
            document.set_draft(Draft(f"Edit {levels}", lambda pack: edit.apply(pack, _rows_of(pack, ids))))

        document, ids = self._document, self._document.selection
        levels = count(len(ids), "level")
        dialog = BulkDialog(self._parent, levels, level_fields(document.game), self._like())
        dialog.note.textEdited.connect(draft)
        dialog.finished.connect(lambda: document.set_draft(None))
        dialog.ask(lambda: self._edit(f"Edit {levels}", dialog.edit()))

    def _ask_for_notes(self) -> None:
        def draft() -> None:
            notes = dialog.text.toPlainText()
            document.set_draft(Draft("Change notes", partial(_with_notes, ids, notes)))

        document, level, ids = self._document, self._document.level, self._document.selection[:1]
        dialog = NotesDialog(self._parent, f"Notes on level {document.row + 1}", level.notes if level else "")
        dialog.text.textChanged.connect(draft)
        dialog.rejected.connect(lambda: document.set_draft(None))
        dialog.ask(document.apply_draft)

    def _ask_to_move(self) -> None:
        def move() -> None:
            moved = moved_to(document.pack, set(document.selection), dialog.values()["position"] - 1)
            document.change(self._named("Move"), moved)

        document, rows = self._document, self._document.selected_rows
        knob = Knob("position", "Position", rows[0] + 1, 1, len(document.pack.levels) - len(rows) + 1)
        about = (
            "The number that it gets." if len(rows) == 1 else "The number that the first gets. The others follow it."
        )
        dialog = KnobDialog(self._parent, self._named("Move"), about, "Move", [knob], {})
        dialog.ask(move)

    def _move_up(self) -> None:
        self._move_to(max(0, self._document.selected_rows[0] - 1))

    def _move_down(self) -> None:
        self._move_to(self._document.selected_rows[-1] + 2)

    def _move_to(self, gap: int) -> None:
        self._document.change(self._named("Move"), self._document.pack.moving(set(self._document.selection), gap))

    def _ask_to_shuffle(self) -> None:
        def shuffle() -> None:
            self._preferences.set(group, dialog.values())
            self._shuffle(dialog.values())

        game = self._document.game
        group = f"shuffle-{game.key}"
        values = self._preferences.knobs(group, game.editing.shuffle_knobs)
        about = "Adds a random level, with the other settings of the selected one."
        dialog = KnobDialog(self._parent, "Shuffle a new level", about, "Shuffle", game.editing.shuffle_knobs, values)
        dialog.ask(shuffle)

    def _shuffle(self, knobs: dict[str, Any]) -> None:
        def add(puzzle: Any) -> None:
            self._status.clearMessage()
            self._events.finish_typing.emit()
            if puzzle is not None:
                self._add("Shuffle a new level", puzzle)

        game, seed = self._document.game, secrets.randbits(63)
        like = game.editing.blank(self._like())
        self._status.showMessage("Shuffling…")
        self._shuffling.start(lambda watch: shuffle_winnable(game, like, knobs, seed, watch), add)

    def _ask_for_name(self) -> None:
        document, dialog = self._document, QInputDialog(self._parent)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Rename pack")
        dialog.setLabelText("Name")
        dialog.setTextValue(document.pack.name)
        dialog.textValueChanged.connect(
            lambda name: document.set_draft(Draft("Rename pack", partial(replace, name=name)))
        )
        dialog.finished.connect(lambda accepted: document.apply_draft() if accepted else document.set_draft(None))
        dialog.open()

    def _show(self) -> None:
        document, act, rows = self._document, self._act, self._document.selected_rows
        last = len(document.pack.levels) - 1
        self.panel.show_pack(document.pack, document.selection)
        act.enable("duplicate-level delete-level pin move-to bulk-edit notes", bool(rows))
        act["pin"].setChecked(bool(rows) and all(document.pack.levels[row].pinned for row in rows))
        for key, verb in (("duplicate-level", "D&uplicate"), ("delete-level", "&Delete"), ("pin", "&Pin")):
            rename(act[key], self._named(verb))
        act.enable("level-up", bool(rows) and rows[-1] >= len(rows))
        act.enable("level-down", bool(rows) and rows[0] <= last - len(rows))
        act.enable("previous-level", document.row > 0)
        act.enable("next-level", 0 <= document.row < last)


def _rows_of(pack: Pack, ids: Sequence[str]) -> list[int]:
    """A batch that lands while a dialog is open may have removed some."""
    return [pack.rows[level_id] for level_id in ids if level_id in pack.rows]


def _with_notes(ids: Sequence[str], notes: str, pack: Pack) -> Pack:
    return pack.with_levels(replace(pack.levels[row], notes=notes) for row in _rows_of(pack, ids))
