"""The colour in hand, and edits of the palette."""

import time
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ..core.palette import DEFAULT_PALETTE, MAX_COLOUR, NUMBER, Palette, Swatch
from ..core.words import count
from ..widgets.parts import Tone
from ..widgets.swatch_dialog import SwatchDialog
from ..widgets.symbols import SYMBOLS
from .document import Document
from .window import Window

_SAME_NUMBER = 0.5  # seconds: digits typed this close together make one id


class Brush(QObject):
    picked = Signal()

    def __init__(self, window: Window, document: Document) -> None:
        super().__init__(window)
        self.colour = 1
        self._window, self._document = window, document
        self._typed_at = -_SAME_NUMBER
        window.palette_panel.brush_picked.connect(self.pick)
        window.canvas.pressed.connect(self._end_number)
        window.canvas.cursor_moved.connect(self._end_number)
        window.act.on("edit-colour", lambda: self._edit(document.pack.palette[self.colour], "Edit colour"))
        window.act.on("add-colour", self._add)
        window.act.on("remove-colour", self._remove)
        document.changed.connect(self._show)

    def pick(self, colour: int) -> None:
        self.colour = colour
        self._end_number()
        self._show()
        self.picked.emit()

    def type_digit(self, digit: int) -> None:
        longer = self.colour * 10 + digit
        self.pick(longer if time.monotonic() - self._typed_at < _SAME_NUMBER and longer <= MAX_COLOUR else digit)
        self._typed_at = time.monotonic()

    def _end_number(self) -> None:
        self._typed_at = -_SAME_NUMBER

    def _show(self) -> None:
        level, palette, act = self._document.level, self._document.pack.palette, self._window.act
        tallies = self._document.game.tallies(level.puzzle) if level else {}
        self._window.palette_panel.show_colours(palette, tallies, self.colour)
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

    def _edit(self, swatch: Swatch, name: str) -> None:
        def apply() -> None:
            self._change(name, self._document.pack.palette.with_swatch(dialog.swatch()))
            self.pick(swatch.id)

        dialog = SwatchDialog(self._window, swatch)
        dialog.accepted.connect(apply)
        dialog.open()

    def _remove(self) -> None:
        pack, game = self._document.pack, self._document.game
        self._change("Remove colour", pack.palette.without(self.colour))
        if users := sum(self.colour in game.tallies(level.puzzle) for level in pack.levels):
            used = f"{pack.palette[self.colour].label} is still used in {count(users, 'level')}"
            self._window.alert.say(Tone.WARNING, f"{used}, where it now shows as number {self.colour}.")

    def _change(self, name: str, palette: Palette) -> None:
        self._document.change(name, replace(self._document.pack, palette=palette))
