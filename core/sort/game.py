"""Sort's parts, as the shell sees them."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..colour.palette import Palette
from ..game.editing import Problem, Severity, Spot
from ..game.interface import Game, Profiles
from ..game.parts import Boosters, Colours, Controls, Editing, Outline, Scoring, Tap, Wording
from ..game.rules import PlayState, Rules
from ..runtime.errors import RulesFailed
from ..runtime.plugins import PLUGINS, Offer
from ..runtime.rng import Rng
from ..runtime.words import count
from . import difficulty, edits, rules, sameness, tiers
from .arrangement import places_of
from .blending import blend
from .blockers import registry as blockers
from .blockers.groups import with_groups
from .codec import NEW_TIER_KEYS, SortCodec
from .differences import changed_spots, differences
from .exporters.binary_codec import SortExporting
from .game_files import SortForeignFormats
from .keystrokes import TYPING
from .layout.arranging import SortArranging
from .level import MAX_CAPACITY, Mode, Move, SortLevel, Tube
from .limits import LIMITS
from .mechanics import TEACHING
from .preview.settings import STYLE_GROUPS
from .problems import find_problems, spots_of, tallies
from .profiles import Profile
from .samples import SAMPLES
from .tools import COMMANDS, FIELDS, REMOVE_TOP, SHUFFLE_KNOBS, TOOLS

SortGame = Game[SortLevel, SortLevel, Move]

_BLANK = SortLevel(4, Mode.RUN, (Tube(),) * 5, boosters=1)


class SortRules(Rules[SortLevel, SortLevel, Move]):
    def __init__(self, profile: Profile | None, missing: str) -> None:
        """`missing` names a profile that the pack asks for, but that can't be had."""
        self.profile, self._missing = profile, missing

    def problems(self, puzzle: SortLevel, palette: Palette) -> Sequence[Problem]:
        if self._missing:
            return [Problem(Severity.UNSUPPORTED, f'the rule profile "{self._missing}" is not available')]
        return find_problems(self.as_painted(puzzle), palette)

    def start(self, puzzle: SortLevel) -> SortLevel:
        return rules.settled(self.as_painted(puzzle))

    def as_painted(self, puzzle: SortLevel) -> SortLevel:
        return with_groups(replace(puzzle, profile=self.profile) if self.profile else puzzle)

    def play(self, position: SortLevel, moves: Sequence[Move]) -> SortLevel:
        return rules.play(position, moves)

    def moves(self, position: SortLevel) -> Sequence[Move]:
        return list(rules.legal_moves(position))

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
        return rules.out_of_moves(position) or "no move is left"

    def signature(self, position: SortLevel) -> Hashable:
        return sameness.signature(position)

    def fingerprint(self, puzzle: SortLevel) -> Hashable:
        return sameness.fingerprint(self.start(puzzle))

    def same_puzzle(self, one: SortLevel, other: SortLevel) -> bool:
        return sameness.same_puzzle(self.start(one), self.start(other))


class _Editing(Editing[SortLevel]):
    fields = FIELDS + blockers.FIELDS
    tools = TOOLS + blockers.TOOLS
    secondary_tool = REMOVE_TOP
    commands = COMMANDS + blockers.COMMANDS
    menu = blockers.MENU
    typing = TYPING
    shuffle_knobs = SHUFFLE_KNOBS

    def blend(self, base: SortLevel, ours: SortLevel, theirs: SortLevel) -> SortLevel | None:
        return blend(base, ours, theirs)

    def changed_spots(self, old: SortLevel, new: SortLevel) -> tuple[Spot, ...]:
        return changed_spots(old, new)

    def blank(self, like: SortLevel | None = None) -> SortLevel:
        if like is None or not (like.tubes and 1 <= like.capacity <= MAX_CAPACITY and like.boosters >= 0):
            return _BLANK
        layout = {} if like.half_placed else {"places": like.places, "extra_places": like.extra_places}
        empty = SortLevel(like.capacity, like.mode, (Tube(),) * len(like.tubes), like.boosters, like.hidden_stops)
        return replace(empty, **layout)

    def shuffle(self, like: SortLevel, knobs: Mapping[str, Any], rng: Rng) -> SortLevel:
        return edits.deal(self.blank(like), knobs["colors"], knobs["emptyLocations"], rng)


class _Controls(Controls[SortLevel, Move]):
    play_hint = "Tap a tube to lift it, then tap where to pour."

    def tap(self, position: SortLevel, held: Spot | None, spot: Spot, hand: int = 0) -> Tap[Move]:
        return rules.tap(position, held, spot)

    def news(self, before: SortLevel, after: SortLevel) -> str:
        return rules.news(before, after)


class _Wording(Wording[SortLevel, SortLevel, Move]):
    booster_noun = "extra tube"
    feature_noun = "special tube"

    def summary(self, puzzle: SortLevel) -> str:
        return count(len(puzzle.counts()), "colour")

    def features(self, puzzle: SortLevel) -> Sequence[str]:
        return blockers.labels(puzzle)

    def outline(self, puzzle: SortLevel) -> Outline:
        heights = tuple((len(tube.units), puzzle.capacity_of(tube)) for tube in puzzle.tubes)
        shape = heights, places_of(puzzle)
        return Outline(f"{count(len(heights), 'tube')} of {puzzle.capacity:,}", shape, self.features(puzzle))

    def differences(self, old: SortLevel, new: SortLevel) -> dict[str, str]:
        return differences(old, new)

    def describe_move(self, move: Move) -> str:
        return f"{move.source + 1}→{move.target + 1}"

    def describe_position(self, position: SortLevel) -> str:
        return " ".join(f"[{' '.join(map(str, tube.units))}]" for tube in position.tubes)


class _Profiles(Profiles[SortLevel, SortLevel, Move]):
    def __init__(self) -> None:
        self._games: dict[str, tuple[int, Profile | None, SortGame]] = {}  # by name, with the plug-ins' revision

    def installed(self) -> Mapping[str, str]:
        return {name: str(offer.thing.about) for name, offer in _offers().items() if offer.thing}

    def under(self, name: str) -> SortGame:
        revision, _, game = self._games.get(name, (-1, None, SORT))
        if not name or revision == PLUGINS.revision:
            return game
        with PLUGINS.lock:
            offers, (_, before, game) = _offers(), self._games.get(name, (-1, None, SORT))
            profile = offers[name].thing if name in offers else None
            fault = "" if profile else PLUGINS.why_missing("rule profile", name, offers)
            if (profile, fault) != (before, game.rules_fault):
                game = _game(name, profile, fault)
            self._games[name] = PLUGINS.revision, profile, game
        return game


def _offers() -> dict[str, Offer]:
    return PLUGINS.offers(lambda thing: isinstance(thing, Profile))


def _extra_tubes_due(position: SortLevel, route: Sequence[Move]) -> int:
    """A custom rule may count the tubes, and a verdict has them all there from the start."""
    return rules.boosters_for(position, route if position.profile else route[:1])


def _game(profile_name: str, profile: Profile | None, fault: str) -> SortGame:
    own_rules = SortRules(profile, missing=profile_name if fault else "")
    return Game(
        key="sort",
        label="Sort",
        rules=own_rules,
        codec=SortCodec(),
        editing=_EDITING,
        scoring=Scoring(
            weight_knobs=difficulty.WEIGHT_KNOBS,
            parts=difficulty.parts,
            tier_knobs=tiers.TIER_KNOBS,
            added_keys=NEW_TIER_KEYS,
            default_tiers=tiers.DEFAULT_TIERS,
            in_new_packs=tiers.IN_NEW_PACKS,
            any_size=tiers.ANY_SIZE,
            tier_like=lambda puzzle, par: tiers.tier_like(own_rules.as_painted(puzzle), par),
            hiding=difficulty.HIDING,
            teaching=TEACHING,
        ),
        controls=_Controls(),
        wording=_Wording(),
        exporting=SortExporting(),
        samples=SAMPLES,
        style_groups=STYLE_GROUPS,
        arranging=SortArranging(),
        boosters=Boosters(
            json_key="extraLocations",
            left=rules.boosters_left,
            use=rules.boost,
            with_left=lambda position, boosters: replace(position, boosters=boosters),
            needed=rules.boosters_for,
            due=_extra_tubes_due,
        ),
        colours=Colours(
            used=edits.colours_used,
            tallies=tallies,
            spots_of=spots_of,
            recoloured=edits.recoloured,
            ids_matter=profile.reads_colors if profile else bool(profile_name),
        ),
        foreign_formats=SortForeignFormats(_BLANK),
        limits=LIMITS,
        profiles=_PROFILES,
        profile_name=profile_name,
        rules_fault=fault,
    )


_EDITING, _PROFILES = _Editing(), _Profiles()
SORT = _game("", None, "")
