"""Sort, as the shell sees it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..dice import Dice
from ..editing import Part, Problem, Spot, Tally
from ..formats.reader import Reader
from ..game import Game, Standing, Tap
from ..palette import Palette
from ..words import count
from . import difficulty, edits, rules, sameness, tiers
from .level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS, Mode, Move, SortLevel, Tube
from .preview.settings import STYLE_GROUPS
from .problems import find_problems, tallies
from .tools import COMMANDS, FIELDS, REMOVE_TOP, SHUFFLE_KNOBS, TOOLS

_MODES = [mode.value for mode in Mode]
_BLANK = SortLevel(4, Mode.RUN, (Tube(),) * 5, boosters=1)


class SortGame(Game[SortLevel, SortLevel, Move]):
    def __init__(self) -> None:
        self.key = "sort"
        self.label = "Sort"
        self.move_noun = "move"
        self.coloured = True
        self.booster = "extra tube"
        self.play_hint = "Tap a tube to lift it, then tap where to pour."
        self.fields = FIELDS
        self.tools = TOOLS
        self.secondary_tool = REMOVE_TOP
        self.commands = COMMANDS
        self.shuffle_knobs = SHUFFLE_KNOBS
        self.weight_knobs = difficulty.WEIGHT_KNOBS
        self.tier_knobs = tiers.TIER_KNOBS
        self.default_tiers = tiers.DEFAULT_TIERS
        self.any_size = tiers.ANY_SIZE
        self.style_groups = STYLE_GROUPS

    def decode(self, reader: Reader) -> SortLevel:
        capacity, mode = reader.whole("capacity"), Mode(reader.choice("mode", _MODES))
        places = reader.each("locations", "tube", MAX_TUBES)
        tubes = tuple(Tube(place.wholes("elements"), place.whole("tag", 0), place.rest()) for place in places)
        if (units := sum(len(tube.units) for tube in tubes)) > MAX_UNITS:
            reader.fail(f"it holds {units:,} units, more than the limit of {MAX_UNITS:,}")
        return SortLevel(capacity, mode, tubes, reader.whole("maxExtraLocations", 0))

    def encode(self, puzzle: SortLevel) -> dict[str, Any]:
        return {
            "capacity": puzzle.capacity,
            "mode": puzzle.mode.value,
            "maxExtraLocations": puzzle.boosters,
            "locations": [
                {"elements": list(tube.units), **({"tag": tube.tag} if tube.tag else {}), **tube.kept}
                for tube in puzzle.tubes
            ],
        }

    def decode_move(self, reader: Reader) -> Move:
        return Move(reader.whole("source"), reader.whole("target"), reader.whole("quantity"))

    def encode_move(self, move: Move) -> dict[str, int]:
        return move._asdict()

    def encode_position(self, position: SortLevel) -> dict[str, Any]:
        return {"tubes": [list(tube.units) for tube in position.tubes]}

    def encode_boosters(self, boosters: int) -> dict[str, Any]:
        return {"extraLocations": boosters}

    def blank(self, like: SortLevel | None = None) -> SortLevel:
        if like is None or not (like.tubes and 1 <= like.capacity <= MAX_CAPACITY and like.boosters >= 0):
            return _BLANK
        return replace(like, tubes=(Tube(),) * len(like.tubes))

    def shuffle(self, like: SortLevel, knobs: Mapping[str, Any], dice: Dice) -> SortLevel:
        return edits.deal(self.blank(like), knobs["colors"], knobs["emptyLocations"], dice)

    def problems(self, puzzle: SortLevel, palette: Palette) -> Sequence[Problem]:
        return find_problems(puzzle, palette)

    def tallies(self, puzzle: SortLevel) -> Mapping[int, Tally]:
        return tallies(puzzle)

    def summary(self, puzzle: SortLevel) -> str:
        return count(len(puzzle.counts()), "colour")

    def fingerprint(self, puzzle: SortLevel) -> Hashable:
        return sameness.fingerprint(puzzle)

    def same_puzzle(self, one: SortLevel, other: SortLevel) -> bool:
        return sameness.same_puzzle(one, other)

    def parts(self, facts: Mapping[str, Any]) -> Sequence[Part]:
        return difficulty.parts(facts)

    def tier_like(self, puzzle: SortLevel, moves: int = 0) -> Mapping[str, Any]:
        return tiers.tier_like(puzzle)

    def start(self, puzzle: SortLevel) -> SortLevel:
        return puzzle

    def play(self, position: SortLevel, moves: Sequence[Move]) -> SortLevel:
        return rules.play(position, moves)

    def standing(self, position: SortLevel) -> Standing:
        return rules.standing(position)

    def tap(self, position: SortLevel, held: Spot | None, spot: Spot, hand: int = 0) -> Tap[Move]:
        return rules.tap(position, held, spot)

    def boosters_left(self, position: SortLevel) -> int:
        return rules.boosters_left(position)

    def boost(self, position: SortLevel, boosters: int = 1) -> SortLevel:
        return rules.boost(position, boosters)

    def boosters_for(self, position: SortLevel, moves: Sequence[Move]) -> int:
        return rules.boosters_for(position, moves)

    def describe_move(self, move: Move) -> str:
        return f"{move.source + 1}→{move.target + 1}"

    def describe_position(self, position: SortLevel) -> str:
        return " ".join(f"[{' '.join(map(str, tube.units))}]" for tube in position.tubes)
