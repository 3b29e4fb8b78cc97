"""What the editor remembers between launches. A damaged value is simply forgotten."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QSettings

from ..core.game.editing import Knob

T = TypeVar("T")


class Preferences:
    """Values are kept as JSON text, since QSettings does not give back the types that it was given."""

    def __init__(self, folder: Path) -> None:
        self._settings = QSettings(str(folder / "pourwright.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: T) -> T:
        try:
            value = json.loads(str(self._settings.value(key, "")))
        except ValueError:
            return default
        return value if type(value) is type(default) else default

    def reread(self) -> None:
        """Take up what another editor has set since."""
        self._settings.sync()

    def set(self, key: str, value: Any) -> None:
        self._settings.setValue(key, json.dumps(value))
        self._settings.sync()

    def knobs(self, group: str, knobs: Sequence[Knob]) -> dict[str, Any]:
        """A number that is out of range is brought into it."""
        saved, values = self.get(group, {}), {}
        for knob in knobs:
            value = saved.get(knob.key)
            if type(value) is type(knob.default) and isinstance(value, int | float):
                value = knob.nearest(value)
            values[knob.key] = value if knob.allows(value) else knob.default
        return values
