"""A warning about the latest edit, with a button that undoes it."""

from ...core.pack.model import Pack
from ...widgets.common.parts import Tone
from .actions import make_action
from .controller import Controller, Services


class UndoNotice(Controller):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._about: Pack | None = None
        self._undo = make_action(self, "Undo", self._document.undo, "undo")
        self._document.changed.connect(self._retract)

    def say(self, text: str) -> None:
        self._about = self._document.pack
        self._alert.say(Tone.WARNING, text, self._undo, by=self)

    def _retract(self) -> None:
        """After another step, its Undo would undo something else."""
        if self._about is not self._document.pack:
            self._about = None
            self._alert.retract(self)
