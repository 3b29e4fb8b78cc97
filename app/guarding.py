"""Keeping work safe: autosave, backups, and changes made outside."""

from pathlib import Path

from PySide6.QtCore import QObject

from .document import Document
from .filing import Filing
from .jobs import Jobs
from .window import Window


class Guarding(QObject):
    def __init__(self, window: Window, document: Document, filing: Filing, jobs: Jobs, folder: Path) -> None:
        super().__init__(window)

    def start(self) -> None:
        """Once the window is on show."""
