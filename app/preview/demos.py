"""The Demos menu: each built-in look with a pack that suits it, at the level reached last time."""

from functools import partial

from ...widgets.preview.look import PreviewLook
from ...widgets.registry import SKINS
from ..files.file_commands import FileCommands
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from .preview_controller import PreviewController


class Demos(Controller):
    def __init__(self, services: Services, files: FileCommands, preview: PreviewController) -> None:
        super().__init__(services)
        self._files, self._preview = files, preview
        self._key = ""  # where the open demo's progress is kept
        self._events.started.connect(self._list)
        self._document.replaced.connect(self._leave)

    def _list(self) -> None:
        """Not at once, since it loads every game."""
        self.actions = {
            look.key: make_action(self, f"{look.label} demo", partial(self._open, f"reached-{game}-{look.key}", look))
            for game, skin in SKINS.items()
            for look in skin.looks.values()
            if not look.base
        }
        self._act.set_group("demos", self.actions)

    def note_win(self) -> None:
        if self._key and self._document.row >= self._preferences.get(self._key, 0):
            self._preferences.set(self._key, self._document.row + 1)

    def _open(self, key: str, look: PreviewLook) -> None:
        if not self._files.may_discard():
            return
        self._files.open_demo(look.demo)
        self._key, levels = key, self._document.pack.levels
        self._document.select([levels[min(max(self._preferences.get(key, 0), 0), len(levels) - 1)].id])
        self._preview.dock.bring_up()
        self._preview.use_look(look.key)

    def _leave(self) -> None:
        self._key = ""
