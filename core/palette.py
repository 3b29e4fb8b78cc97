"""The names, colours and symbols of colour ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any

MAX_COLOUR = 65_535
NUMBER = "number"  # the symbol that shows the id itself
_CHOSEN = 48  # how many unlisted ids get a colour picked for its distance from all the others

_Rgb = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Swatch:
    id: int
    name: str
    colour: str  # "#rrggbb"
    symbol: str = NUMBER
    kept: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @property
    def label(self) -> str:
        return self.name or f"Colour {self.id}"


@dataclass(frozen=True)
class Palette:
    swatches: tuple[Swatch, ...]

    def __getitem__(self, colour: int) -> Swatch:
        """Any id has a swatch: those not listed get a generated colour and show their number."""
        if listed := self._listed.get(colour):
            return listed
        # An odd multiplier permutes the 24-bit values, so no two ids share one.
        scattered = f"#{colour * 0x9E3779 & 0xFFFFFF:06x}"
        return Swatch(colour, "", self._chosen.get(colour, scattered))

    def lists(self, colour: int) -> bool:
        return colour in self._listed

    def first_unlisted(self) -> int:
        return next(colour for colour in range(1, len(self.swatches) + 2) if not self.lists(colour))

    def with_swatch(self, swatch: Swatch) -> "Palette":
        listed = self._listed | {swatch.id: swatch}
        return replace(self, swatches=tuple(listed[colour] for colour in sorted(listed)))

    def without(self, colour: int) -> "Palette":
        return replace(self, swatches=tuple(swatch for swatch in self.swatches if swatch.id != colour))

    @cached_property
    def _listed(self) -> dict[int, Swatch]:
        return {swatch.id: swatch for swatch in self.swatches}

    @cached_property
    def _chosen(self) -> dict[int, str]:
        """Each of the first unlisted ids takes the candidate farthest from every colour before it."""
        gaps = {
            (r, g, b): float("inf") for r, g, b in product(range(35, 256, 44), repeat=3) if r + g + b > 150
        }

        def take(rgb: _Rgb) -> None:
            for candidate, gap in gaps.items():
                gaps[candidate] = min(gap, _distance(candidate, rgb))

        for swatch in self.swatches[:256]:
            red, green, blue = bytes.fromhex(swatch.colour[1:])
            take((red, green, blue))
        unlisted = [colour for colour in range(1, len(self.swatches) + _CHOSEN + 1) if not self.lists(colour)]
        chosen = {}
        for colour in unlisted[:_CHOSEN]:
            farthest = max(gaps, key=gaps.__getitem__)
            chosen[colour] = "#" + bytes(farthest).hex()
            take(farthest)
        return chosen


def _distance(one: _Rgb, other: _Rgb) -> float:
    """The "redmean" estimate of how different two colours look, squared."""
    mean = (one[0] + other[0]) / 512
    red, green, blue = (a - b for a, b in zip(one, other, strict=True))
    return (2 + mean) * red * red + 4 * green * green + (3 - mean) * blue * blue


DEFAULT_PALETTE = Palette(
    (
        Swatch(1, "Red", "#e5383b", "heart"),
        Swatch(2, "Blue", "#2f6fed", "drop"),
        Swatch(3, "Yellow", "#ffd93b", "star"),
        Swatch(4, "Green", "#22a550", "triangle"),
        Swatch(5, "Purple", "#7b2fbe", "diamond"),
        Swatch(6, "Orange", "#ff8c1a", "square"),
        Swatch(7, "Sky", "#6fd3ff", "circle"),
        Swatch(8, "Pink", "#ff9ec7", "flower"),
        Swatch(9, "Lime", "#b0e83c", "bolt"),
        Swatch(10, "Brown", "#8a5a32", "hexagon"),
        Swatch(11, "Teal", "#0f8b8d", "moon"),
        Swatch(12, "Grey", "#98a0ab", "plus"),
        Swatch(13, "Magenta", "#e83fc6", "crown"),
        Swatch(14, "Mint", "#8ff5cf", "club"),
        Swatch(15, "Wine", "#861e3f", "spade"),
        Swatch(16, "Cream", "#f7e6d0", "ring"),
    )
)
