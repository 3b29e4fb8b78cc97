"""Themes: sets of ordinary style values that belong together. A pack stores the values, and not the theme's name."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .style import KnobGroup, Style, knobs_of, with_setting


class Theme(NamedTuple):
    key: str
    label: str
    values: Mapping[str, Any]  # a key that another theme has and this one lacks goes back to its default


THEMES = (
    Theme("night", "Night sky", {}),
    Theme(
        "beach",
        "Sunny beach",
        {"backdropScene": "beach", "backdropTop": "#c4e6ff", "backdropBottom": "#f0f9ff", "backdropGlow": 0.0}
        | {"accentColor": "#ff7038", "titleColor": "#ffffff", "outlineColor": "#14568f"}
        | {"glassColor": "#bfe8ff", "shelfMaterial": "bamboo", "shelfColor": "#dba54e", "corkColor": "#c98d52"},
    ),
    Theme(
        "cellar",
        "Potion cellar",
        {"backdropScene": "cellar", "backdropTop": "#1d1630", "backdropBottom": "#120e20", "backdropGlow": 0.1}
        | {"accentColor": "#1c9c6c", "titleColor": "#ffcf70", "outlineColor": "#26120c"}
        | {"vessel": "flask", "glassColor": "#d8f5e6"}
        | {"shelfMaterial": "wood", "shelfColor": "#96582c", "corkColor": "#b9804a"},
    ),
    Theme(
        "candy",
        "Candy shop",
        {"backdropScene": "candy", "backdropTop": "#ffe2ee", "backdropBottom": "#fbe4f6", "backdropGlow": 0.0}
        | {"accentColor": "#9257f0", "titleColor": "#ffffff", "outlineColor": "#96205c"}
        | {"vessel": "jar", "glassColor": "#ffd9f2"}
        | {"shelfMaterial": "candy", "shelfColor": "#ff5c9d", "corkColor": "#f2c48a"},
    ),
    Theme(
        "garden",
        "Garden",
        {"backdropScene": "garden", "backdropTop": "#d9f1f7", "backdropBottom": "#f2faf6", "backdropGlow": 0.0}
        | {"accentColor": "#f0558c", "titleColor": "#fffbe0", "outlineColor": "#1d5c34"}
        | {"vessel": "tube", "glassColor": "#c6f2dc"}
        | {"shelfMaterial": "stone", "shelfColor": "#aaa597", "corkColor": "#c2925c"},
    ),
)
_KEYS = {"backdropScenery", *(key for theme in THEMES for key in theme.values)}


def with_theme(groups: Sequence[KnobGroup], chosen: Mapping[str, Any], theme: Theme) -> dict[str, Any]:
    """Only the settings that this game has are set."""
    changed = dict(chosen)
    for knob in knobs_of(groups):
        if knob.key in _KEYS:
            changed = with_setting(changed, knob, theme.values.get(knob.key, knob.default))
    return changed


def theme_of(groups: Sequence[KnobGroup], style: Style) -> Theme | None:
    """The theme that a style has, unless it has been adjusted."""
    knobs = [knob for knob in knobs_of(groups) if knob.key in _KEYS]
    matching = (theme for theme in THEMES if all(style[k.key] == theme.values.get(k.key, k.default) for k in knobs))
    return next(matching, None)
