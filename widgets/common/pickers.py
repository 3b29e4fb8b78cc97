"""Editors for the values that are chosen in a dialog: a colour, a file."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QSizePolicy, QToolButton, QWidget

from ...core.pack.assets import SUFFIXES, Asset, read_asset
from ...core.preview.artwork import fault
from ...core.runtime.errors import FileError
from .parts import Tone, button, column, label, row, tooltip
from .questions import file_to_open
from .theme import icon


def _wide_button(action: QAction, name: str) -> QToolButton:
    made = button(action, text=True)
    made.setAccessibleName(name)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


class ColourPicker(QWidget):
    edited = Signal(object)  # also while the dialog is open, and with the old colour if it is cancelled

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._colour = name, ""
        self.gesture = object()  # another for each opening of the dialog
        self._choose = QAction(self)
        self._choose.triggered.connect(self._ask)
        self.control = _wide_button(self._choose, name)
        self.setLayout(row(self.control))

    def show_value(self, value: str) -> None:
        if value != self._colour:
            self._colour, chip = value, QPixmap(18, 18)
            chip.fill(QColor(value))
            self._choose.setIcon(QIcon(chip))
            self._choose.setText(value)

    def _ask(self) -> None:
        self.gesture = object()
        before, dialog = self._colour, QColorDialog(QColor(self._colour), self)
        dialog.setWindowTitle(self._name)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.currentColorChanged.connect(lambda colour: self.edited.emit(colour.name()))
        dialog.rejected.connect(lambda: self.edited.emit(before))
        dialog.open()


class AssetPicker(QWidget):
    edited = Signal(object)  # an asset that can be used, or None

    def __init__(self, name: str, kind: str) -> None:
        super().__init__()
        self.value: Asset | None = None
        self._name, self._kind = name, kind
        self._choose, self._remove = QAction(self), QAction(icon("close"), f"Remove the {name.lower()}", self)
        self._choose.triggered.connect(self._ask)
        self._remove.triggered.connect(lambda: self._take(None))
        self.control, self.remover = _wide_button(self._choose, name), button(self._remove)
        self.complaint = label(wrap=True)
        self.complaint.setStyleSheet(f"color: {Tone.BAD.colour}")
        buttons = row(self.control, self.remover, spacing=0, grow=self.control)
        self.setLayout(column(buttons, self.complaint, spacing=2))
        self.show_value(None)

    def show_value(self, value: Asset | None) -> None:
        self.value = value
        self._choose.setIconText(value.name[:80].replace("&", "&&") if value else "Choose…")
        self._choose.setToolTip(tooltip(value.name[:200] if value else "The pack keeps a copy of the file."))
        self._remove.setEnabled(value is not None)
        self._complain(fault(self._kind, value) if value else "")

    def _complain(self, text: str) -> None:
        self.complaint.setText(text)
        self.complaint.setVisible(bool(text))

    def _take(self, asset: Asset | None) -> None:
        self.show_value(asset)
        self.edited.emit(asset)

    def _ask(self) -> None:
        patterns = " ".join(f"*.{suffix}" for suffix in SUFFIXES[self._kind])
        kinds = f"{'Meshes' if self._kind == 'mesh' else 'Pictures'} ({patterns})"
        if path := file_to_open(self, f"Choose the {self._name.lower()}", None, kinds):
            self._read(path)

    def _read(self, path: Path) -> None:
        try:
            asset = read_asset(path)
        except FileError as error:
            self._complain(str(error))
            return
        if problem := fault(self._kind, asset):
            self._complain(problem)
        else:
            self._take(asset)
