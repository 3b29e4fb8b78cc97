"""How all the files of one format spell colours, padding and flags, and which of their keys count something."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from ...formats.containers.separators import CHARACTERS
from ...formats.game_source import about_source
from ...pack.model import Pack
from ...runtime.errors import Refusal
from ..importers.boards import Boards
from ..importers.cells import Word, hex_value, is_number
from ..importers.colours import is_rgba
from ..importers.game_format import LOWER_CASE, TUBE_ROLES

_COUNTS = re.compile("count|num|total|size|length|amount|colou?rs", re.IGNORECASE)
_COUNTERS: tuple[Callable[[list[list[int]]], int], ...] = (
    len,
    lambda tubes: len(set(chain(*tubes))),
    lambda tubes: tubes.count([]),
    lambda tubes: len(tubes) - tubes.count([]),
    lambda tubes: sum(map(len, tubes)),
)


class Vocabulary:
    """How all the files of one format spell colours and padding."""

    def __init__(self, boards: Boards, pack: Pack) -> None:
        self.boards, self._palette, self._form, self._colours = boards, pack.palette, boards.form, boards.colours
        self.pack = pack
        self._whole_game = about_source(pack) is not None  # and not just a sample of it
        self._numeric = any(isinstance(word, int) for word in boards.meanings)
        self._samples: dict[str, tuple[Any, bool]] = {}
        self._values: dict[str, list[Any]] = {}

    @cached_property
    def padding(self) -> tuple[Word, bool, Sequence[Word] | None]:
        """The word for an empty slot; whether tubes are padded with it; and an empty tube, if there is one."""
        pads = [word for word, (colour, _) in self.boards.meanings.items() if colour is None]
        usual = 0 if self._numeric and self._form.padding == "0" else self._form.padding or "-"
        pad = next((word for word in pads if word is None or str(word).strip()), pads[0] if pads else usual)
        stacks = self.boards.items()
        padded = any(stack.slots > max(1, len(stack.units)) and pad in words for words, stack in stacks)
        empty = max((words for words, stack in stacks if not stack.units), key=len, default=None)
        return pad, padded, empty

    def pad(self) -> Word:
        """Raises Refusal where the files never show one, and only a text could have a dash."""
        shown = self._form.padding or any(colour is None for colour, _ in self.boards.meanings.values())
        if not shown and self._form.is_tree:
            raise Refusal("a tube that is not full, since its files have no word for an empty slot")
        return self.padding[0]

    @cached_property
    def unique_keys(self) -> set[str]:
        """The studio's keys that differ in every level, as an id does."""
        kept = [board.raw.kept for board in self.boards.all[:200]]
        return {key for key in kept[0] if 1 < len(kept) == len({str(each.get(key)) for each in kept})}

    def samples(self, role: str) -> tuple[Any, bool]:
        """One of the values that tubes have in this role, and whether they have a list of them."""
        if role not in self._samples:
            values = [value for board in self.boards.all[:2000] for value in board.raw.fields.get(role, ())]
            flat = chain.from_iterable(value if isinstance(value, list) else [value] for value in values)
            self._samples[role] = next((each for each in flat if each is not None), None), list in map(type, values)
        return self._samples[role]

    def values(self, role: str) -> list[Any]:
        """Some of those that levels have in this role, or that their tubes have."""
        if role not in self._values:
            found = [board.raw.fields[role] for board in self.boards.all[:200] if role in board.raw.fields]
            self._values[role] = [each for each in (chain(*found) if role in TUBE_ROLES else found) if each is not None]
        return self._values[role]

    @cached_property
    def counters(self) -> dict[str, Callable[[list[list[int]]], int]]:
        """The studio's keys that count something of every level, each with how it does."""
        boards, found = self.boards.all[:200], {}
        levels = [[[*s.units] for s in each.stacks] + [[]] * (self.boards.left_out(each) or 0) for each in boards]
        for key in (key for key in boards[0].raw.kept if _COUNTS.search(key)):
            for count in _COUNTERS:
                if all(each.raw.kept.get(key) == count(tubes) for each, tubes in zip(boards, levels, strict=True)):
                    found.setdefault(key, count)
        return found

    @cached_property
    def tube_counters(self) -> list[str]:
        """The studio's keys that count the units of every tube."""
        tubes = [
            pair for each in self.boards.all[:200] for pair in zip(each.raw.tubes_kept, each.heights, strict=False)
        ]
        keys = (key for kept, _ in tubes[:1] for key in kept if _COUNTS.search(key))
        return [key for key in keys if all(kept.get(key) == height for kept, height in tubes)]

    def word(self, colour: int, hidden: bool, warn: Callable[[str], None]) -> Word:
        """Raises Refusal."""
        if colour not in self._colours.spellings:
            word = self._new_word(colour)
            self._colours.add([word], self._form.but(colors={str(word): colour}))
            self._colours.spellings[colour] = word
        if colour not in self._known and (self._whole_game or self._form.colors):
            warn(f"{self._palette[colour].label} is new to the game, and is written as {self._colours.texts[colour]}")
        word, marker = self._colours.spellings[colour], self._form.hidden_marker
        if not (hidden and marker) or self._colours.texts[colour] == "?":
            return word
        marked = str(word).lower() if marker == LOWER_CASE else marker.replace("{}", self._colours.texts[colour])
        return int(marked) if self._numeric and is_number(marked) else marked

    def colour_like(self, colour: int | None, old: Any, warn: Callable[[str], None]) -> Any:
        """A field that names a colour, or none. Raises Refusal."""
        if colour:
            return self.word(colour, False, warn)
        none = "" if isinstance(old, str) else 0 if self._form.first_color else -1
        return none if old is not None and old is not False and self.boards.colour_named(old) else old

    @cached_property
    def _known(self) -> set[int | None]:
        return {*self._form.colors.values(), *(colour for colour, _ in self.boards.meanings.values())}

    def _new_word(self, colour: int) -> Word:
        form, swatch, texts = self._form, self._palette[colour], list(self._colours.texts.values())
        number, single = colour - 1 + form.first_color, CHARACTERS in (form.separator, form.unit_separator)
        if colour in self._colours.texts:
            text = self._colours.texts[colour]
        elif form.rgb and any(map(is_number, texts)):
            like, value = int(next(filter(is_number, texts))), int(swatch.colour[1:], 16)
            text = str(like & ~0xFFFFFF00 | value << 8 if is_rgba(like) else like & ~0xFFFFFF | value)
        elif texts and all(map(hex_value, texts)):
            digits = swatch.colour[1:].upper() if re.search("[A-F]", "".join(texts)) else swatch.colour[1:]
            text, replaced = re.subn("[0-9a-fA-F]{6}", digits, texts[0], count=1)
            text = text if replaced else swatch.colour
        elif (not texts or any(map(is_number, texts))) and not (single and number > 9):
            text = str(number)
        elif single or all(len(text) == 1 for text in texts):
            letters = ascii_uppercase if any(text.isupper() for text in texts) else ascii_lowercase
            wanted = letters[max(0, number - 10) if any(map(is_number, texts)) else 0 :]
            text = next((each for each in wanted if each not in texts and each != form.padding), "")
        else:
            text = "".join(swatch.name.split())
            text = text.lower() if all(each.islower() for each in texts) else text
        if not text or text.casefold() in (each.casefold() for n, each in self._colours.texts.items() if n != colour):
            raise Refusal(f"{swatch.label} until the palette names it as the game does")
        return int(text) if self._numeric and is_number(text) else text
