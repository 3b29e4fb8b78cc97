"""Sort, as the shell sees it."""

from collections.abc import Container, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from ..colour.palette import Palette
from ..formats.json.reader import Reader
from ..game.editing import Part, Problem, Severity, Spot, Tally
from ..game.interface import Game, PlayState, Tap
from ..runtime.errors import RulesFailed
from ..runtime.plugins import PLUGINS, Offer
from ..runtime.rng import Rng
from ..runtime.words import count
from . import codec, difficulty, edits, rules, sameness, tiers
from .blockers import blocker_tools
from .exporters.binary_codec import SortExporting
from .importers.importer import SortForeignFormats
from .level import MAX_CAPACITY, Mode, Move, SortLevel, Tube
from .preview.settings import STYLE_GROUPS
from .problems import find_problems, spots_of, tallies
from .profiles import Profile
from .tools import COMMANDS, FIELDS, REMOVE_TOP, SHUFFLE_KNOBS, TOOLS

_BLANK = SortLevel(4, Mode.RUN, (Tube(),) * 5, boosters=1)


def _offers() -> dict[str, Offer]:
    return PLUGINS.offers(lambda thing: isinstance(thing, Profile))


class SortGame(Game[SortLevel, SortLevel, Move]):
    def __init__(self) -> None:
        self.key = "sort"
        self.label = "Sort"
        self.move_noun = "move"
        self.coloured = True
        self.booster = "extra tube"
        self.play_hint = "Tap a tube to lift it, then tap where to pour."
        self.profiled = True
        self.profile: Profile | None = None
        self._under: dict[str, tuple[int, SortGame]] = {}  # by name, with the plug-ins' revision
        self.fields = FIELDS + blocker_tools.FIELDS
        self.tools = TOOLS + blocker_tools.TOOLS
        self.secondary_tool = REMOVE_TOP
        self.commands = COMMANDS + blocker_tools.COMMANDS
        self.menu = blocker_tools.MENU
        self.shuffle_knobs = SHUFFLE_KNOBS
        self.weight_knobs = difficulty.WEIGHT_KNOBS
        self.tier_knobs = tiers.TIER_KNOBS
        self.default_tiers = tiers.DEFAULT_TIERS
        self.any_size = tiers.ANY_SIZE
        self.style_groups = STYLE_GROUPS
        self.notation = SortForeignFormats()
        self.exporting = SortExporting()

    def under(self, profile: str) -> "SortGame":
        revision, game = self._under.get(profile, (-1, self))
        if not profile or revision == PLUGINS.revision:
            return game
        with PLUGINS.steady():
            offers, game = _offers(), self._under.get(profile, (-1, self))[1]
            found = offers[profile].thing if profile in offers else None
            fault = "" if found else PLUGINS.why_missing("rule profile", profile, offers)
            if (found, fault) != (game.profile, game.rules_fault):
                game = copy(self)
                game.profile_name, game.profile, game.rules_fault = profile, found, fault
            self._under[profile] = PLUGINS.revision, game
        return game

    def profiles(self) -> Mapping[str, str]:
        return {name: str(offer.thing.about) for name, offer in _offers().items() if offer.thing}

    def decode(self, reader: Reader) -> SortLevel:
        return codec.decode(reader)

    def encode(self, puzzle: SortLevel) -> dict[str, Any]:
        return codec.encode(puzzle)

    def decode_move(self, reader: Reader) -> Move:
        return Move(reader.whole("source"), reader.whole("target"), reader.whole("quantity"))

    def decode_plain_moves(self, values: list[Any]) -> tuple[Move, ...] | None:
        return codec.decode_plain_moves(values)

    def decode_intent(self, reader: Reader, position: SortLevel) -> Move:
        source, target = reader.whole("source"), reader.whole("target")
        return Move(source, target, reader.whole("quantity", rules.judge(position, source, target)[0]))

    def encode_move(self, move: Move) -> dict[str, int]:
        return move._asdict()

    def encode_position(self, position: SortLevel) -> dict[str, Any]:
        return codec.encode_position(position)

    def encode_boosters(self, boosters: int) -> dict[str, Any]:
        return {"extraLocations": boosters}

    def blank(self, like: SortLevel | None = None) -> SortLevel:
        if like is None or not (like.tubes and 1 <= like.capacity <= MAX_CAPACITY and like.boosters >= 0):
            return _BLANK
        return replace(like, tubes=(Tube(),) * len(like.tubes))

    def shuffle(self, like: SortLevel, knobs: Mapping[str, Any], rng: Rng) -> SortLevel:
        return edits.deal(self.blank(like), knobs["colors"], knobs["emptyLocations"], rng)

    def problems(self, puzzle: SortLevel, palette: Palette) -> Sequence[Problem]:
        if self.rules_fault:
            return [Problem(Severity.UNSUPPORTED, f'the rule profile "{self.profile_name}" is not available')]
        return find_problems(self.as_painted(puzzle), palette)

    def as_painted(self, puzzle: SortLevel) -> SortLevel:
        return replace(puzzle, profile=self.profile) if self.profile else puzzle

    def tallies(self, puzzle: SortLevel) -> Mapping[int, Tally]:
        return tallies(puzzle)

    def spots_of(self, puzzle: SortLevel, colours: Container[int]) -> tuple[Spot, ...]:
        return spots_of(puzzle, colours)

    def reads_colours(self) -> bool:
        return self.profile.reads_colors if self.profile else bool(self.profile_name)

    def summary(self, puzzle: SortLevel) -> str:
        return count(len(puzzle.counts()), "colour")

    def features(self, puzzle: SortLevel) -> Sequence[str]:
        return () if puzzle.standard else blocker_tools.features(puzzle)

    def fingerprint(self, puzzle: SortLevel) -> Hashable:
        return sameness.fingerprint(self.start(puzzle))

    def same_puzzle(self, one: SortLevel, other: SortLevel) -> bool:
        return sameness.same_puzzle(self.start(one), self.start(other))

    def parts(self, facts: Mapping[str, Any]) -> Sequence[Part]:
        return difficulty.parts(facts)

    def tier_like(self, puzzle: SortLevel, moves: int = 0) -> Mapping[str, Any]:
        return tiers.tier_like(self.as_painted(puzzle))

    def start(self, puzzle: SortLevel) -> SortLevel:
        return rules.settled(self.as_painted(puzzle))

    def play(self, position: SortLevel, moves: Sequence[Move]) -> SortLevel:
        return rules.play(position, moves)

    def moves(self, position: SortLevel) -> Sequence[Move]:
        return list(rules.legal_moves(position))

    def signature(self, position: SortLevel) -> Hashable:
        return sameness.signature(position)

    def play_state(self, position: SortLevel) -> PlayState:
        try:
            return rules.play_state(position)
        except RulesFailed:
            return PlayState.STUCK

    def strict_play_state(self, position: SortLevel) -> PlayState:
        return rules.play_state(position)

    def why_stuck(self, position: SortLevel) -> str:
        try:
            rules.play_state(position)
        except RulesFailed as failure:
            return str(failure)
        return "no move is left"

    def news(self, before: SortLevel, after: SortLevel) -> str:
        return rules.news(before, after)

    def tap(self, position: SortLevel, held: Spot | None, spot: Spot, hand: int = 0) -> Tap[Move]:
        return rules.tap(position, held, spot)

    def boosters_left(self, position: SortLevel) -> int:
        return rules.boosters_left(position)

    def boost(self, position: SortLevel, boosters: int = 1) -> SortLevel:
        return rules.boost(position, boosters)

    def with_boosters(self, position: SortLevel, boosters: int) -> SortLevel:
        return replace(position, boosters=boosters)

    def boosters_for(self, position: SortLevel, moves: Sequence[Move]) -> int:
        return rules.boosters_for(position, moves)

    def boosters_due(self, position: SortLevel, route: Sequence[Move]) -> int:
        """A custom rule may count the tubes, and a verdict has them all there from the start."""
        return rules.boosters_for(position, route if position.profile else route[:1])

    def describe_move(self, move: Move) -> str:
        return f"{move.source + 1}→{move.target + 1}"

    def describe_position(self, position: SortLevel) -> str:
        return " ".join(f"[{' '.join(map(str, tube.units))}]" for tube in position.tubes)
