"""The parts of a game beside its rules. P is a puzzle, S a position in play, and M a move."""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..curve.teaching import NO_TEACHING, Teaching
from ..formats.json.models import Model, convert
from ..formats.json.versions import Renaming
from ..runtime.rng import Rng
from .editing import Command, Field, Importer, Knob, Material, Menu, Part, Spot, Tally, Tool, Typing

P = TypeVar("P")
S = TypeVar("S")
M = TypeVar("M")
P_contra = TypeVar("P_contra", contravariant=True)
S_contra = TypeVar("S_contra", contravariant=True)
M_contra = TypeVar("M_contra", contravariant=True)


class Codec(Protocol[P, S_contra, M]):
    """To and from a pack's JSON."""

    board_model: type[Model]  # declares a level's own keys, under the names of the puzzle's attributes
    move_model: Any  # the type of a move in a file
    added_keys: Set[str] = frozenset()  # to a level by version 2, as `bare_key` spells them

    def decode(self, board: Any) -> P:
        """From an instance of `board_model`. Raises BadValue."""
        ...

    def encode(self, puzzle: P) -> dict[str, Any]:
        """In the newest version."""
        return self.board_model.dump(puzzle)

    def renamed(self, level: dict[str, Any], renaming: Renaming) -> dict[str, Any]:
        """A level's JSON, however malformed, with every object renamed that version 2 added keys to."""
        return level

    def decode_move(self, move: Any) -> M: ...
    def encode_move(self, move: M) -> Any: ...
    def encode_position(self, position: S_contra) -> dict[str, Any]: ...

    def decode_intent(self, value: Any, position: S_contra) -> M:
        """From the JSON of a move that may leave out whatever the rules decide. Raises BadValue."""
        return self.decode_move(convert(value, self.move_model))

    def salvage(self, level: dict[str, Any]) -> dict[str, Any]:
        """A faulty level of a saved pack, with those faults set aside that saving may have written."""
        return level


class Editing(Protocol[P]):
    """The shell builds its actions and panels from these."""

    fields: Sequence[Field[P]]
    tools: Sequence[Tool[P]]
    secondary_tool: Tool[P]  # on the right button
    commands: Sequence[Command[P]]
    menu: Menu[P] | None = None
    typing: Typing[P] | None = None
    importers: Sequence[Importer[P]] = ()
    materials: Sequence[Material] = ()
    shuffle_knobs: Sequence[Knob]

    def blank(self, like: P | None = None) -> P:
        """An empty board, with the size and rules of `like`."""
        ...

    def shuffle(self, like: P, knobs: Mapping[str, Any], rng: Rng) -> P:
        """A random level with the rules of `like`. It need not be solvable."""
        ...

    def blend(self, base: P, ours: P, theirs: P) -> P | None:
        """Two different edits of one board as one, which plays like either of them. None if they clash."""
        return None

    def changed_spots(self, old: P, new: P) -> tuple[Spot, ...]:
        """To pick out when two versions of a board stand side by side. Empty if their sizes differ."""
        return ()


@dataclass(frozen=True, kw_only=True)
class Hiding(Generic[P]):
    """For a game whose levels may hide something. That takes some of the points that the weighted parts leave."""

    knob: Knob  # its strength, which a pack keeps with the weights. Its key is that of the fact
    share: Callable[[P], float]  # of the board, that can't be seen at the start. It must be quick
    part: Callable[[Mapping[str, Any]], Part | None]  # from facts; None if they tell of nothing hidden
    reach: float  # the share of the points left that it can take, at a strength of 1. At the highest, no more than all


@dataclass(frozen=True, kw_only=True)
class Scoring(Generic[P]):
    """The score, and the tiers of a curve."""

    weight_knobs: Sequence[Knob]  # one for each part of the score
    parts: Callable[[Mapping[str, Any]], Sequence[Part]]  # from facts, in that order; none if the facts are not ours
    tier_knobs: Sequence[Knob]  # all of a tier's, in the order shown, with those of `curve` among them
    added_keys: Set[str] = frozenset()  # to a tier by version 2 of the pack, as `bare_key` spells them
    default_tiers: Sequence[Mapping[str, Any]]
    in_new_packs: Mapping[str, Any] = field(default_factory=dict)  # what the editor adds to each of those
    any_size: Mapping[str, Any]  # tier settings under which a level can reach most targets
    tier_like: Callable[[P, int], Mapping[str, Any]]  # settings for levels like this one, given its par or else 0
    hiding: Hiding[P] | None = None
    teaching: Teaching = NO_TEACHING  # for a curve's plan
    score_line: tuple[float, float] = 40, 7  # the score at which about half pass, and the points for a unit of log-odds

    @property
    def all_weight_knobs(self) -> Sequence[Knob]:
        """Those of the parts, which count in proportion to each other, and then hiding's."""
        return (*self.weight_knobs, self.hiding.knob) if self.hiding else self.weight_knobs


class Tap(NamedTuple, Generic[M]):
    """What a tap does: it makes a move, is refused, or changes what the player holds."""

    held: Spot | None = None
    move: M | None = None
    refusal: str = ""


class Gauge(NamedTuple):
    """Something that play uses up."""

    label: str
    left: int
    full: int


class Controls(Protocol[S_contra, M]):
    """How a player makes moves, and what they are told meanwhile."""

    play_hint: str
    warns_of_loss: bool = False  # the default of the designer's choice to be told at once of a lost position

    def tap(self, position: S_contra, held: Spot | None, spot: Spot, hand: int = 0) -> Tap[M]: ...

    def news(self, before: S_contra, after: S_contra) -> str:
        """What a move has set off, if that is worth a moment of the player's attention."""
        return ""

    def gauges(self, position: S_contra) -> Sequence[Gauge]:
        return ()


class Outline(NamedTuple):
    """What a player takes in at a glance."""

    size: str  # in words
    shape: Hashable  # equal for boards that look alike but for their details, and never for two sizes
    mechanics: Sequence[str]  # the names of the pieces that not every level has


class Wording(Protocol[P_contra, S_contra, M_contra]):
    """The game's own words for messages and lists."""

    move_noun: str = "move"
    booster_noun: str = "booster"
    feature_noun: str = "special piece"

    def summary(self, puzzle: P_contra) -> str:
        """A few words for the pack list."""
        ...

    def features(self, puzzle: P_contra) -> Sequence[str]:
        """The special pieces that it has, each once, by the names that designers know."""
        return ()

    def outline(self, puzzle: P_contra) -> Outline:
        return Outline(self.summary(puzzle), None, self.features(puzzle))

    def differences(self, old: P_contra, new: P_contra) -> dict[str, str]:
        """Words for each kind of change, by its name in `pourwright diff`."""
        return {"board": "edited"} if old != new else {}

    def describe_move(self, move: M_contra) -> str:
        """In a few characters with no space, for a list of them."""
        ...

    def name_move(self, move: M_contra) -> str:
        """For a sentence."""
        return self.describe_move(move)

    def list_moves(self, moves: Sequence[M_contra]) -> str:
        """Alternatives, of which there may be dozens, in little room."""
        return ", ".join(map(self.describe_move, moves[:60])) + ("…" if len(moves) > 60 else "")

    def describe_position(self, position: S_contra) -> str: ...


# The optional parts


@dataclass(frozen=True, kw_only=True)
class Boosters(Generic[S, M]):
    """Help that a player may add, which is no move. `boosters.py` has functions that also work without this part."""

    json_key: str  # of how many a verdict needs
    left: Callable[[S], int]
    use: Callable[[S, int], S]
    with_left: Callable[[S, int], S]  # whatever the level allows
    needed: Callable[[S, Sequence[M]], int]  # how many more the moves use, as far as the position allows
    due: Callable[[S, Sequence[M]], int]  # how many to use now, to go on along this route


@dataclass(frozen=True, kw_only=True)
class Colours(Generic[P]):
    """For a game that is painted with the palette's colours."""

    used: Callable[[P], Set[int]]  # every id that it mentions
    tallies: Callable[[P], Mapping[int, Tally]]
    spots_of: Callable[[P, Container[int]], tuple[Spot, ...]]  # where these colours show
    recoloured: Callable[[P, Mapping[int, int]], P]
    ids_matter: bool  # giving the colours other ids could change what the rules say


@dataclass(frozen=True, kw_only=True)
class Ticks(Generic[S, M]):
    """For a game whose moves go through steps that a designer can look at."""

    of: Callable[[S, M], Sequence[S]]  # what the board goes through on its way to the position after a legal move
    seconds: float  # how long the canvas shows each


class Hand(NamedTuple):
    """One of the tools that a player chooses between."""

    label: str
    icon: str
    shortcut: str


@dataclass(frozen=True, kw_only=True)
class Hands(Generic[M]):
    """For a game where a tap uses a chosen tool. Pointing at a spot then shows what the tap would do."""

    tools: Sequence[Hand]  # each has a gauge, in the same order
    of_move: Callable[[M], int]


@dataclass(frozen=True, kw_only=True)
class Samples(Generic[P, S]):
    """Random material for conformance vectors. Together, the puzzles should meet every rule."""

    puzzle: Callable[[Rng], P]  # small; it need be neither valid nor solvable
    intent: Callable[[S, Rng], Any]  # the JSON of a move that a player might try, legal or not
