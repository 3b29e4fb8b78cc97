"""Keeping work safe: autosave, backups, and changes made outside."""

from pathlib import Path

from PySide6.QtCore import QObject

from ..core.formats.backups import Backups
from .autosaving import Autosaving
from .document import Document
from .filing import Filing
from .jobs import Jobs
from .recovering import Recovering
from .reloading import Reloading
from .restoring import Restoring
from .window import Window


class Guarding(QObject):
    def __init__(self, window: Window, document: Document, filing: Filing, jobs: Jobs, folder: Path) -> None:
        super().__init__(window)
        autosaves = folder / "autosaves"
        backups = filing.store.backups = Backups(folder / "backups")
        self.reloading = Reloading(window, document, filing, jobs)
        self.restoring = Restoring(window, document, filing, backups)
        self.autosaving = Autosaving(window, document, filing.store.encoder, autosaves)
        self.recovering = Recovering(window, document, filing, self.autosaving, autosaves)

    def start(self) -> None:
        """Once the window is on show."""
        self.recovering.offer()
