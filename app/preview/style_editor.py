"""Edits of the pack's preview settings."""

from dataclasses import replace
from functools import partial
from typing import Any

from ...core.game.editing import Knob
from ...core.pack.style import full_style, with_setting, without_settings
from ...core.pack.themes import THEMES, Theme, theme_of, with_theme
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
        self._act.add_menu("preview-themes", "&Theme")
        self._themes = {
            theme.key: self._act.add(
                f"style-{theme.key}", theme.label, partial(self._use, theme), checkable=True, short=theme.key.title()
            )
            for theme in THEMES
        }
        self.dock = LazyDock(services, "Style", lambda: StylePanel(self._act["reset-style"], [*self._themes.values()]))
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

    def _use(self, theme: Theme) -> None:
        pack = self._document.pack
        themed = with_theme(self._document.game.style_groups, pack.preview, theme)
        if themed != pack.preview:
            self._document.change(f"Use the {theme.label.lower()} theme", replace(pack, preview=themed))
        self._show()  # a click on the theme in use has cleared its tick

    def _reset(self) -> None:
        pack = self._document.pack
        left = without_settings(self._document.game.style_groups, pack.preview)
        self._document.change("Reset the style", replace(pack, preview=left))

    def _show(self) -> None:
        groups, chosen = self._document.game.style_groups, self._document.pack.preview
        self._act.enable("reset-style", chosen != without_settings(groups, chosen))
        style = full_style(groups, chosen)
        current = theme_of(groups, style)
        for key, action in self._themes.items():
            action.setChecked(current is not None and key == current.key)
        if self.dock.is_built and self.dock.isVisible():  # its many fields are made only when wanted
            look = self._preview.look
            shown = [group.showing(style) for group in groups if group.changes(look.base or look.key)]
            self.dock.panel().show_style(shown, style)
