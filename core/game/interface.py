"""What the shell needs from a game's rules."""

from collections.abc import Container, Hashable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..colour.palette import DEFAULT_PALETTE, Palette
from ..formats.exporters.export import Exporting
from ..formats.importers.questions import ForeignFormats
from ..formats.json.reader import Reader
from ..pack.style import KnobGroup
from ..runtime.errors import IllegalMove, RulesFailed
from ..runtime.rng import Rng
from .editing import Command, Field, Importer, Knob, Material, Menu, Part, Problem, Severity, Spot, Tally, Tool

P = TypeVar("P")  # a puzzle: a level's board and rules, as it is edited and saved
S = TypeVar("S")  # a position in play, which carries all that the rules need
M = TypeVar("M")  # a move


class PlayState(Enum):
    PLAYING = auto()
    WON = auto()
    STUCK = auto()  # no legal move is left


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


class Hand(NamedTuple):
    """One of the tools that a player chooses between."""

    label: str
    icon: str
    shortcut: str


class Game(Protocol[P, S, M]):
    key: str
    label: str
    move_noun: str
    tick_seconds: float = 0  # how long the canvas shows each of a move's ticks; 0 if moves have none
    looks_ahead: bool = False  # play warns of a lost position, until the designer chooses otherwise
    booster: str = ""  # what one booster is called; empty if the game has none
    play_hint: str
    hands: Sequence[Hand] = ()  # none where a tap says all. Each has a gauge, in the same order
    foresight: bool = False  # pointing at a spot shows what a tap would do
    timed: bool = False  # play has a clock, and a win has points
    coloured: bool = False  # it is painted with the palette's colours
    fields: Sequence[Field[P]]
    tools: Sequence[Tool[P]]
    secondary_tool: Tool[P]  # on the right button
    commands: Sequence[Command[P]]
    menu: Menu[P] | None = None
    importers: Sequence[Importer[P]] = ()
    materials: Sequence[Material] = ()
    shuffle_knobs: Sequence[Knob]
    weight_knobs: Sequence[Knob]  # one for each part of the score
    tier_knobs: Sequence[Knob]  # all of a tier's, in the order shown, with those of `curve` among them
    default_tiers: Sequence[Mapping[str, Any]]
    any_size: Mapping[str, Any]  # tier settings under which a level can reach most targets
    style_groups: Sequence[KnobGroup]  # the preview's settings

    # Custom rules

    profiled: bool = False  # a pack may name a profile of custom rules
    profile_name: str = ""  # of the one that this game is under
    rules_fault: str = ""  # why that can't be had

    def under(self, profile: str) -> "Game[P, S, M]":
        """This game under a profile. It is the same object for as long as the name means the same rules."""
        return self

    def profiles(self) -> Mapping[str, str]:
        """Those that are installed: what each is about, by name."""
        return {}

    # Files

    notation: ForeignFormats[P] | None = None  # reads what other programs and people write; a coloured game needs one

    exporting: Exporting  # its part of the exports

    def decode(self, reader: Reader) -> P: ...
    def encode(self, puzzle: P) -> dict[str, Any]: ...
    def decode_move(self, reader: Reader) -> M: ...
    def encode_move(self, move: M) -> Any: ...

    def decode_plain_moves(self, values: list[Any]) -> tuple[M, ...] | None:
        """A shortcut for a solution with nothing unusual in it; None leaves it to `decode_move`."""
        return None

    def decode_intent(self, reader: Reader, position: S) -> M:
        """A move that may leave out whatever the rules decide."""
        return self.decode_move(reader)

    def encode_position(self, position: S) -> dict[str, Any]: ...

    def encode_boosters(self, boosters: int) -> dict[str, Any]:
        """The keys that a solvable verdict's JSON has in this game alone."""
        return {}

    # Editing

    def blank(self, like: P | None = None) -> P:
        """An empty board, with the size and rules of `like`."""
        ...

    def shuffle(self, like: P, knobs: Mapping[str, Any], rng: Rng) -> P:
        """A random level with the rules of `like`. It need not be solvable."""
        ...

    def problems(self, puzzle: P, palette: Palette) -> Sequence[Problem]: ...

    def tallies(self, puzzle: P) -> Mapping[int, Tally]:
        """By colour."""
        return {}

    def spots_of(self, puzzle: P, colours: Container[int]) -> tuple[Spot, ...]:
        """Where these colours show."""
        return ()

    def reads_colours(self) -> bool:
        """Whether giving the colours other ids could change what the rules say."""
        return False

    def as_painted(self, puzzle: P) -> S:
        """The board as the editor shows it: before anything happens that loading it would set off."""
        return self.start(puzzle)

    def summary(self, puzzle: P) -> str:
        """A few words for the pack list."""
        ...

    def features(self, puzzle: P) -> Sequence[str]:
        """The special pieces that it has, each once, by the names that designers know."""
        return ()

    def fingerprint(self, puzzle: P) -> Hashable:
        """Equal for levels that are the same puzzle, and seldom otherwise."""
        ...

    def same_puzzle(self, one: P, other: P) -> bool:
        return self.fingerprint(one) == self.fingerprint(other)

    # Difficulty

    def parts(self, facts: Mapping[str, Any]) -> Sequence[Part]:
        """The parts of the score, in the order of `weight_knobs`; none if the facts are not ours."""
        ...

    def tier_like(self, puzzle: P, moves: int = 0) -> Mapping[str, Any]:
        """Tier settings that make levels of this one's shape. `moves` is its solution's length, if that is known."""
        ...

    # Playing

    def start(self, puzzle: P) -> S: ...

    def play(self, position: S, moves: Sequence[M]) -> S:
        """Raises IllegalMove at the first move that the rules refuse."""
        ...

    def moves(self, position: S) -> Sequence[M]:
        """The legal ones, of a position that is neither won nor stuck. Raises RulesFailed."""
        ...

    def signature(self, position: S) -> Hashable:
        """Equal only for positions of one level that play alike."""
        return position

    def ticks(self, position: S, move: M) -> Sequence[S]:
        """What the board goes through on its way to the position after a legal move."""
        return ()

    def play_state(self, position: S) -> PlayState:
        """Custom rules that fail leave a position stuck, and `why_stuck` says so."""
        ...

    def strict_play_state(self, position: S) -> PlayState:
        """The same, but it raises RulesFailed."""
        return self.play_state(position)

    def tap(self, position: S, held: Spot | None, spot: Spot, hand: int = 0) -> Tap[M]: ...

    def news(self, before: S, after: S) -> str:
        """What a move has set off, if that is worth a moment of the player's attention."""
        return ""

    def hand_of(self, move: M) -> int:
        return 0

    def points(self, position: S, seconds: float) -> int:
        """For a win in this time, with what this position has left."""
        return 0

    def why_stuck(self, position: S) -> str:
        return f"no {self.move_noun} is left"

    def gauges(self, position: S) -> Sequence[Gauge]:
        return ()

    def boosters_left(self, position: S) -> int:
        return 0

    def boost(self, position: S, boosters: int = 1) -> S:
        return position

    def with_boosters(self, position: S, boosters: int) -> S:
        """With this many left to use, whatever the level allows."""
        return position

    def boosters_for(self, position: S, moves: Sequence[M]) -> int:
        """How many more boosters the moves use, as far as the position allows."""
        return 0

    def boosters_due(self, position: S, route: Sequence[M]) -> int:
        """How many to use now, to go on along this route."""
        return self.boosters_for(position, route[:1])

    def describe_move(self, move: M) -> str:
        """In a few characters with no space, for a list of them."""
        ...

    def name_move(self, move: M) -> str:
        """For a sentence."""
        return self.describe_move(move)

    def list_moves(self, moves: Sequence[M]) -> str:
        """Alternatives, of which there may be dozens, in little room."""
        return ", ".join(map(self.describe_move, moves[:60])) + "…" * (len(moves) > 60)

    def describe_position(self, position: S) -> str: ...


AnyGame = Game[Any, Any, Any]


def obstacle(game: AnyGame, puzzle: Any, palette: Palette = DEFAULT_PALETTE) -> Problem | None:
    """The first problem that rules out solving and playing."""
    return next((p for p in game.problems(puzzle, palette) if p.severity is not Severity.WARNING), None)


def equipped(game: AnyGame, position: Any, moves: Sequence[Any]) -> Any:
    """The position with the boosters added that the moves use."""
    return game.boost(position, game.boosters_for(position, moves))


def plan_fault(game: AnyGame, position: Any, moves: Sequence[Any]) -> str:
    """Why the moves don't win from this position; empty if they do."""
    try:
        play_state = game.strict_play_state(game.play(equipped(game, position, moves), moves))
    except (IllegalMove, RulesFailed) as refusal:
        return str(refusal)
    return "" if play_state is PlayState.WON else "the level is not won after its last move"
