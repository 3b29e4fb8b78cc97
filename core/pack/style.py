"""How a pack looks and moves in the preview."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..game.editing import Knob

Style = Mapping[str, Any]  # a value for every knob of a game's groups


@dataclass(frozen=True)
class OpenChoice(Knob):
    """A choice that plug-ins add to. A pack keeps whatever value it has, whether or not that is on offer here."""

    offers: Callable[[], Sequence[tuple[str, str]]] = tuple

    def showing(self, value: Any) -> Knob:
        choices = dict((*self.choices, *self.offers()))
        if isinstance(value, str):
            choices.setdefault(value, f"{value[:40]} (not installed)")
        return replace(self, choices=tuple(choices.items()))


@dataclass(frozen=True)
class AddedKnob(Knob):
    """A setting that is newer than version 1 of the pack, and needs no version since it changes only the picture.

    A studio may have a key of its own by that name. So a pack keeps any value, and one that does not suit is not used.
    """

    def understood(self, written: Any) -> Any:
        """The value that this stands for; None if it does not suit."""
        if self.is_colour:
            found = isinstance(written, str) and re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", written.strip().lower())
            return full_colour(found[1]) if found else None
        if type(written) is int and type(self.default) is float and self.low <= written <= self.high:
            return float(written)
        return written if self.allows(written) else None


class KnobGroup(NamedTuple):
    title: str
    knobs: Sequence[Knob]
    looks: tuple[str, ...] = ()  # the looks that it changes; all if empty

    def changes(self, look: str) -> bool:
        return not self.looks or look in self.looks

    def showing(self, style: Style) -> "KnobGroup":
        """With the choices that there are now."""
        knobs = (knob.showing(style[knob.key]) if isinstance(knob, OpenChoice) else knob for knob in self.knobs)
        return self._replace(knobs=tuple(knobs))


# Every game lists these among its own.
PADDING = Knob("padding", "Padding", 0.05, 0, 0.4, hint="The share of the board's area kept free on each side")
_SCENERIES = (
    ("night", "Night sky"),
    ("beach", "Beach"),
    ("cellar", "Cellar"),
    ("candy", "Candy shop"),
    ("garden", "Garden"),
    ("bubbles", "Bubbles"),
)
BACKDROP = KnobGroup(
    "Backdrop",
    (
        AddedKnob("backdropScene", "Scenery", "night", choices=_SCENERIES),
        Knob("backdropScenery", "Scenery strength", 1.0, 0, 1, hint="0 leaves the two colours and the glow"),
        Knob("backdropTop", "Top", "#111654"),
        Knob("backdropBottom", "Bottom", "#070d30"),
        Knob("backdropGlow", "Glow", 0.15, 0, 1, hint="The light behind the board"),
        Knob("accentColor", "Buttons", "#7a4dff"),
        AddedKnob("titleColor", "Title", "#ffdc52"),
        AddedKnob("outlineColor", "Outline", "#3b1a9c", hint="Round the title and the buttons' labels"),
    ),
)


def duration(key: str, label: str, default: float, hint: str = "", *, most: float = 5) -> Knob:
    return Knob(key, label, default, 0, most, hint=hint, unit=" s")


def knobs_of(groups: Sequence[KnobGroup]) -> Iterator[Knob]:
    return (knob for group in groups for knob in group.knobs)


def full_style(groups: Sequence[KnobGroup], chosen: Mapping[str, Any]) -> Style:
    return {knob.key: _value(knob, chosen.get(knob.key, knob.default)) for knob in knobs_of(groups)}


def _value(knob: Knob, chosen: Any) -> Any:
    if not isinstance(knob, AddedKnob) or chosen is knob.default:
        return chosen
    return knob.default if (value := knob.understood(chosen)) is None else value


def is_unusable(knob: Knob, written: Any) -> bool:
    """Whether a pack's value under a setting's key has no effect, and so may be a studio's own."""
    return isinstance(knob, AddedKnob) and written is not None and knob.understood(written) is None


def with_setting(chosen: Mapping[str, Any], knob: Knob, value: Any) -> dict[str, Any]:
    """Only what differs from the default is kept. An unusable value gives the default already, so it stays."""
    if value == knob.default and is_unusable(knob, chosen.get(knob.key)):
        return dict(chosen)
    changed = {**chosen, knob.key: value}
    if value == knob.default:
        del changed[knob.key]
    return changed


def without_settings(groups: Sequence[KnobGroup], chosen: Mapping[str, Any]) -> dict[str, Any]:
    """What is left when every setting goes back to its default."""
    known = {knob.key for knob in knobs_of(groups) if not is_unusable(knob, chosen.get(knob.key))}
    return {key: value for key, value in chosen.items() if key not in known}


def full_colour(text: str) -> str:
    digits = text.strip().lower().removeprefix("#")
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255
