"""From the words of a file to colour ids and a palette."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import count
from string import ascii_letters
from typing import Any

from ...colour.palette import DEFAULT_PALETTE, NUMBER, Palette, Swatch
from .cells import bare, folded, hex_value, is_number

Legend = Mapping[str, Mapping[str, str]]  # a "name" or a "color" for some of a file's words

_USUAL = {swatch.name.lower(): swatch.colour for swatch in DEFAULT_PALETTE.swatches}
_ALIASES = {"gray": "grey", "skyblue": "sky", "lightblue": "sky", "limegreen": "lime", "fuchsia": "magenta"}
_SHORT = {
    "red": "r rd 🟥 🔴",
    "blue": "b bl blu 🟦 🔵",
    "yellow": "y ye yl yw yel 🟨 🟡",
    "green": "g gr gn grn 🟩 🟢",
    "purple": "p pu pr pur 🟪 🟣",
    "orange": "o or og org ora 🟧 🟠",
    "pink": "pi pk pnk",
    "brown": "br bn brn 🟫 🟤",
    "grey": "gy gry",
    "cyan": "c cy",
    "magenta": "m mg",
    "white": "w wh",
    "black": "k bk blk",
    "lime": "l li",
    "teal": "t",
    "violet": "v",
    "sky": "lb sb",
}
_LONG = {short: name for name, shorts in _SHORT.items() for short in shorts.split()}
SHADES = {"light": 0.45, "pale": 0.6, "bright": 0.15, "dark": -0.45, "deep": -0.3}  # towards white or black


@lru_cache(maxsize=4096)
def named_colour(name: str) -> str | None:
    """The editor's own colours, then those of CSS, then lighter and darker shades of both."""
    from PIL import ImageColor  # not on the way of a command that reads our own packs

    key = bare(name)
    key = _ALIASES.get(key, key)
    if key in _USUAL:
        return _USUAL[key]
    if key in ImageColor.colormap:
        return "#" + bytes(ImageColor.getrgb(key)[:3]).hex()
    shade = re.fullmatch(f"({'|'.join(SHADES)})(.{{3,20}})", key)
    if not shade or not (base := named_colour(shade[2])):
        return None
    share = SHADES[shade[1]]
    channels = (round(one + share * (255 - one if share > 0 else one)) for one in bytes.fromhex(base[1:]))
    return "#" + bytes(channels).hex()


def is_colour(text: str) -> bool:
    return bool(hex_value(text) or named_colour(text))


class Colours:
    """The ids of one file's colours. Numbers are their own ids, and A, B, C… count as 1, 2, 3…"""

    def __init__(self, words: Collection[str], *, cased: bool, legend: Legend) -> None:
        """`words` come in the order met."""
        self.shift = int("0" in words)  # ids start at 1
        self.ids = {word: int(word) + self.shift for word in words if is_number(word)}
        names = [word for word in words if word not in self.ids]
        self._cased, self._legend = cased, {folded(word): entry for word, entry in legend.items()}
        keys = list(dict.fromkeys(map(self._key, names)))
        self._abbreviated = all(key in _LONG or len(key) > 3 or key in _USUAL for key in keys)
        lettered = all(len(key) == 1 and key in ascii_letters for key in keys) and not self._abbreviated
        taken = set(self.ids.values())
        free = (colour for colour in count(1) if colour not in taken)
        ids = dict(zip(sorted(keys, key=str.swapcase) if lettered else keys, free, strict=False))
        self.ids |= {word: ids[self._key(word)] for word in names}
        self._named = bool(legend) or bool(names and not lettered)

    def _key(self, word: str) -> str:
        return folded(word) if self._cased else folded(word).lower()

    def palette(self) -> list[dict[str, Any]] | None:
        """As a pack's file has it. None if the file gave its colours neither names nor values."""
        if not self._named:
            return None
        spellings: dict[int, list[str]] = {}
        for word, colour in self.ids.items():
            spellings.setdefault(colour, []).append(word)
        wanted = {colour: self._wanted(words) for colour, words in sorted(spellings.items()) if colour >= 1}
        return [{"id": s.id, "name": s.name, "color": s.colour, "symbol": s.symbol} for s in _swatches(wanted)]

    def _wanted(self, words: list[str]) -> tuple[str, str | None]:
        word = min(words, key=lambda each: not each.istitle())
        entry = self._legend.get(folded(word), {})
        name = entry.get("name") or ("" if is_number(word) else word)
        short = _LONG.get(name.lower(), "") if self._abbreviated else ""
        value = entry.get("color") or hex_value(name) or named_colour(short or name)
        return name, value


def _swatches(wanted: Mapping[int, tuple[str, str | None]]) -> Iterable[Swatch]:
    """No two look alike or share a symbol, unless the file gave them one value."""
    usual = {swatch.colour: swatch for swatch in DEFAULT_PALETTE.swatches}
    owners: dict[str, int] = {}
    for colour, (_, value) in wanted.items():
        if value:
            owners.setdefault(value, colour)
    spare = [swatch for swatch in usual.values() if swatch.colour not in owners]
    given = Palette((*usual.values(), *(Swatch(-n, "", value) for n, value in enumerate(owners, 1))))
    further = count(len(usual) + 1)
    for colour, (name, value) in wanted.items():
        own = value if value and owners[value] == colour else None
        like = usual.get(own or "") or (spare.pop(0) if spare else None)
        shown = own or (like.colour if like else given[next(further)].colour)
        yield Swatch(colour, name, shown, like.symbol if like else NUMBER)
