"""The pack's rule profile, and the plug-ins that profiles come from."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QActionGroup, QDesktopServices

from ...core.runtime.errors import FileError, cause_of
from ...core.runtime.plugins import PLUGINS
from ...core.runtime.words import count, sentence
from ...core.storage.folders import plugin_folder
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_to_open
from ..document import Document
from ..files.file_commands import FileCommands
from ..window.main_window import Window

_ACTIONS = "load-plugin reload-plugins plugin-folder"


class RuleProfiles(QObject):
    def __init__(self, window: Window, document: Document, file_commands: FileCommands) -> None:
        super().__init__(window)
        self._window, self._document, self._file_commands = window, document, file_commands
        self._choices = QActionGroup(self)
        self._shown: object = None
        self._told = ""  # so that a notice which was closed stays so
        self._end_of_choices = window.rules_menu.addSeparator()
        window.rules_menu.addActions(window.act.some(_ACTIONS))
        window.act.on("load-plugin", self._load)
        window.act.on("reload-plugins", self._reload)
        window.act.on("plugin-folder", self._open_folder)
        document.changed.connect(self._show)

    def _choose(self, name: str, _checked: bool = True) -> None:
        pack = self._document.pack
        stored = sum(bool(level.solution or level.difficulty) for level in pack.levels) * (name != pack.profile)
        self._document.change("Change the rules", pack.with_profile(name))
        if stored:
            dropped = f"The stored results of {count(stored, 'level')} were for other rules, and were dropped."
            self._window.statusBar().showMessage(f"{dropped} Undo brings them back.", 10_000)

    def _load(self) -> None:
        title = "Load a plug-in, which runs its code"
        if path := file_to_open(self._window, title, self._file_commands.folder, "Python (*.py)"):
            try:
                PLUGINS.load(path)
            except FileError as error:
                self._document.changed.emit()
                self._say(f"The plug-in did not load: {error}")
            else:
                self._refresh()

    def _reload(self) -> None:
        PLUGINS.reload()
        self._refresh()

    def _refresh(self) -> None:
        self._told = ""
        self._window.rules_notice.hide()
        self._document.changed.emit()
        profiles = count(len(self._installed()), "rule profile")
        self._window.statusBar().showMessage(f"Pack › Rules has {profiles}.", 6000)

    def _open_folder(self) -> None:
        try:
            plugin_folder().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._window.alert.say(Tone.BAD, f"{plugin_folder()} can't be made: {cause_of(error)}.")
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(plugin_folder()))

    def _show(self) -> None:
        game, window = self._document.game, self._window
        if (game, PLUGINS.revision) == self._shown:
            return
        self._list_profiles()
        self._shown = game, PLUGINS.revision
        window.rules_in_use.setText(f"Rules: {game.profile_name[:40]}" if game.profile_name else "")
        window.rules_menu.menuAction().setVisible(game.profiles is not None)
        unloaded = f"A plug-in did not load: {PLUGINS.faults[0]}" if PLUGINS.faults else ""
        text = f"No level has a verdict: {game.rules_fault}" if game.rules_fault else unloaded
        if text != self._told:
            self._told = text
            self._say(text) if text else window.rules_notice.hide()

    def _say(self, text: str) -> None:
        self._window.rules_notice.say(
            Tone.BAD, f"{sentence(text)}.", *self._window.act.some("load-plugin reload-plugins")
        )

    def _list_profiles(self) -> None:
        game, menu = self._document.game, self._window.rules_menu
        for action in self._choices.actions():
            menu.removeAction(action)
            self._choices.removeAction(action)
            action.deleteLater()
        labels = {name: f"{name}: {about}" if about else name for name, about in self._installed().items()}
        labels = {"": "Standard rules", **labels} if game.profiles else {}
        if game.rules_fault:
            labels[game.profile_name] = f"{game.profile_name} (missing)"
        for name, label in labels.items():
            action = self._choices.addAction(" ".join(label[:100].split()).replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(name == game.profile_name)
            action.triggered.connect(partial(self._choose, name))
            menu.insertAction(self._end_of_choices, action)

    def _installed(self) -> Mapping[str, str]:
        profiles = self._document.game.profiles
        return profiles.installed() if profiles else {}
