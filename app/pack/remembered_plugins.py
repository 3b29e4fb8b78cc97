"""Plug-ins that the editor loads at every start, because its user asked. The list is a preference, never a pack's."""

from pathlib import Path

from ...core.runtime.errors import FileError
from ...core.runtime.plugins import PLUGINS
from ..preferences import Preferences

_FILES = "plugins"
_UNFINISHED = "plugins-unfinished"  # noted while one runs, so that one which ends or blocks the editor does so once


class RememberedPlugins:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.faults: dict[str, str] = {}  # by file
        for file in self.files:
            if file in self._list(_UNFINISHED):
                self.faults[file] = f"{file}: it was left out, because the editor did not get past it the last time"
            else:
                self._load(file)

    @property
    def files(self) -> list[str]:
        return self._list(_FILES)

    def remember(self, file: str, wanted: bool) -> None:
        """One that is forgotten stays loaded until the editor closes."""
        self._note(_FILES, file, wanted)
        self.settle(file)

    def settle(self, file: str) -> None:
        """It has been loaded after all, or is no longer wanted."""
        self._note(_UNFINISHED, file, False)
        self.faults.pop(file, None)

    def try_again(self) -> None:
        for file in list(self.faults):
            self._load(file)

    def _load(self, file: str) -> None:
        self._note(_UNFINISHED, file, True)
        try:
            PLUGINS.load(Path(file))
        except FileError as error:
            self.settle(file)
            self.faults[file] = str(error)
        else:
            self.settle(file)

    def _list(self, key: str) -> list[str]:
        return [file for file in self._preferences.get(key, []) if isinstance(file, str)]

    def _note(self, key: str, file: str, present: bool) -> None:
        self._preferences.reread()
        self._preferences.set(key, [each for each in self._list(key) if each != file] + [file] * present)
