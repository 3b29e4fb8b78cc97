"""File › Export: levels for a game to load, and the report of scores."""

from PySide6.QtCore import QObject

from .document import Document
from .filing import Filing
from .jobs import Jobs
from .verdicts import Verdicts
from .window import Window


class Shipping(QObject):
    def __init__(self, window: Window, document: Document, verdicts: Verdicts, filing: Filing, jobs: Jobs) -> None:
        super().__init__(window)
