"""Every action of the shell, and the menus that hold them, as data."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from ...widgets.common.theme import icon

_Standard = QKeySequence.StandardKey


class Spec(NamedTuple):
    text: str
    icon: str = ""
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    checkable: bool = False
    short: str = ""  # beside the icon on a button


SPECS = {
    "open": Spec("&Open…", "folder-open-outline", (_Standard.Open,)),
    "demo": Spec("Open the &demo pack"),
    "save": Spec("&Save", "content-save-outline", (_Standard.Save,)),
    "save-as": Spec("Save &as…", "content-save-edit-outline", ("Ctrl+Shift+S",), short="Save as…"),
    "export-still": Spec("A &still of the preview…", "image-outline"),
    "export-film": Spec("A &film of the solution…", "filmstrip"),
    "export-sheet": Spec("A &contact sheet of the pack…", "view-grid-outline"),
    "cancel-export": Spec("Cancel the export", "stop", short="Cancel"),
    "quit": Spec("&Quit", "", ("Ctrl+Q",)),
    "undo": Spec("&Undo", "undo", (_Standard.Undo,)),
    "redo": Spec("&Redo", "redo", (_Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y")),
    "edit-colour": Spec("Edit colour…", "pencil-outline"),
    "add-colour": Spec("Add a colour…", "plus"),
    "remove-colour": Spec("Remove colour from the palette", "minus"),
    "edit": Spec("Edit", "pencil", checkable=True),
    "play": Spec("Play", "play", ("Space", "F5"), checkable=True),
    "table": Spec("&Table of levels", "table", ("Ctrl+T",), checkable=True, short="Table"),
    "find": Spec("&Find levels", "magnify", (_Standard.Find,)),
    "clear-filters": Spec("Clear the filters", "filter-off-outline", short="Clear"),
    "keep-order": Spec("Put the pack in the table's order", "sort", short="Keep this order"),
    "move-to": Spec("&Move to position…", "format-list-numbered", ("Ctrl+Shift+M",), short="Move to…"),
    "bulk-edit": Spec("&Edit the selected levels…", "playlist-edit", ("Ctrl+E",), short="Edit…"),
    "notes": Spec("&Notes…", "note-text-outline", ("N",)),
    "validate-all": Spec("&Validate all", "shield-search", ("Ctrl+Shift+L",)),
    "find-duplicates": Spec("Find duplicates", "content-duplicate"),
    "compare-saved": Spec("Compare with the saved file", "file-compare", short="Compare"),
    "compare": Spec("&Compare with another file…", "file-search-outline"),
    "cancel-audit": Spec("Stop checking the pack", "stop", short="Cancel"),
    "validate": Spec("&Validate", "shield-check-outline", ("Ctrl+Return",)),
    "cancel-validate": Spec("Cancel validation", "stop", short="Cancel"),
    "budget": Spec("Validation budget…", "tune"),
    "store": Spec("&Store result", "tray-arrow-down", ("Ctrl+Shift+Return",)),
    "easier": Spec("Make it 10 points &easier", "trending-down", short="Easier"),
    "harder": Spec("Make it 10 points &harder", "trending-up", short="Harder"),
    "aim": Spec("&Aim for a score…", "bullseye-arrow"),
    "repair": Spec("&Repair an unsolvable level", "wrench-outline", short="Repair"),
    "tune": Spec("Find the fewest edits that reach this score", "magnify", short="Find edits"),
    "cancel-tune": Spec("Stop looking for edits", "stop", short="Cancel"),
    "first-step": Spec("Start of the solution", "skip-previous", ("<",)),
    "step-back": Spec("Previous move", "chevron-left", (",",)),
    "step-on": Spec("Next move", "chevron-right", (".",)),
    "last-step": Spec("End of the solution", "skip-next", (">",)),
    "tick-back": Spec("Previous tick", "step-backward", ("[",)),
    "tick-on": Spec("Next tick", "step-forward", ("]",)),
    "take-back": Spec("Undo move", "undo", ("Z",), short="Undo"),
    "restart": Spec("Restart", "restart", ("R",)),
    "hint": Spec("Hint", "lightbulb-on-outline", ("H",)),
    "boost": Spec("Use a booster", "plus-circle-outline", ("X",)),
    "traps": Spec("Show the &traps", "skull-outline", ("F4",), checkable=True, short="Traps"),
    "warn": Spec("&Warn when a position is lost", checkable=True),
    "add-level": Spec("&Add level", "plus", ("Ctrl+L",)),
    "shuffle": Spec("&Shuffle a new level…", "shuffle-variant", ("Ctrl+R",), short="Shuffle"),
    "duplicate-level": Spec("D&uplicate level", "content-copy", ("Ctrl+D",)),
    "delete-level": Spec("&Delete level", "trash-can-outline", ("Del", "Backspace")),
    "level-up": Spec("Move level up", "arrow-up", ("Alt+Up",)),
    "level-down": Spec("Move level down", "arrow-down", ("Alt+Down",)),
    "previous-level": Spec("Previous level", "", ("PgUp",)),
    "next-level": Spec("Next level", "arrow-right", ("PgDown",)),
    "pin": Spec("&Pin level", "pin-outline", ("P",), checkable=True),
    "weights": Spec("Difficulty &weights…", "scale-balance"),
    "generate": Spec("&Generate, replacing the pack", "creation", ("Ctrl+G",), short="Generate"),
    "append": Spec("Generate and &append", "playlist-plus", ("Ctrl+Shift+G",)),
    "re-roll": Spec("&Re-roll the selected levels", "dice-5-outline", ("Ctrl+Shift+R",)),
    "cancel-generate": Spec("Cancel generating", "stop", short="Cancel"),
    "keep-batch": Spec("Keep the finished levels", "check", short="Keep them"),
    "drop-batch": Spec("Discard the finished levels", "trash-can-outline", short="Discard"),
    "add-tier": Spec("Add tier", "table-column-plus-after"),
    "remove-tier": Spec("Remove tier", "table-column-remove"),
    "draw-curve": Spec("&Draw targets freehand", "draw", checkable=True),
    "preset-ramp": Spec("Ramp curve…", "chart-line-variant"),
    "preset-steps": Spec("Steps curve…", "stairs"),
    "preset-sawtooth": Spec("Sawtooth curve…", "sawtooth-wave"),
    "use-windows": Spec("Tier windows instead of targets"),
    "default-curve": Spec("Default curve"),
    "rename-pack": Spec("&Rename pack…"),
    "load-plugin": Spec("&Load a plug-in…", "puzzle-outline", short="Load…"),
    "reload-plugins": Spec("&Reload plug-ins", "refresh", short="Reload"),
    "plugin-folder": Spec("Open the plug-in &folder"),
    "auto-play": Spec("&Play the solution", "play", ("F7",)),
    "style": Spec("&Style of the preview", "tune-variant", ("F8",)),
    "reset-style": Spec("Reset the style of every look", "restore"),
    "enlarge": Spec("&Enlarge or dock the preview", "arrow-expand", ("F9",)),
    "reset-camera": Spec("Reset the &camera"),
    "draft": Spec("&Draft quality", checkable=True),
    "reduced-motion": Spec("&Reduced motion", checkable=True),
    "symbols": Spec("Colour &symbols", checkable=True),
    "separate-colours": Spec("Separate the colours", "palette-swatch-outline", short="Separate"),
    "vision-normal": Spec("&Normal colour vision", checkable=True),
    "vision-protanopia": Spec("&Protanopia (no red cones)", checkable=True),
    "vision-deuteranopia": Spec("&Deuteranopia (no green cones)", checkable=True),
    "vision-tritanopia": Spec("&Tritanopia (no blue cones)", checkable=True),
    "theme-system": Spec("System theme", checkable=True),
    "theme-light": Spec("Light theme", checkable=True),
    "theme-dark": Spec("Dark theme", checkable=True),
    "reset-layout": Spec("&Reset layout"),
    "focus-board": Spec("Go to the board", "", ("F6",)),
    "manual": Spec("The &manual", "book-open-variant", ("F1",)),
    "shortcuts": Spec("&Keyboard shortcuts", "keyboard-outline", ("Ctrl+/",)),
    "commands": Spec("&Find a command…", "magnify", ("Ctrl+K", "Ctrl+Shift+P")),
    "log": Spec("Open the &log", "text-box-outline"),
    "about": Spec("&About Pourwright"),
}

# "-" is a separator. A name in angle brackets marks a place that is filled while running.
MENUS = {
    "&File": "<new> open <recent> demo <import> - save save-as <backups> <export> - quit",
    "&Edit": "undo redo - <clipboard> - <tools> - <materials> edit-colour add-colour remove-colour separate-colours",
    "&Level": "<menu> <commands> - <tasks> <importers> - validate cancel-validate store budget - "
    "easier harder aim repair - "
    "first-step step-back step-on last-step tick-back tick-on",
    "&Pack": "table find - add-level shuffle duplicate-level delete-level - bulk-edit notes pin - "
    "level-up level-down move-to keep-order - previous-level next-level - "
    "validate-all find-duplicates compare-saved compare cancel-audit - rename-pack weights <rules>",
    "&Curve": "generate append re-roll cancel-generate keep-batch drop-batch - add-tier remove-tier - "
    "draw-curve preset-ramp preset-steps preset-sawtooth use-windows default-curve",
    "Pl&ay": "play - <hands> take-back restart hint boost - traps warn",
    "P&review": "auto-play enlarge reset-camera - style reset-style - draft reduced-motion",
    "&Demos": "<demos>",
    "&View": "<docks> reset-layout focus-board - symbols <vision> - theme-system theme-light theme-dark",
    "&Help": "manual shortcuts commands - log about",
}


def make_action(parent: QObject, spec: Spec) -> QAction:
    action = QAction(spec.text, parent)
    action.setCheckable(spec.checkable)
    if spec.icon:
        action.setIcon(icon(spec.icon))
    if spec.short:
        action.setIconText(spec.short)
    shortcuts: list[QKeySequence] = []
    for key in filter(None, spec.keys):
        bound = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        # A platform's further bindings may be another action's, and a key bound twice works for neither.
        shortcuts += [keys for keys in bound[:1] if keys not in shortcuts]
    action.setShortcuts(shortcuts)
    rename(action, spec.text)
    return action


def rename(action: QAction, text: str) -> None:
    """Set an action's text, and a tooltip that shows its shortcut."""
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setText(text)
    action.setToolTip(text.replace("&", "").removesuffix("…") + (f" ({keys})" if keys else ""))


class Actions(dict[str, QAction]):
    def __init__(self, parent: QObject, before: Callable[[], None]) -> None:
        """`before` runs ahead of every action's own handlers."""
        super().__init__((key, make_action(parent, spec)) for key, spec in SPECS.items())
        for key in self:
            self.on(key, before)

    def some(self, keys: str) -> list[QAction]:
        return [self[key] for key in keys.split()]

    def on(self, key: str, handler: Callable[[], object]) -> None:
        self[key].triggered.connect(lambda: handler())

    def enable(self, keys: str, enabled: bool) -> None:
        for action in self.some(keys):
            action.setEnabled(enabled)
