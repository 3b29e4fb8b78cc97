"""Edits of the pack's preview settings."""

from dataclasses import replace
from typing import Any

from ...core.game.editing import Knob
from ...core.pack.style import full_style, knobs_of, with_setting
from ...widgets.preview.style_panel import StylePanel
from ..shell.controller import Controller, Services
from ..shell.dock import LazyDock
from .preview_controller import PreviewController


class StyleEditor(Controller):
    def __init__(self, services: Services, preview: PreviewController) -> None:
        super().__init__(services)
        self._preview = preview
        self._act.add("style", "&Style of the preview", self._toggle, "tune-variant", "F8")
        self._act.add("reset-style", "Reset the style of every look", self._reset, "restore")
        self.dock = LazyDock(services, "Style", lambda: StylePanel(self._act["reset-style"]))
        self.dock.built.connect(lambda: self.dock.panel().edited.connect(self._edit))
        for signal in (self.dock.built, self.dock.visibilityChanged, self._document.changed, preview.changed):
            signal.connect(self._show)

    def _toggle(self) -> None:
        if self.dock.visibleRegion().isEmpty():
            self.dock.bring_up()
        else:
            self.dock.hide()

    def _edit(self, knob: Knob, value: Any, gesture: object) -> None:
        pack = self._document.pack
        changed = replace(pack, preview=with_setting(pack.preview, knob, value))
        self._document.change(f"Change {knob.label.lower()}", changed, gesture=gesture)

    def _reset(self) -> None:
        pack = self._document.pack
        self._document.change("Reset the style", replace(pack, preview=self._unknown()))

    def _unknown(self) -> dict[str, Any]:
        known = {knob.key for knob in knobs_of(self._document.game.style_groups)}
        return {key: value for key, value in self._document.pack.preview.items() if key not in known}

    def _show(self) -> None:
        groups, chosen = self._document.game.style_groups, self._document.pack.preview
        self._act.enable("reset-style", bool(chosen) and chosen != self._unknown())
        if self.dock.is_built and self.dock.isVisible():  # its many fields are made only when wanted
            look, style = self._preview.look, full_style(groups, chosen)
            shown = [group.showing(style) for group in groups if group.changes(look.base or look.key)]
            self.dock.panel().show_style(shown, style)
