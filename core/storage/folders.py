"""Where the program keeps its own files. `POURWRIGHT_HOME` gathers them all under one folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("pourwright", appauthor=False)


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("POURWRIGHT_HOME")
    return Path(home, name) if home else usual


def cache_folder() -> Path:
    return _folder("cache", _PLATFORM.user_cache_path)


def settings_folder() -> Path:
    return _folder("settings", _PLATFORM.user_config_path)


def plugin_folder() -> Path:
    return settings_folder() / "plugins"


def rescue_folder() -> Path:
    """For autosaves and backups."""
    return _folder("rescue", _PLATFORM.user_data_path)


def backup_folder() -> Path:
    return rescue_folder() / "backups"


def log_folder() -> Path:
    return _folder("logs", _PLATFORM.user_log_path)
