"""The Help menu."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QAction, QKeySequence

from ... import __version__
from ...core.runtime.manual import Manual
from ...widgets.common.parts import Tone
from ...widgets.help.command_palette import CommandPalette
from ...widgets.help.manual_window import ManualWindow
from ..shell.controller import Controller, Services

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


MenuPaths = Mapping[QAction, tuple[str, ...]]  # each action, and the titles of the menus that lead to it


class HelpMenu(Controller):
    def __init__(self, services: Services, menu_paths: Callable[[], MenuPaths]) -> None:
        super().__init__(services)
        act, self._menu_paths = self._act, menu_paths
        self.reader: ManualWindow | None = None
        act.add("manual", "The &manual", lambda: self._open(""), "book-open-variant", "F1")
        act.add("shortcuts", "&Keyboard shortcuts", lambda: self._open(_SHORTCUTS), "keyboard-outline", "Ctrl+/")
        act.add("commands", "&Find a command…", self._find_command, "magnify", "Ctrl+K", "Ctrl+Shift+P")
        act.add("about", "&About Pourwright", lambda: self._alert.say(Tone.INFO, _ABOUT))
        self._events.closed.connect(lambda: self.reader and self.reader.close())

    def _find_command(self) -> None:
        CommandPalette(self._parent, self._menu_paths()).show()

    def _open(self, title: str) -> None:
        self.reader = self.reader or ManualWindow(self._parent)
        self.reader.show_manual(Manual({_SHORTCUTS: self._shortcuts()}), title)
        self.reader.show()
        self.reader.raise_()
        self.reader.activateWindow()

    def _shortcuts(self) -> str:
        """As they are on this system, for the game that is open."""
        tables = {"On the board": _ON_THE_BOARD}
        for action, (menu, *_) in self._menu_paths().items():
            if keys := _keys(action):
                tables.setdefault(menu, {})[_name(action)] = keys
        lines = [f"# {_SHORTCUTS}", "", "| | | |", "|---|---|---|"]
        for title, table in tables.items():
            for row, (name, keys) in enumerate(table.items()):
                heading = f"**{title}**" if row == 0 else ""
                lines.append(f"| {heading} | {name} | {keys} |")
        return "\n".join(lines)


def _name(action: QAction) -> str:
    return _literal(action.text().replace("&", "").removesuffix("…"))


def _keys(action: QAction) -> str:
    return " or ".join(_literal(keys.toString(QKeySequence.SequenceFormat.NativeText)) for keys in action.shortcuts())


def _literal(text: str) -> str:
    return "".join(char if char.isalnum() else f"&#{ord(char)};" for char in text)
