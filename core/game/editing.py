"""How a game describes its tools, commands and settings to the editor: as data and pure functions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from ..pack.assets import Asset

P = TypeVar("P")


class Spot(NamedTuple):
    """A cell of a board. Each game decides what its columns and rows mean."""

    column: int
    row: int


Edit = Callable[[Any, Sequence[Spot], int], Any]  # a tool's `apply`
COLOUR_KEYS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # while typing, each key stands for the id that is its index


class Severity(Enum):
    INVALID = auto()  # breaks the game's validity rules
    UNSUPPORTED = auto()  # uses rules that this version lacks, so it gets no verdict
    WARNING = auto()  # never changes a verdict


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    text: str
    spots: tuple[Spot, ...] = ()
    serious: bool = False  # a warning about something that can never work
    remedy: str = ""  # the key of a command that mends it


class Tally(NamedTuple):
    """How many units of a colour a level has, and the nearest count that would be right."""

    have: int
    want: int


class Material(NamedTuple):
    """Something to paint with, in a game that has no use for the palette's colours."""

    brush: int
    label: str
    shortcut: str  # a digit must be the brush's own number
    hint: str = ""


class Part(NamedTuple):
    """One ingredient of a difficulty score."""

    fraction: float  # from 0 to 1
    words: str  # the fact behind it, as a designer would say it


@dataclass(frozen=True)
class Knob:
    """One setting. The type of `default` is its type; a knob with `choices` takes one of their values.

    If its default is a tuple, it takes any number of them.
    """

    key: str
    label: str
    default: Any
    low: float = 0
    high: float = 0
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)
    hint: str = ""
    follows: str = ""  # in a file that leaves this knob out but gives that one, it takes that one's value
    unit: str = ""  # shown after its value
    file: str = ""  # the kind of asset that it takes, with None for no file
    swatch: bool = False  # its value is the id of one of the palette's colours
    optional: bool = False  # at its default, files leave it out
    off: str = ""  # a word for its lowest value, where that turns it off
    group: str = ""  # its heading among the settings that a tier shows only once they are used or asked for
    goes_with: tuple[str, ...] = ()  # the keys of the settings that it refines, and is shown with
    free: tuple[Any, tuple[str, ...]] | None = None  # its value in a file that gives neither it nor any of these keys

    @property
    def takes_several(self) -> bool:
        return isinstance(self.default, tuple)

    @property
    def is_colour(self) -> bool:
        return isinstance(self.default, str) and not self.choices

    def among(self, given: Mapping[str, Any]) -> Any:
        """Its value in a file that gives these settings."""
        usual = self.free[0] if self.free and given.keys().isdisjoint(self.free[1]) else self.default
        return given.get(self.key, given.get(self.follows, usual))

    def as_chosen(self, value: Any) -> Any:
        """Its default, in place of the value that it takes only where other settings are left open."""
        return self.default if self.free and value == self.free[0] else value

    def nearest(self, value: Any) -> Any:
        """Clamp a value of the knob's type into its range."""
        if self.takes_several:
            return (value,) if isinstance(value, str) else tuple(value)
        if self.choices or isinstance(self.default, bool):
            return value
        return type(self.default)(max(self.low, min(value, self.high)))

    def allows(self, value: object) -> bool:
        if type(value) is not type(self.default):
            return False
        if self.choices:
            return all(each in dict(self.choices) for each in (value if isinstance(value, tuple) else [value]))
        return isinstance(value, bool) or (isinstance(value, int | float) and self.low <= value <= self.high)


@dataclass(frozen=True)
class Field(Generic[P]):
    """A setting of a level. If it applies to the cursor's column, its label has `{}` for that number."""

    knob: Knob
    get: Callable[[P, Spot], Any]  # None where it does not apply
    put: Callable[[P, Spot, Any], P]
    optional: bool = False  # it shows only where it applies
    cut: Callable[[P, P], str] | None = None  # what a change left no room for, as "2 seeds"; empty if nothing


def attribute_field(
    knob: Knob, put: Callable[[Any, Any], Any] | None = None, cut: Callable[[Any, Any], str] | None = None
) -> Field[Any]:
    """A field for the level's attribute that the knob's key names. Without `put`, an edit just replaces it."""
    edit = put or (lambda level, value: replace(level, **{knob.key: value}))
    return Field(knob, lambda level, _: getattr(level, knob.key), lambda level, _, value: edit(level, value), cut=cut)


@dataclass(frozen=True)
class Tool(Generic[P]):
    """`apply` gets the puzzle as the gesture found it, every spot visited so far, and the brush."""

    key: str
    label: str
    icon: str
    shortcut: str
    hint: str
    apply: Callable[[P, Sequence[Spot], int], P]
    pair: bool = False  # takes two spots, by a drag or by two clicks, instead of a stroke
    uses_brush: bool = False
    stamp: bool = False  # a pair that needs no second spot: a click is enough
    ghosted: bool = False  # shows what a click would do, as stamps and those that use the brush always do
    retraces: bool = False  # its stroke holds a spot again each time that the pointer comes back to it
    short: str = ""  # on its button, in place of its label


@dataclass(frozen=True)
class Command(Generic[P]):
    """A menu command. `apply` gets the puzzle and the cursor, and returns both."""

    key: str
    label: str
    icon: str
    shortcut: str
    apply: Callable[[P, Spot], tuple[P, Spot]]
    button: bool = False  # stands beside the tools, and not only in the menu
    hint: str = ""
    ticked: Callable[[P, Spot], bool] | None = None  # for one that turns something on and off
    short: str = ""  # on its button, in place of its label


class Typed(NamedTuple, Generic[P]):
    """A board that is being typed."""

    puzzle: P
    caret: Spot  # where the next key goes. Its column may be the one after the last
    reverse: bool  # the order within a column


@dataclass(frozen=True, kw_only=True)
class Typing(Generic[P]):
    """The Type tool, which enters a board at one key a cell. The keys in one column make one undo step."""

    hint: str  # what the keys do, besides Backspace and Esc
    reverse_label: str
    reverse_hint: str
    fresh: Callable[[P], P]  # the board to begin on, with the rules of this one
    enter: Callable[[Typed[P]], Typed[P]]  # where typing begins, once the cursor has been put in this column
    put: Callable[[Typed[P], int], Typed[P]]  # a colour's id
    keys: Mapping[str, Callable[[Typed[P]], Typed[P]]]  # the others, by their character. Enter counts as a space
    back: Callable[[Typed[P]], Typed[P]]  # Backspace, where no key is left to take back


@dataclass(frozen=True)
class Menu(Generic[P]):
    """The context menu of the cell under the cursor."""

    label: str
    icon: str
    shortcut: str
    sections: Mapping[str, Sequence[Command[P]]]  # by title
    short: str = ""  # on its button, in place of its label


def plain_command(key: str, label: str, icon: str, shortcut: str, edit: Callable[[P], P]) -> Command[P]:
    """A command that ignores the cursor."""
    return Command(key, label, icon, shortcut, lambda puzzle, cursor: (edit(puzzle), cursor))


@dataclass(frozen=True)
class Importer(Generic[P]):
    """Makes a board from a file. `apply` gets the puzzle to replace and the knobs' values, and may raise FileError."""

    key: str
    label: str
    short: str  # on its button
    icon: str
    shortcut: str
    about: str
    kind: str  # of asset
    knobs: Sequence[Knob]
    apply: Callable[[P, Asset, Mapping[str, Any]], P]
