"""The names, colours and symbols of colour ids."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any

from ..pack.assets import Asset

MAX_COLOUR = 65_535
NUMBER = "number"  # the symbol that shows the id itself
_CHOSEN = 48  # how many unlisted ids get a colour picked for its distance from all the others

_Rgb = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Swatch:
    id: int
    name: str
    colour: str  # "#rrggbb"
    symbol: str = NUMBER
    kept: Mapping[str, Any] = field(default_factory=dict, hash=False)
    image: Asset | None = None  # the preview draws these in place of a ball
    mesh: Asset | None = None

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
        # An odd multiplier permutes the 23-bit values, so no two ids share one. All are even; no chosen one is.
        scattered = f"#{(colour * 0x4F1BBD & 0x7FFFFF) << 1:06x}"
        return Swatch(colour, "", self._chosen.get(colour, scattered))

    def lists(self, colour: int) -> bool:
        return colour in self._listed

    def first_unlisted(self) -> int:
        return next(colour for colour in range(1, len(self.swatches) + 2) if not self.lists(colour))

    def with_swatch(self, swatch: Swatch) -> "Palette":
        listed = self._listed | {swatch.id: swatch}
        return replace(self, swatches=tuple(listed[colour] for colour in sorted(listed)))

    def naming(self, text: str) -> str:
        """Replace each "colour 3" in a message of the rules with that colour's name."""
        return re.sub(r"\bcolour (\d{1,5})\b", lambda found: self[int(found[1])].label, text)

    def without(self, colour: int) -> "Palette":
        return replace(self, swatches=tuple(swatch for swatch in self.swatches if swatch.id != colour))

    @cached_property
    def _listed(self) -> dict[int, Swatch]:
        return {swatch.id: swatch for swatch in self.swatches}

    @cached_property
    def _chosen(self) -> dict[int, str]:
        """Each of the first unlisted ids takes the candidate farthest from every colour before it."""
        looks = {rgb: _oklab(rgb) for rgb in product(range(15, 256, 40), repeat=3)}
        gaps = {rgb: math.inf for rgb, look in looks.items() if 0.42 < look[0] < 0.93}  # seen on light and dark

        def take(rgb: _Rgb) -> None:
            look = _oklab(rgb)
            for candidate, gap in gaps.items():
                gaps[candidate] = min(gap, math.dist(looks[candidate], look))

        for swatch in self.swatches[:256]:
            take(tuple(bytes.fromhex(swatch.colour[1:])))
        unlisted = [colour for colour in range(1, len(self.swatches) + _CHOSEN + 1) if not self.lists(colour)]
        chosen = {}
        for colour in unlisted[:_CHOSEN]:
            farthest = max(gaps, key=gaps.__getitem__)
            chosen[colour] = "#" + bytes(farthest).hex()
            take(farthest)
        return chosen


def _oklab(rgb: _Rgb) -> tuple[float, float, float]:
    """Ottosson's space, in which distance follows how different colours look. A 2.2 gamma is close enough."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in rgb)
    long = math.cbrt(0.4122 * red + 0.5363 * green + 0.0514 * blue)
    medium = math.cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
    short = math.cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        1.9780 * long - 2.4286 * medium + 0.4506 * short,
        0.0259 * long + 0.7828 * medium - 0.8087 * short,
    )


# From tests/palette_search.py: every pair is at least CIEDE2000 10 apart in all four colour visions.
DEFAULT_PALETTE = Palette(
    (
        Swatch(1, "Red", "#d2091e", "heart"),
        Swatch(2, "Blue", "#1e6ff9", "drop"),
        Swatch(3, "Yellow", "#f9cf00", "star"),
        Swatch(4, "Green", "#5db760", "triangle"),
        Swatch(5, "Purple", "#6f1bb1", "diamond"),
        Swatch(6, "Orange", "#f97b00", "square"),
        Swatch(7, "Sky", "#24c6ff", "circle"),
        Swatch(8, "Pink", "#e490c0", "flower"),
        Swatch(9, "Lime", "#a5fc84", "bolt"),
        Swatch(10, "Brown", "#906345", "hexagon"),
        Swatch(11, "Teal", "#03726f", "moon"),
        Swatch(12, "Grey", "#879099", "plus"),
        Swatch(13, "Magenta", "#e12aba", "crown"),
        Swatch(14, "Mint", "#4bf6db", "club"),
        Swatch(15, "Wine", "#871e3f", "spade"),
        Swatch(16, "Cream", "#fffccc", "ring"),
    )
)
