"""The Demos menu: each built-in look with a pack that suits it, at the level reached last time."""

from functools import partial

from PySide6.QtCore import QObject

from ...widgets.preview.look import PreviewLook
from ...widgets.registry import SKINS
from ..document import Document
from ..files.file_commands import FileCommands
from ..preferences import Preferences
from ..shell.actions import Spec, make_action
from ..window.main_window import Window
from .view_settings import ViewSettings


class Demos(QObject):
    def __init__(
        self,
        window: Window,
        document: Document,
        file_commands: FileCommands,
        view_settings: ViewSettings,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._file_commands = window, document, file_commands
        self._view_settings, self._preferences = view_settings, preferences
        self._key = ""  # where the open demo's progress is kept
        self.actions = {}
        for game, skin in SKINS.items():
            for look in (look for look in skin.looks.values() if not look.base):
                action = self.actions[look.key] = make_action(self, Spec(f"{look.label} demo"))
                action.triggered.connect(partial(self._open, f"reached-{game}-{look.key}", look))
        window.fill("demos", list(self.actions.values()))
        document.replaced.connect(self._leave)

    def note_win(self) -> None:
        if self._key and self._document.row >= self._preferences.get(self._key, 0):
            self._preferences.set(self._key, self._document.row + 1)

    def _open(self, key: str, look: PreviewLook) -> None:
        if not self._file_commands.may_discard():
            return
        self._file_commands.open_demo(look.demo)
        self._key, levels = key, self._document.pack.levels
        self._document.select([levels[min(max(self._preferences.get(key, 0), 0), len(levels) - 1)].id])
        self._window.docks.bring_up("Preview")
        self._view_settings.use_look(look.key)

    def _leave(self) -> None:
        self._key = ""
