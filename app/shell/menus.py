"""The order of the actions in every menu, by their keys.

"-" is a separator. A name in angle brackets is a group that a feature fills with `Actions.set_group`.
"""

MENUS = {
    "&File": "<new> open recent demo open-folder import screenshot - "
    "save save-as write-back backups recover export - quit",
    "&Edit": "undo redo - cut copy copy-text paste - <tools> - "
    "<materials> edit-colour add-colour remove-colour separate-colours",
    "&Level": "type-level type-reversed - board-menu <board-menu-key> layout <commands> - <tasks> <importers> - "
    "validate cancel-validate store budget - "
    "limits suggest-limits cancel-limits - easier harder aim to-curve stop-tuning repair - "
    "spares remove-spares cancel-spares - first-step step-back step-on last-step tick-back tick-on",
    "&Pack": "table find - add-level shuffle duplicate-level delete-level - bulk-edit notes pin - "
    "level-up level-down move-to keep-order - previous-level next-level - "
    "validate-all find-duplicates find-repeats cancel-audit - compare-saved compare settle git-setup - "
    "rename-pack weights rules",
    "Pla&yers": "import-plays fit-again cancel-fit fit-report find-outliers - borrow-fit first-level - "
    "forget-fit remove-plays",
    "&Curve": "plan - generate append re-roll cancel-generate keep-batch drop-batch - set-target refit - "
    "add-tier remove-tier - "
    "show-rates zoom-in zoom-out zoom-all - own-curve "
    "draw-curve preset-chapter preset-ramp preset-steps preset-sawtooth use-pass-rates use-windows default-curve",
    "Pl&ay": "play - <hands> take-back restart hint boost - traps warn - phone",
    "P&review": "auto-play enlarge reset-camera - preview-themes style reset-style - draft reduced-motion",
    "&Demos": "<demos>",
    "&View": "<docks> reset-layout focus-board - symbols vision - theme-system theme-light theme-dark",
    "&Help": "manual shortcuts commands - log about",
}
SUBMENUS = {
    "recent": "<recent>",
    "export": "<level-exports> - write-back-to write-in-format - export-unity export-vectors - "
    "export-store export-still export-film export-sheet cancel-export",
    "rules": "<profiles> - load-plugin reload-plugins plugin-folder",
    "layout": "layout-presets layout-rows layout-automatic - <layout-commands> - layout-save layout-forget",
    "layout-presets": "<layout-presets>",
    "layout-forget": "<layout-forget>",
    "preview-themes": "style-night style-beach style-cellar style-candy style-garden",
    "vision": "vision-normal vision-protanopia vision-deuteranopia vision-tritanopia",
}
_ON_LEVELS = (
    "duplicate-level delete-level bulk-edit limits spares notes pin set-target re-roll level-up level-down move-to"
)
LEVEL_MENU = f"cut copy copy-text paste - {_ON_LEVELS}"  # the context menu of the pack list and the table
ON_SELECTION = f"cut copy copy-text {_ON_LEVELS}"  # the actions that work on the selected levels
# Each group of the tool bar, and whether its buttons show their text.
TOOL_BAR = {
    "open save": False,
    "undo redo": False,
    "edit play table plan": True,
    "validate type-level shuffle generate": True,
}
