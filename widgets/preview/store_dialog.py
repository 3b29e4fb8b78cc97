"""Choosing which of the stores' screenshots and films to export."""

from collections.abc import Container, Sequence

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QWidget

from ...core.formats.exporters.store_presets import APP_STORE, FILM_SECONDS, GOOGLE_PLAY, Preset
from ..common.knobs import FormDialog, ok_or_cancel
from ..common.parts import column, label, row


class StoreDialog(FormDialog):
    def __init__(self, parent: QWidget, levels: str, ticked: Container[str], landscape: bool) -> None:
        super().__init__(parent, "Export for the app stores")
        self.ticks: dict[str, QCheckBox] = {}
        self._sizes = {preset: label(role="faint") for preset in (*APP_STORE, *GOOGLE_PLAY)}
        stores = row(self._store("App Store", APP_STORE), self._store("Google Play", GOOGLE_PLAY), spacing=32)
        self.landscape, self.hud = QCheckBox("Landscape"), QCheckBox("Title and buttons")
        self.landscape.setChecked(landscape)
        self.hud.setChecked(True)
        least, most = FILM_SECONDS
        words = label(
            f"Screenshots: the start, a move and the win of {levels}.\n"
            f"Films: {least} to {most} seconds, going on to the next levels if need be.\n"
            "All are in the preview's look, at full quality."
        )
        buttons = ok_or_cancel(self, "Export…")
        self._export = next(each for each in buttons.buttons() if buttons.buttonRole(each).name == "AcceptRole")
        options = row(self.landscape, self.hud, None, spacing=20)
        self.setLayout(column(words, stores, options, buttons, spacing=16, margins=(16, 14)))
        for key, tick in self.ticks.items():
            tick.setChecked(key in ticked)
        for tick in (*self.ticks.values(), self.landscape):
            tick.toggled.connect(self._show)
        self._show()

    def _store(self, name: str, presets: Sequence[Preset]) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(10)
        grid.addWidget(label(name, "headline"), 0, 0, 1, 2)
        for line, preset in enumerate(presets, 1):
            self.ticks[preset.key] = tick = QCheckBox(preset.label)
            tick.setAccessibleName(f"{name}: {preset.label}")
            grid.addWidget(tick, line, 0)
            grid.addWidget(self._sizes[preset], line, 1)
        return grid

    @property
    def presets(self) -> list[Preset]:
        return [each.turned(self.landscape.isChecked()) for each in self._sizes if self.ticks[each.key].isChecked()]

    def _show(self) -> None:
        for preset, shown in self._sizes.items():
            shown.setText("{}×{}".format(*preset.turned(self.landscape.isChecked()).size))
        self._export.setEnabled(bool(self.presets))
