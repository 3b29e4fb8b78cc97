"""From a level's words to its board, and to our JSON of it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import gcd
from typing import Any, NamedTuple

from ...formats.json.models import BadValue, bare_key, fields_of, show
from ...formats.json.pack_models import SwatchModel
from ...runtime.cancelling import cancellable
from ..codec import BombModel, GateModel, KeyModel, PourModel, UntilModel
from ..level import MAX_TUBES, MAX_UNITS
from .board_rules import ROLES, add_rules, has_goal, is_on
from .cells import Word, colour_in
from .colours import Colours
from .game_format import OWN_LEVEL_ROLES, OWN_TUBE_ROLES, TUBE_ROLES, GameFormat
from .raw_level import RawLevel

Json = dict[str, Any]

_FACTS = ("score", "optimalLength", "branchingFactor", "trapRate", "boosterRequired")
_INNER_KEYS = chain(_FACTS, *map(fields_of, (GateModel, UntilModel, KeyModel, BombModel, PourModel, SwatchModel)))
_SPELLINGS = {bare_key(key): key for key in _INNER_KEYS}
_OF_TUBES = frozenset((*TUBE_ROLES, *OWN_TUBE_ROLES)) - {"hiddenBytes", *ROLES}
_OF_LEVELS = frozenset(("id", "name", "notes", "labels", "maxExtraLocations", *OWN_LEVEL_ROLES))
_FIRST = {(True, False): "top", (False, True): "bottom", (True, True): "both"}  # by padding before and after
_NO_ENDS = frozenset[str]()


class Stack(NamedTuple):
    """One tube, in the file's order."""

    units: tuple[int, ...]
    cells: Sequence[int]  # where each unit stands among the tube's slots
    slots: int
    first: str  # the end that comes first, if padding shows it; "gap" or "both" where it makes no sense
    marked: Sequence[int]  # the cells of hidden units
    bottom_first: Json  # as a plain tube of a pack. Levels share these, so copy one to change it
    top_first: Json


class Board(NamedTuple):
    raw: RawLevel
    stacks: list[Stack]
    counts: list[int]  # the units of each colour
    heights: list[int]  # the units in each tube
    fullest: int
    slots: int
    capacities: tuple[int, ...]  # those at which every colour fills whole tubes
    ends: frozenset[str]  # each `Stack.first` that says something
    marked: bool


class Boards(dict[tuple[Word, ...], Stack]):
    """Reads levels in one format. It remembers each tube, since they repeat."""

    def __init__(self, levels: Sequence[RawLevel], form: GameFormat, colours: Colours) -> None:
        """Raises BadValue."""
        self.form, self.colours = form, colours
        self.meanings = colours.add(words_of(levels), form)
        self.all = [self._board(level) for level in cancellable(levels)]

    def __missing__(self, words: tuple[Word, ...]) -> Stack:
        meanings = [self.meanings[word] for word in words]
        units, cells, first = [unit for unit, _ in meanings if unit is not None], range(len(words)), ""
        if len(units) < len(words) and (cells := [at for at in cells if meanings[at][0] is not None]):
            padded = cells[0] > 0, cells[-1] < len(words) - 1
            first = "gap" if cells[-1] - cells[0] >= len(cells) else _FIRST[padded]
        marked, tubes = tuple([at for at in cells if meanings[at][1]]), ({"elements": units}, {"elements": units[::-1]})
        stack = self[words] = Stack(tuple(units), cells, len(words), first, marked, *tubes)
        return stack

    def _board(self, level: RawLevel) -> Board:
        stacks = list(map(self.__getitem__, map(tuple, level.tubes)))
        units, _, sizes, ends, marked, _, _ = zip(*stacks or [Stack((), (), 0, "", (), {}, {})], strict=True)
        counts, heights = list(Counter(chain.from_iterable(units)).values()), list(map(len, units))
        fullest, slots = max(heights), max(sizes)
        capacities = _capacities(gcd(*counts), fullest, slots)
        shown = frozenset(filter(None, ends)) if any(ends) else _NO_ENDS
        return Board(level, stacks, counts, heights, fullest, slots, capacities, shown, any(marked))

    def own_capacities(self, board: Board) -> list[Any]:
        if self.form.slots_are_capacity:
            return [stack.slots for stack in board.stacks]
        return board.raw.fields.get("tubeCapacity", [])

    def stated_capacity(self, board: Board) -> int | None:
        form, fields = self.form, board.raw.fields
        if "capacity" in fields or "capacity" in form.overrule:
            return form.setting("capacity", fields)
        if (own := self.own_capacities(board)) and all(type(size) is int and size > 0 for size in own):
            return Counter(own).most_common(1)[0][0]
        return board.slots if form.flat else None

    def capacity(self, board: Board) -> int:
        form = self.form
        if (stated := self.stated_capacity(board)) is not None:
            return stated
        if form.capacity and (not form.capacity_varies or form.capacity in board.capacities):
            return form.capacity
        if board.capacities:
            return board.capacities[0]
        # In a draft, one tube that is longer than the others is the likelier mistake.
        lengths = sorted(stack.slots for stack in board.stacks)[-3:]
        return (lengths[1] if len(lengths) == 3 and lengths[0] == lengths[1] > 1 else board.slots) or form.capacity or 4

    def is_valid(self, board: Board) -> bool:
        """Whether it could be a level that ships. The rules have the last word."""
        capacity, own = self.capacity(board), self.own_capacities(board)
        if len(board.stacks) < 2 or board.fullest < 2 or not capacity or self.left_out(board) is None:
            return False
        if "gap" in board.ends or "both" in board.ends:
            return False
        if not ROLES.isdisjoint(board.raw.fields) and has_goal(board.raw.fields):
            return True
        if not own:
            return board.fullest <= capacity and gcd(*board.counts) % capacity == 0
        return all(number % capacity == 0 or number in own for number in board.counts)

    def left_out(self, board: Board) -> int | None:
        """The empty tubes that the game adds. None if the level's count of tubes makes no sense."""
        form, fields = self.form, board.raw.fields
        if "empty" in form.overrule:
            return form.empty
        if not form.empty and "empty" not in fields and "tubeCount" not in fields:
            return 0
        listed = board.heights.count(0)
        if "empty" in fields:
            return max(0, fields["empty"] - listed) if fields["empty"] <= MAX_TUBES else None
        if "tubeCount" in fields:
            missing = fields["tubeCount"] - len(board.stacks)
            return missing if missing == 0 or (not listed and 0 < missing <= 3) else None
        return 0 if listed else form.empty

    def level(self, board: Board) -> Json:
        """As a pack has it. Raises BadValue."""
        form, raw, fields = self.form, board.raw, board.raw.fields
        if len(board.stacks) > MAX_TUBES or sum(board.counts) > MAX_UNITS:
            raise BadValue(f"a level is past the limit of {MAX_TUBES:,} tubes or {MAX_UNITS:,} units")
        step, capacity = -1 if form.setting("order", fields) == "top" else 1, self.capacity(board)
        tubes = [stack.bottom_first if step > 0 else stack.top_first for stack in board.stacks]
        roles = _OF_TUBES.intersection(fields)
        if roles or raw.tubes_kept or form.slots_are_capacity or board.marked:
            tubes = [tube.copy() for tube in tubes]
            for index, (tube, stack) in enumerate(zip(tubes, board.stacks, strict=True)):
                values = {role: value for role in roles if (value := fields[role][index]) is not None}
                values |= {"tubeCapacity": stack.slots} if form.slots_are_capacity else {}
                if (
                    stack.marked
                    or any(values.values())
                    or "shownFlags" in values
                    or (values and self.form.first_color == 0)
                ):
                    tube |= self._special(list(stack.cells[::step]), stack.marked, values, capacity)
                tube |= raw.tubes_kept[index] if raw.tubes_kept else {}
        tubes += [{"elements": []} for _ in range(self.left_out(board) or 0)]
        level = {"capacity": capacity, "mode": form.setting("mode", fields), "locations": tubes}
        for key in filter(_OF_LEVELS.__contains__, fields):
            level[key] = str(fields[key]) if key in ("id", "name") else respelled(fields[key])
        if not ROLES.isdisjoint(fields):
            level["locations"] = [tube.copy() for tube in tubes]
            add_rules(level, fields, form, self.colour_named)
        return level | raw.kept if raw.kept else level

    def _special(self, cells: list[int], marked: Sequence[int], values: Json, capacity: int) -> Json:
        """A tube's blockers. `cells` has the place of each unit in the file, from the bottom up."""
        hidden = {slot for slot, at in enumerate(cells) if at in marked}
        for role, wanted in (("hiddenFlags", True), ("shownFlags", False)):
            if isinstance(flags := values.get(role), list):
                hidden |= {slot for slot, at in enumerate(cells) if at < len(flags) and is_on(flags[at]) == wanted}
            elif flags is not None and is_on(flags) == wanted:  # one flag hides all but the top
                hidden |= set(range(len(cells) - 1))
        listed, lowest = values.get("hidden") or [], values.get("hiddenCount", 0)
        if not isinstance(listed, list) or not all(type(at) is int for at in (*listed, lowest)):
            raise BadValue(f"hidden units must be given by whole numbers, not {show(listed or lowest)}")
        hidden |= {cells.index(at) if at in cells else at for at in listed} | set(range(min(lowest, len(cells))))
        found = {key: respelled(values.get(key)) for key in ("tag", *OWN_TUBE_ROLES)} | {"hidden": sorted(hidden)}
        if isinstance(numbers := values.get("keyNumbers"), list):
            slots = enumerate(at for at in cells if at < len(numbers))
            found["keys"] = [{"slot": slot, "key": int(numbers[at])} for slot, at in slots if is_on(numbers[at])]
        if isinstance(moves := values.get("bombMoves"), list):
            bombs = ((slot, moves[at]) for slot, at in enumerate(cells) if at < len(moves))
            found["bombs"] = [{"slot": slot, "moves": int(number)} for slot, number in bombs if is_on(number)]
        elif moves and is_on(moves):  # one for the tube lies at its bottom
            found["bombs"] = [{"slot": 0, "moves": int(moves)}]
        if values.get("tubeCapacity", 0) not in (0, -1, capacity):
            found["capacity"] = values["tubeCapacity"]
        found["accepts"] = "accepts" in values and self.colour_named(values["accepts"])
        return {key: value for key, value in found.items() if value}

    def colour_named(self, word: Word) -> int | None:
        """Where 0 is no colour, it stands for none."""
        if isinstance(word, list | dict) or colour_in(word, self.form)[0] in ("", "0" * self.form.first_color):
            return None
        return self.colours.add([word], self.form)[word][0]


@lru_cache(maxsize=256)
def _capacities(share: int, fullest: int, slots: int) -> tuple[int, ...]:
    """`share` divides the count of every colour."""
    if slots > fullest and share and share % slots == 0:
        return (slots,)
    return tuple(size for size in range(fullest or 1, min(share, fullest + 64) + 1) if share % size == 0)


def words_of(levels: Sequence[RawLevel]) -> dict[Word, None]:
    """In the order met. A level with a slot that is no word loses its tubes, and gets a fault."""
    try:
        return dict.fromkeys(chain.from_iterable(chain.from_iterable([level.tubes for level in levels])))
    except TypeError:
        for level in levels:
            if odd := [word for tube in level.tubes for word in tube if isinstance(word, list | dict)]:
                level.tubes, level.fault = [], f"a colour must be a whole number or a name, not {show(odd[0])}"
        return words_of(levels)


def respelled(value: Any, depth: int = 3) -> Any:
    """With the keys that we know in our spelling."""
    if isinstance(value, list) and depth:
        return [respelled(item, depth - 1) for item in value]
    if type(value) is dict and depth:
        return {_SPELLINGS.get(bare_key(key), key): respelled(item, depth - 1) for key, item in value.items()}
    return value
