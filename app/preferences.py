"""What the editor remembers between launches. A damaged value is simply forgotten."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QSettings

from ..core.editing import Knob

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

    def set(self, key: str, value: Any) -> None:
        self._settings.setValue(key, json.dumps(value))
        self._settings.sync()

    def knobs(self, group: str, knobs: Sequence[Knob]) -> dict[str, Any]:
        saved = self.get(group, {})
        return {k.key: saved[k.key] if k.allows(saved.get(k.key)) else k.default for k in knobs}

    def set_knobs(self, group: str, values: Mapping[str, Any]) -> None:
        self.set(group, dict(values))
