"""Edits of the pack's preview settings."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject

from ...core.game.editing import Knob
from ...core.pack.style import full_style, knobs_of, with_setting
from ..document import Document
from ..window.main_window import Window
from .view_settings import ViewSettings


class StyleEditor(QObject):
    def __init__(self, window: Window, document: Document, view_settings: ViewSettings) -> None:
        super().__init__(window)
        self._window, self._document, self._view_settings = window, document, view_settings
        window.style_panel.edited.connect(self._edit)
        window.act.on("style", self._toggle)
        window.act.on("reset-style", self._reset)
        window.docks["Style"].visibilityChanged.connect(self._show)
        document.changed.connect(self._show)
        view_settings.changed.connect(self._show)

    def _toggle(self) -> None:
        dock = self._window.docks["Style"]
        if dock.visibleRegion().isEmpty():
            self._window.docks.bring_up("Style")
        else:
            dock.hide()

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
        self._window.act.enable("reset-style", bool(chosen) and chosen != self._unknown())
        if self._window.docks["Style"].isVisible():  # its many fields are made only when wanted
            look, style = self._view_settings.look, full_style(groups, chosen)
            shown = [group.showing(style) for group in groups if group.changes(look.base or look.key)]
            self._window.style_panel.show_style(shown, style)
