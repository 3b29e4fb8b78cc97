"""A warning about the latest edit, with a button that undoes it."""

from PySide6.QtCore import QObject

from ...core.pack.model import Pack
from ...widgets.common.parts import Tone
from ..document import Document
from ..window.main_window import Window
from .actions import Spec, make_action


class UndoNotice(QObject):
    def __init__(self, window: Window, document: Document) -> None:
        super().__init__(window)
        self._alert, self._document = window.alert, document
        self._about: Pack | None = None
        self._undo = make_action(self, Spec("Undo", "undo"))
        self._undo.triggered.connect(document.undo)
        document.changed.connect(self._retract)

    def say(self, text: str) -> None:
        self._about = self._document.pack
        self._alert.say(Tone.WARNING, text, self._undo, by=self)

    def _retract(self) -> None:
        """After another step, its Undo would undo something else."""
        if self._about is not self._document.pack:
            self._about = None
            self._alert.retract(self)
