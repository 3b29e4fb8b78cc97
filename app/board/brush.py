"""The Palette panel: the colour or material to paint with, and edits of the palette."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup

from ...core.colour.palette import DEFAULT_PALETTE, MAX_COLOUR, NUMBER, Palette, Swatch
from ...core.game.editing import Material
from ...core.pack.spares import colours_used
from ...core.runtime.words import count
from ...widgets.board.canvas import Canvas
from ...widgets.board.palette_panel import PalettePanel, material_icon
from ...widgets.board.swatch_dialog import SwatchDialog
from ...widgets.common.parts import Tone
from ...widgets.common.symbols import SYMBOLS
from ...widgets.registry import SKINS
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from ..shell.dock import Dock

_SAME_NUMBER = 0.5  # seconds: digits typed this close together make one id


class Brush(Controller):
    picked = Signal()

    def __init__(self, services: Services, canvas: Canvas) -> None:
        super().__init__(services)
        act, document = self._act, self._document
        self.panel = PalettePanel(*act.some("add-colour edit-colour remove-colour type-reversed"))
        self.dock = Dock(services, "Palette", self.panel)
        self.colour = 1  # or a material's brush
        self._materials = QActionGroup(self)
        self._typed_at = -_SAME_NUMBER
        act.add("edit-colour", "Edit colour…", self._edit_chosen, "pencil-outline", short="Edit")
        act.add("add-colour", "Add a colour…", self._add, "plus", short="Add")
        act.add("remove-colour", "Remove colour from the palette", self._remove, "minus", short="Remove")
        self.panel.brush_picked.connect(self.pick)
        canvas.pressed.connect(self._end_number)
        canvas.cursor_moved.connect(self._end_number)
        document.game_replaced.connect(self._adopt_game)
        document.changed.connect(self._show)

    def _adopt_game(self) -> None:
        game = self._document.game
        self.colour = game.editing.materials[0].brush if game.editing.materials else 1
        actions = {material: self._material_action(material) for material in game.editing.materials}
        self._act.set_group("materials", {f"material-{material.brush}": action for material, action in actions.items()})
        self.panel.set_materials(actions, coloured=game.colours is not None)
        for action in self._act.some("add-colour edit-colour remove-colour symbols"):
            action.setVisible(game.colours is not None)

    def _material_action(self, material: Material) -> QAction:
        key = "" if material.shortcut.isdigit() else material.shortcut  # digits come through `type_digit`
        action = make_action(
            self._materials, material.label, partial(self.pick, material.brush), "", key, checkable=True
        )
        action.setIcon(material_icon(SKINS[self._document.pack.game], material.brush))
        action.setToolTip(f"{material.label} ({material.shortcut}). {material.hint}")
        return action

    def pick(self, colour: int) -> None:
        self.colour = colour
        self._end_number()
        self._show()
        self.picked.emit()

    def type_digit(self, digit: int) -> None:
        if not self._document.game.colours:
            if any(material.shortcut == str(digit) for material in self._document.game.editing.materials):
                self.pick(digit)
            return
        longer = self.colour * 10 + digit
        self.pick(longer if time.monotonic() - self._typed_at < _SAME_NUMBER and longer <= MAX_COLOUR else digit)
        self._typed_at = time.monotonic()

    def _end_number(self) -> None:
        self._typed_at = -_SAME_NUMBER

    def _show(self) -> None:
        if chosen := self._act.group("materials").get(f"material-{self.colour}"):
            chosen.setChecked(True)
        if not self._document.game.colours:
            return
        level, palette, act = self._document.level, self._document.pack.palette, self._act
        tallies = self._document.game.colours.tallies(level.puzzle) if level else {}
        self.panel.show_colours(palette, tallies, self.colour)
        act.enable("edit-colour", self.colour > 0)
        act.enable("add-colour", len(palette.swatches) < MAX_COLOUR)
        act.enable("remove-colour", palette.lists(self.colour))

    def _add(self) -> None:
        palette = self._document.pack.palette
        colour = palette.first_unlisted()
        used = {swatch.symbol for swatch in palette.swatches}
        fresh = replace(palette[colour], symbol=next((s for s in SYMBOLS if s not in used), NUMBER))
        usual = DEFAULT_PALETTE[colour]
        self._edit(usual if DEFAULT_PALETTE.lists(colour) and usual.symbol not in used else fresh, "Add colour")

    def _edit_chosen(self) -> None:
        self._edit(self._document.pack.palette[self.colour], "Edit colour")

    def _edit(self, swatch: Swatch, name: str) -> None:
        def apply() -> None:
            self._change(name, self._document.pack.palette.with_swatch(dialog.swatch()))
            self.pick(swatch.id)

        dialog = SwatchDialog(self._parent, swatch)
        dialog.ask(apply)

    def _remove(self) -> None:
        pack, game = self._document.pack, self._document.game
        self._change("Remove colour", pack.palette.without(self.colour))
        if users := sum(self.colour in colours_used(game, [level]) for level in pack.levels):
            used = f"{pack.palette[self.colour].label} is still used in {count(users, 'level')}"
            self._alert.say(Tone.WARNING, f"{used}, where it now shows as number {self.colour}.")

    def _change(self, name: str, palette: Palette) -> None:
        self._document.change(name, replace(self._document.pack, palette=palette))
