"""Editing one colour of the palette."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFormLayout, QWidget

from ...core.colour.palette import Swatch
from ..common.knobs import FormDialog, choice, ok_or_cancel
from ..common.parts import column, line_edit
from ..common.pickers import AssetPicker
from ..common.symbols import SYMBOLS, chip_icon


class SwatchDialog(FormDialog):
    def __init__(self, parent: QWidget, swatch: Swatch) -> None:
        super().__init__(parent, f"Colour {swatch.id}")
        self._original = swatch
        self.name = line_edit("Name", f"Colour {swatch.id}")
        self.name.setText(swatch.name)
        self.symbol = choice("Symbol", {name: name.capitalize() for name in (*SYMBOLS, swatch.symbol)}.items())
        self.symbol.setIconSize(QSize(22, 22))
        self.symbol.setCurrentIndex(self.symbol.findData(swatch.symbol))
        self.picker = QColorDialog(self)
        self.picker.setWindowFlags(Qt.WindowType.Widget)
        options = QColorDialog.ColorDialogOption
        self.picker.setOptions(options.NoButtons | options.DontUseNativeDialog | options.NoEyeDropperButton)
        self.picker.setCurrentColor(QColor(swatch.colour))
        self.picker.currentColorChanged.connect(self._draw_symbols)
        self.picker.rejected.connect(self.reject)  # Escape would otherwise hide the picker alone
        self.image, self.mesh = AssetPicker("Image", "image"), AssetPicker("Mesh", "mesh")
        self.image.show_value(swatch.image)
        self.mesh.show_value(swatch.mesh)
        self._draw_symbols()
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Symbol", self.symbol)
        form.addRow("Image, for a 2D ball", self.image)
        form.addRow("Mesh, for a 3D ball", self.mesh)
        self.setLayout(column(form, self.picker, ok_or_cancel(self, "Apply"), margins=(14, 14)))
        self.name.setFocus()

    def swatch(self) -> Swatch:
        name, colour, symbol = self.name.text(), self.picker.currentColor().name(), self.symbol.currentData()
        assets = {"image": self.image.value, "mesh": self.mesh.value}
        return replace(self._original, name=name, colour=colour, symbol=symbol, **assets)

    def _draw_symbols(self) -> None:
        swatch = self.swatch()
        for index in range(self.symbol.count()):
            self.symbol.setItemIcon(index, chip_icon(replace(swatch, symbol=self.symbol.itemData(index))))
