"""How the preview is viewed: its look, frame, speed and quality. These are the designer's, not the pack's."""

from functools import lru_cache

from PySide6.QtCore import QObject, QSize, Qt, Signal

from ...core.runtime.plugins import PLUGINS
from ...widgets.preview.frames import FRAMES, DeviceFrame
from ...widgets.preview.look import PreviewLook
from ...widgets.registry import SKINS
from ..document import Document
from ..preferences import Preferences
from ..window.main_window import Window

_standing_in = lru_cache(maxsize=1)(PreviewLook.as_fallback)


class ViewSettings(QObject):
    changed = Signal()

    def __init__(self, window: Window, document: Document, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._panel, self._document = window, window.preview_panel, document
        self._preferences = preferences
        self._wanted = ""  # a look's key. It is kept while the look's plug-in is away
        panel, act = self._panel, window.act
        panel.frames.setCurrentIndex(max(panel.frames.findData(preferences.get("frame", "")), 0))
        for key in ("draft", "reduced-motion"):
            act[key].setChecked(preferences.get(key, False))
            act.on(key, self._remember)
        panel.looks.activated.connect(self._pick_look)
        panel.frames.activated.connect(self._remember)
        panel.frames.activated.connect(self._fit_floating)
        panel.speeds.activated.connect(self.changed)
        act.on("enlarge", self._enlarge)
        act.enable("auto-play enlarge draft reduced-motion reset-camera", panel.view is not None)
        if panel.view:
            panel.view.faulted.connect(self.changed, Qt.ConnectionType.QueuedConnection)
        document.replaced.connect(self._recall_look)
        document.changed.connect(self._show)
        self._dress()

    @property
    def chosen(self) -> str:
        """The key of the look on show; empty for the one that suits the level."""
        return self._wanted if self._wanted in SKINS[self._document.pack.game].looks else ""

    @property
    def look(self) -> PreviewLook:
        if self.chosen:
            return SKINS[self._document.pack.game].looks[self.chosen]
        if self._wanted and PLUGINS.faults:
            return _standing_in(self._usual(), PLUGINS.why_missing("look", self._wanted, {}))
        return self._usual()

    @property
    def frame(self) -> DeviceFrame:
        return FRAMES[self._panel.frames.currentData()]

    @property
    def speed(self) -> float:
        return self._panel.speeds.currentData()

    @property
    def reduced(self) -> bool:
        return self._window.act["reduced-motion"].isChecked()

    def use_look(self, key: str) -> None:
        """Until another pack is opened."""
        self._wanted = key
        self._show()
        self.changed.emit()

    def _usual(self) -> PreviewLook:
        level = self._document.level
        return SKINS[self._document.pack.game].usual_look(
            level.puzzle if level else self._document.game.editing.blank()
        )

    def _pick_look(self) -> None:
        self.use_look(self._panel.looks.currentData())
        self._preferences.set(f"look-{self._document.pack.game}", self.chosen)

    def _recall_look(self) -> None:
        self._wanted = self._preferences.get(f"look-{self._document.pack.game}", "")

    def _show(self) -> None:
        self._panel.show_looks(SKINS[self._document.pack.game].looks, self.chosen, self._usual())

    def _remember(self) -> None:
        self._preferences.set("frame", self._panel.frames.currentData())
        for key in ("draft", "reduced-motion"):
            self._preferences.set(key, self._window.act[key].isChecked())
        self._dress()
        self.changed.emit()

    def _dress(self) -> None:
        if view := self._panel.view:
            view.frame, view.draft = self.frame, self._window.act["draft"].isChecked()

    def _enlarge(self) -> None:
        dock = self._window.docks["Preview"]
        dock.setFloating(not dock.isFloating())
        self._window.docks.bring_up("Preview")
        self._fit_floating()

    def _fit_floating(self) -> None:
        dock, room = self._window.docks["Preview"], self._window.screen().availableGeometry()
        if dock.isFloating():
            size, spare = QSize(*self.frame.size), QSize(24, 130)
            size *= min(0.8 * room.width() / size.width(), (0.94 * room.height() - spare.height()) / size.height())
            dock.resize(size + spare)
            dock.move(room.center() - dock.rect().center())
