"""View › Colour vision: simulates a colour vision deficiency. The choice is not saved."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from ...core.colour.vision import Vision, VisionFilter, filter_for
from ...widgets.common.parts import button
from ...widgets.common.vision import show_through
from ...widgets.preview.view import View
from ..shell.actions import make_action
from ..shell.controller import JobController, Services

_LABELS = {
    Vision.NORMAL: "&Normal colour vision",
    Vision.PROTANOPIA: "&Protanopia (no red cones)",
    Vision.DEUTERANOPIA: "&Deuteranopia (no green cones)",
    Vision.TRITANOPIA: "&Tritanopia (no blue cones)",
}


class ColourVision(JobController):
    def __init__(self, services: Services, widgets: Sequence[QWidget], preview: View | None) -> None:
        """`widgets` are those that show a level's colours."""
        super().__init__(services)
        act, group = self._act, QActionGroup(self)
        self._widgets, self._preview = widgets, preview
        self.vision = Vision.NORMAL  # the one on show
        for vision, text in _LABELS.items():
            group.addAction(act.add(f"vision-{vision}", text, partial(self._choose, vision), checkable=True))
        act["vision-normal"].setChecked(True)
        act.add_menu("vision", "Colour &vision")
        self._back = make_action(self, "Go back to normal colour vision", act["vision-normal"].trigger, "eye-outline")
        self.sign = button(self._back, text=True)
        self.sign.setStyleSheet("padding: 0 6px")  # so that the status bar does not grow
        self.sign.setIconSize(self.sign.iconSize() * 0.8)
        self.sign.hide()

    def _choose(self, vision: Vision) -> None:
        self._slot.start(lambda _: filter_for(vision), lambda lens: self._show(vision, lens))

    def _show(self, vision: Vision, lens: VisionFilter | None) -> None:
        self.vision = vision if lens else Vision.NORMAL
        for widget in self._widgets:
            show_through(widget, lens)
        if self._preview:
            self._preview.lens = lens
            self._preview.update()
        self._back.setIconText(f"As seen with {vision}")
        self.sign.setVisible(lens is not None)
