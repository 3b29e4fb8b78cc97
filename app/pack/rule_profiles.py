"""The pack's rule profile, and the plug-ins that profiles come from."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QActionGroup, QDesktopServices

from ...core.runtime.errors import FileError, cause_of
from ...core.runtime.plugins import PLUGINS
from ...core.runtime.words import count, sentence
from ...core.storage.folders import plugin_folder
from ...widgets.common.banner import Banner
from ...widgets.common.parts import Tone, label
from ...widgets.common.questions import file_to_open
from ..files.file_commands import FileCommands
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from .remembered_plugins import RememberedPlugins

_UNLOADED = "A remembered plug-in did not load"


class RuleProfiles(Controller):
    def __init__(self, services: Services, files: FileCommands) -> None:
        super().__init__(services)
        act, self._files = self._act, files
        self.banner, self.rules_in_use = Banner(), label()  # the latter is for the status bar
        self._choices = QActionGroup(self)
        self._shown: object = None
        self._told = ""  # so that a notice which was closed stays so
        act.add("load-plugin", "&Load a plug-in…", self._load, "puzzle-outline", short="Load…")
        act.add("reload-plugins", "&Reload plug-ins", self._reload, "refresh", short="Reload")
        act.add("plugin-folder", "Open the plug-in &folder", self._open_folder)
        self.menu = act.add_menu("rules", "Ru&les")
        self.remembered, self._latest = RememberedPlugins(self._preferences), ""
        self.remembered_menu = self.menu.addMenu("Load at every &start")
        self.remembered_menu.aboutToShow.connect(self._list_files)
        self._keep = make_action(self, "Load it at every start", lambda: self._remember(self._latest, True))
        self._forget = make_action(self, "Forget it", self._forget_faulty)
        self._document.changed.connect(self._show)

    def _choose(self, name: str) -> None:
        pack = self._document.pack
        stored = sum(bool(level.solution or level.difficulty) for level in pack.levels)
        self._document.change("Change the rules", pack.with_profile(name))
        if stored and name != pack.profile:
            dropped = f"The stored results of {count(stored, 'level')} were for other rules, and were dropped."
            self._status.showMessage(f"{dropped} Undo brings them back.", 10_000)

    def _load(self) -> None:
        title = "Load a plug-in, which runs its code"
        if path := file_to_open(self._parent, title, self._files.folder, "Python (*.py)"):
            try:
                PLUGINS.load(path)
            except FileError as error:
                self._document.announce()
                self._say(f"The plug-in did not load: {error}")
            else:
                self._latest = str(path.resolve())
                self.remembered.settle(self._latest)
                self._refresh()
                if self._latest not in self.remembered.files:
                    self._alert.say(Tone.GOOD, f"{path.name} is loaded until the editor closes.", self._keep, by=self)

    def _remember(self, file: str, wanted: bool) -> None:
        self.remembered.remember(file, wanted)
        self._alert.retract(self)
        said = "will be loaded at every start. Pack › Rules lists it" if wanted else "will not be loaded at the start"
        self._status.showMessage(f"{Path(file).name} {said}.", 8000)
        self._shown = None
        self._show()

    def _forget_faulty(self) -> None:
        if self.remembered.faults:
            self._remember(next(iter(self.remembered.faults)), False)

    def _list_files(self) -> None:
        """Those that are remembered, ticked, and those that are loaded for this run."""
        menu, kept = self.remembered_menu, self.remembered.files
        menu.clear()
        for file in sorted({*kept, *PLUGINS.named_files}):
            action = menu.addAction(file.replace("&", "&&") + " (did not load)" * (file in self.remembered.faults))
            action.setCheckable(True)
            action.setChecked(file in kept)
            action.toggled.connect(partial(self._remember, file))
        if menu.isEmpty():
            menu.addAction("No plug-in has been loaded").setEnabled(False)

    def _reload(self) -> None:
        PLUGINS.reload()
        self.remembered.try_again()
        self._refresh()

    def _refresh(self) -> None:
        self._told = ""
        self._shown = None
        self.banner.hide()
        self._document.announce()
        profiles = count(len(self._installed()), "rule profile")
        self._status.showMessage(f"Pack › Rules has {profiles}.", 6000)

    def _open_folder(self) -> None:
        try:
            plugin_folder().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._alert.say(Tone.BAD, f"{plugin_folder()} can't be made: {cause_of(error)}.")
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(plugin_folder()))

    def _show(self) -> None:
        game = self._document.game
        if (game, PLUGINS.revision) == self._shown:
            return
        self._list_profiles()
        self._shown = game, PLUGINS.revision
        self.rules_in_use.setText(f"Rules: {game.profile_name[:40]}" if game.profile_name else "")
        self.menu.menuAction().setVisible(game.profiles is not None or bool(self.remembered.files))
        unloaded = f"A plug-in did not load: {PLUGINS.faults[0]}" if PLUGINS.faults else ""
        text = f"No level has a verdict: {game.rules_fault}" if game.rules_fault else unloaded
        if fault := next(iter(self.remembered.faults.values()), ""):
            text = f"{_UNLOADED}: {fault}" + (text and f". {text}")
        if text != self._told:
            self._told = text
            self._say(text) if text else self.banner.hide()

    def _say(self, text: str) -> None:
        remedy = self._forget if text.startswith(_UNLOADED) else self._act["load-plugin"]
        self.banner.say(Tone.BAD, f"{sentence(text)}.", remedy, self._act["reload-plugins"])

    def _list_profiles(self) -> None:
        game, actions = self._document.game, {}
        labels = {name: f"{name}: {about}" if about else name for name, about in self._installed().items()}
        labels = {"": "Standard rules", **labels} if game.profiles else {}
        if game.rules_fault:
            labels[game.profile_name] = f"{game.profile_name} (missing)"
        for name, words in labels.items():
            text = " ".join(words[:100].split()).replace("&", "&&")
            actions[name] = make_action(self._choices, text, partial(self._choose, name), checkable=True)
            actions[name].setChecked(name == game.profile_name)
        self._act.set_group("profiles", actions)

    def _installed(self) -> Mapping[str, str]:
        profiles = self._document.game.profiles
        return profiles.installed() if profiles else {}
