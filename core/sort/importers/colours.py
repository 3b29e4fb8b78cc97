"""From the words of a game's files to colour ids and a palette."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import count
from string import ascii_letters
from typing import Any

from ...colour.palette import DEFAULT_PALETTE, MAX_COLOUR, NUMBER, Palette, Swatch
from ...formats.containers.separators import SHADES
from ...formats.json.models import BadValue, bare_key
from .cells import PAD, Word, cell, channels_value, colour_in, folded, hex_value, is_number
from .game_format import GameFormat

Legend = Mapping[str, tuple[str, str | None]]  # a name and a value for some of a file's words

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


@lru_cache(maxsize=4096)
def named_colour(name: str) -> str | None:
    """The editor's own colours, then those of CSS, then lighter and darker shades of both."""
    from PIL import ImageColor  # not on the way of a command that reads our own packs

    key = bare_key(name)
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


def is_rgba(number: int) -> bool:
    """As opposed to RGB and ARGB."""
    return number >= 2**24 and number & 0xFF == 0xFF and number >> 24 != 0xFF


def are_colour_names(text: str) -> bool:
    """Whether many of its words name colours, so that their letters are no units."""
    words = re.findall(r"[^\W\d_]{3,}", text[:2000])
    return 2 * sum(map(is_colour, words)) > len(words)


class Colours:
    """The ids of the colours in a file or a whole folder. Numbers are their own ids, and A, B, C… count as 1, 2, 3…"""

    def __init__(self) -> None:
        self.texts: dict[int, str] = {}  # each id's word, with no quotes or marker
        self.spellings: dict[int, Word] = {}  # and as a file has it, where one has it unmarked
        self._ids: dict[str, int] = {}
        self._values: dict[int, str] = {}
        self._named = False

    def add(self, words: Collection[Word], form: GameFormat) -> dict[Word, tuple[int | None, bool]]:
        """Each word's id, or None for an empty slot, and whether it marks a hidden unit. Raises BadValue."""
        if len(words) > MAX_COLOUR:
            raise BadValue(f"it has more than the limit of {MAX_COLOUR:,} colours")
        read = {word: colour_in(word, form) for word in words}
        texts = dict.fromkeys(
            (*(colour_in(word, form)[0] for word in form.colors), *(text for text, _ in read.values()))
        )
        keys = {text: folded(text, form.case_matters) for text in texts if text}
        ids = self._ids
        ids |= {keys[text]: number for word, number in form.colors.items() if (text := colour_in(word, form)[0])}
        numbers = [] if form.rgb else [key for key in keys.values() if is_number(key)]
        ids |= {key: int(key) + 1 - form.first_color for key in numbers if key not in ids}
        names = [key for key in dict.fromkeys(keys.values()) if form.rgb or not is_number(key)]
        lettered = all(len(key) == 1 and key in ascii_letters for key in names) and not _abbreviated(names)
        self._named |= not lettered and bool(names)
        taken = set(ids.values())
        new = [key for key in (sorted(names, key=str.swapcase) if lettered else names) if key not in ids]
        ids |= dict(zip(new, (colour for colour in count(1) if colour not in taken), strict=False))
        for text, key in keys.items():
            if ids[key] not in self.texts or (text.istitle() and not self.texts[ids[key]].istitle()):
                self.texts[ids[key]] = text
            if form.rgb and is_number(text):
                self._values[ids[key]] = f"#{int(text) >> 8 * is_rgba(int(text)) & 0xFFFFFF:06x}"
        for word, (text, marked) in read.items():
            if text and not marked:
                self.spellings.setdefault(ids[keys[text]], word.strip() if isinstance(word, str) else word)
        return {word: (ids[keys[text]] if text else None, marked) for word, (text, marked) in read.items()}

    def table(self, form: GameFormat) -> dict[str, int]:
        """The words that are not their own ids, for a format to keep."""
        return {text: number for number, text in sorted(self.texts.items()) if form.rgb or not is_number(text)}

    def palette(self, legend: Legend) -> list[dict[str, Any]] | None:
        """As a pack's file has it. None if the files gave their colours neither names nor values."""
        if not self._named and not legend:
            return None
        short = _abbreviated([folded(text) for text in self.texts.values() if not is_number(text)])
        wanted = {}
        for colour, text in sorted(self.texts.items()):
            name, value = legend.get(folded(text), ("", self._values.get(colour)))
            name = name or ("" if is_number(text) else text)
            long = _LONG.get(name.lower(), "") if short else ""
            if 1 <= colour <= MAX_COLOUR:
                wanted[colour] = name, value or hex_value(name) or named_colour(long or name)
        return [{"id": s.id, "name": s.name, "color": s.colour, "symbol": s.symbol} for s in _swatches(wanted)]


def _abbreviated(keys: Collection[str]) -> bool:
    """Whether R, G and B stand for colours. Of many short names, a few may be unknown."""
    unknown = [key for key in keys if key not in _LONG and len(key) <= 3 and key not in _USUAL]
    return not unknown or (max(map(len, keys)) > 1 and 2 * len(unknown) <= len(keys))


def legend_of(listed: Any, form: GameFormat) -> Legend:
    """From a list of colours, counted as the units are, or from an object that goes by the units' words."""
    if isinstance(listed, list):
        first = 0 if listed[:1] == [None] or cell(str(listed[:1] and listed[0])) == PAD else form.first_color
        pairs = [(item.get("id", n) if isinstance(item, dict) else n, item) for n, item in enumerate(listed, first)]
    else:
        pairs = list(listed.items()) if isinstance(listed, dict) else []
    legend = {}
    for word, item in pairs:
        entry = {bare_key(key): inner for key, inner in item.items()} if isinstance(item, dict) else {"name": item}
        texts = [text for key in ("color", "hex", "value", "name") if isinstance(text := entry.get(key), str)]
        value = hex_value(channels_value(entry) or "") or next(filter(None, map(hex_value, texts)), None)
        name = next((text for text in reversed(texts) if not hex_value(text)), "")
        if value or name:
            legend[folded(cell(str(word)))] = name, value
    return legend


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
