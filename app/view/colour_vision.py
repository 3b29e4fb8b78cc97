"""View ▸ Colour vision. It changes how things are shown, and is not remembered: it is a look, not a setting."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup

from ...core.colour.vision import Vision, VisionFilter, filter_for
from ...widgets.common.parts import button
from ...widgets.common.vision import show_through
from ..jobs import Jobs, JobSlot
from ..shell.actions import Spec, make_action
from ..window.main_window import Window


class ColourVision(QObject):
    def __init__(self, window: Window, jobs: Jobs) -> None:
        super().__init__(window)
        self._window, self._slot = window, JobSlot(jobs)
        self.vision = Vision.NORMAL  # the one on show
        group = QActionGroup(self)
        for vision in Vision:
            window.vision_menu.addAction(group.addAction(window.act[f"vision-{vision}"]))
            window.act.on(f"vision-{vision}", lambda vision=vision: self._choose(vision))
        window.act["vision-normal"].setChecked(True)
        self._back = make_action(self, Spec("Go back to normal colour vision", "eye-outline"))
        self._back.triggered.connect(window.act["vision-normal"].trigger)
        self.sign = button(self._back, text=True)
        self.sign.setStyleSheet("padding: 0 6px")  # so that the status bar does not grow
        self.sign.setIconSize(self.sign.iconSize() * 0.8)
        window.statusBar().addPermanentWidget(self.sign)
        self.sign.hide()

    def _choose(self, vision: Vision) -> None:
        self._slot.start(lambda _: filter_for(vision), lambda lens: self._show(vision, lens))

    def _show(self, vision: Vision, lens: VisionFilter | None) -> None:
        window, self.vision = self._window, vision if lens else Vision.NORMAL
        lists = window.pack_panel.list, window.table_panel.table
        for widget in (window.canvas, window.palette_panel, window.curve_panel.peek, *(w.viewport() for w in lists)):
            show_through(widget, lens)
        if view := window.preview_panel.view:
            view.lens = lens
            view.update()
        self._back.setIconText(f"As seen with {vision}")
        self.sign.setVisible(lens is not None)
