"""The Help menu."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from ... import __version__
from ...core.runtime.manual import Manual
from ...widgets.common.parts import Tone
from ...widgets.help.command_palette import CommandPalette
from ...widgets.help.manual_window import ManualWindow
from ..window.main_window import Window

_ABOUT = (
    f"Pourwright {__version__}, a level editor for water puzzles. "
    "Made with Qt, numba, Material Design Icons and the Fredoka One font."
)
_SHORTCUTS = "Keyboard shortcuts"
_ON_THE_BOARD = {
    "Move the cursor": "Arrows",
    "Use the tool, or tap in play": "Enter",
    "Remove, as with the right button": "Backspace",
    "Pick a colour or a material": "Digits",
    "Let go, or leave the solution": "Esc",
}


class HelpMenu(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.reader: ManualWindow | None = None
        window.act.on("manual", lambda: self._open(""))
        window.act.on("shortcuts", lambda: self._open(_SHORTCUTS))
        window.act.on("commands", lambda: CommandPalette(window, window.menu_paths()).show())
        window.act.on("about", lambda: window.alert.say(Tone.INFO, _ABOUT))
        window.closed.connect(lambda: self.reader and self.reader.close())

    def _open(self, title: str) -> None:
        self.reader = self.reader or ManualWindow(self._window)
        self.reader.show_manual(Manual({_SHORTCUTS: self._shortcuts()}), title)
        self.reader.show()
        self.reader.raise_()
        self.reader.activateWindow()

    def _shortcuts(self) -> str:
        """As they are on this system, for the game that is open."""
        tables = {"On the board": _ON_THE_BOARD}
        for action, (menu, *_) in self._window.menu_paths().items():
            if keys := _keys(action):
                tables.setdefault(menu, {})[_name(action)] = keys
        lines = [f"# {_SHORTCUTS}", "", "| | | |", "|---|---|---|"]
        for title, table in tables.items():
            for row, (name, keys) in enumerate(table.items()):
                lines.append(f"| {f'**{title}**' * (row == 0)} | {name} | {keys} |")
        return "\n".join(lines)


def _name(action: QAction) -> str:
    return _literal(action.text().replace("&", "").removesuffix("…"))


def _keys(action: QAction) -> str:
    return " or ".join(_literal(keys.toString(QKeySequence.SequenceFormat.NativeText)) for keys in action.shortcuts())


def _literal(text: str) -> str:
    return "".join(char if char.isalnum() else f"&#{ord(char)};" for char in text)
