"""The preview's dock: the view, between the choice of look and the controls for playing a solution."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..board.scrubber import Slider
from ..common.knobs import choice
from ..common.parts import Tone, button, column, label, row
from .frames import FRAMES
from .look import PreviewLook
from .view import View
from .window_context import opengl_fault

SPEEDS = {0.1: "0.1×", 0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×"}
_STEPS = 100  # of the slider, to a move


class PreviewPanel(QWidget):
    scrubbed = Signal(float)  # to this many moves

    def __init__(self, act: Mapping[str, QAction]) -> None:
        super().__init__()
        self.fault = opengl_fault()
        self.view = None if self.fault else View()
        self.looks, self.speeds = choice("Look"), choice("Speed", SPEEDS.items())
        self.frames = choice("Frame", ((key, frame.label) for key, frame in FRAMES.items()))
        for box in (self.looks, self.frames, self.speeds):
            box.setToolTip(box.accessibleName())
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speeds.setCurrentIndex(self.speeds.findData(1.0))
        self.slider = Slider("Place in the game")
        self.slider.setSingleStep(_STEPS // 10)
        self.slider.valueChanged.connect(lambda value: self.scrubbed.emit(value / _STEPS))
        self.words = label(role="faint", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for box in (self.looks, self.frames):
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.setMinimumWidth(64)
        top = row(self.looks, button(act["style"]), button(act["enlarge"]), spacing=2)
        bottom = column(row(button(act["auto-play"]), self.slider), row(self.frames, self.speeds), spacing=2)
        controls = None if self.fault else bottom
        self.setLayout(column(top, self.view, self.words, controls, spacing=4, margins=(8, 2, 8, 6), grow=self.view))
        self.say("")

    def sizeHint(self) -> QSize:
        return QSize(300, 560)

    def say(self, text: str, tone: Tone = Tone.QUIET) -> None:
        if self.fault:
            text = f"The preview needs OpenGL 3.3, and {self.fault}. Everything else in the editor works without it."
        if text != self.words.text():
            self.words.setText(text)
            self.words.setStyleSheet("" if tone is Tone.QUIET else f"color: {tone.colour}")
        self.words.setVisible(bool(text))

    def show_looks(self, looks: Mapping[str, PreviewLook], chosen: str, usual: PreviewLook) -> None:
        items = [(look.label, key) for key, look in looks.items()]
        if [(self.looks.itemText(i), self.looks.itemData(i)) for i in range(1, self.looks.count())] != items:
            self.looks.clear()
            for text, key in (("", ""), *items):
                self.looks.addItem(text, key)
        self.looks.setItemText(0, f"{usual.label} (auto)")
        self.looks.setCurrentIndex(max(self.looks.findData(chosen), 0))

    def show_progress(self, progress: float, length: int) -> None:
        self.slider.setEnabled(length > 0)
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, length * _STEPS)
                self.slider.setValue(round(progress * _STEPS))
