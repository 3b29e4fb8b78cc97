"""What the editor, the checks and the generator need to know about a blocker. Its rules are in `rule_kernel.py`."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ...colour.palette import Palette
from ...game.editing import Command, Field, Knob, Problem, Severity, Spot, Tool
from ...runtime.rng import Rng
from ...runtime.words import count
from ..level import SortLevel, Tube

MAX_NUMBER = 2**31 - 1  # of a key, or of the moves or tubes that a gate waits for
MOST_SLOTS = 64  # marked in one tube

Range = tuple[str, int, int, int]  # words for a number, the number, and its lowest and highest values


class Host(IntEnum):
    """The tubes that the generator may put a blocker on. It places them in this order."""

    STARTED = 0  # it holds one unit, and so can be completed with nothing taken out
    EMPTY = 1
    ANY = 2
    FILLED = 3


class Quota(NamedTuple):
    """A tier's setting for how many of a blocker each level gets."""

    row: int  # its place among these settings
    key: str
    label: str
    host: Host
    hint: str
    grouped: bool = False  # each takes a row of tubes


class Placement(NamedTuple):
    """A blocker that the generator has put on a tube."""

    quota: str  # the key of the setting that asks for it
    tube: int
    number: int = 0
    unit: Spot | None = None  # one that it marks, as with a lock's key
    donor: int | None = None  # a tube whose top unit starts in this one instead
    members: tuple[int, ...] = ()  # all the tubes of a group, of which `tube` is the first
    watched: tuple[int, ...] = ()
    uncovered: bool = False  # though its kind usually covers


class Draft(NamedTuple):
    """A level that the generator is adding blockers to."""

    level: SortLevel  # without them
    placed: Sequence[Placement]
    moves: int  # of the shortest solution with them
    rng: Rng
    settings: Mapping[str, Any]  # the tier's

    @property
    def taken(self) -> set[int]:
        """The tubes that can't have another blocker."""
        return {*self.level.goal, *(index for each in self.placed for index in (each.tube, *each.members))}


class Placer:
    """How the generator puts some kinds of blocker on a level."""

    quotas: Sequence[Quota] = ()

    def choose(self, site: Placement, draft: Draft) -> Placement | None:
        """Fill in a random placement, given its quota and tube. None if there is none."""
        raise NotImplementedError

    def put(self, placement: Placement, tubes: list[Tube]) -> None:
        raise NotImplementedError

    def placements(self, level: SortLevel) -> Iterable[Placement]:
        """The reverse of `put`."""
        return ()


class Blocker(Placer):
    """One optional attribute of a tube. Methods that take a tube are called only for one that has it."""

    label = ""  # in the level table and in CSV
    tools: Sequence[Tool[SortLevel]] = ()
    commands: Sequence[Command[SortLevel]] = ()
    menu: Sequence[Command[SortLevel]] = ()  # from `menu_entry` or `level_entry`
    fields: Sequence[Field[SortLevel]] = ()  # mostly from `tube_field`

    def is_on(self, tube: Tube) -> bool:
        raise NotImplementedError

    def labels(self, level: SortLevel) -> Iterable[str]:
        return [self.label] if any(map(self.is_on, level.tubes)) else []

    def ranges(self, level: SortLevel, tube: Tube) -> Iterable[Range]:
        """A level is invalid if any of these numbers is out of its range."""
        return ()

    def errors(self, level: SortLevel) -> Iterable[Problem]:
        """Whatever else makes a level invalid."""
        return ()

    def unsupported(self, tube: Tube) -> str:
        """Why this version can give no verdict, to follow "tube 3"; else empty."""
        return ""

    def warnings(self, level: SortLevel, palette: Palette) -> Iterable[Problem]:
        """For a level whose numbers are all in range."""
        return ()

    def colours(self, tube: Tube) -> Sequence[int]:
        """The colour ids that it mentions."""
        return ()

    def recoloured(self, tube: Tube, ids: Mapping[int, int]) -> Tube:
        return tube

    def identity(self, level: SortLevel, tube: Tube) -> tuple[Hashable, Sequence[int]]:
        """For finding duplicates: what no renaming changes, or None; and the colours and keys that it names.

        Key `k` is named as `-1 - k`.
        """
        raise NotImplementedError

    def changes_play(self, level: SortLevel, tube: Tube) -> bool:
        """If no blocker of a position does, the standard search solves it."""
        return True


def tube_at(level: SortLevel, cursor: Spot) -> Tube | None:
    return level.tubes[cursor.column] if cursor.column < len(level.tubes) else None


def menu_entry(
    key: str, label: str, icon: str, hint: str, edit: Callable[[SortLevel, Tube], Tube], ticked: Callable[[Tube], bool]
) -> Command[SortLevel]:
    """`edit` should pick numbers that could work, so that a first click gives a fair level."""

    def edit_level(level: SortLevel, index: int) -> SortLevel:
        return level.with_tube(index, edit(level, level.tubes[index]))

    return level_entry(key, label, icon, hint, edit_level, lambda level, index: ticked(level.tubes[index]))


def level_entry(
    key: str,
    label: str,
    icon: str,
    hint: str,
    edit: Callable[[SortLevel, int], SortLevel],
    ticked: Callable[[SortLevel, int], bool],
) -> Command[SortLevel]:
    """A `menu_entry` that reaches beyond its tube, and so is given that tube's index."""

    def apply(level: SortLevel, cursor: Spot) -> tuple[SortLevel, Spot]:
        return edit(level, cursor.column) if tube_at(level, cursor) else level, cursor

    def is_ticked(level: SortLevel, cursor: Spot) -> bool:
        return tube_at(level, cursor) is not None and ticked(level, cursor.column)

    return Command(key, label, icon, "", apply, hint=hint, ticked=is_ticked)


def tube_field(knob: Knob, get: Callable[[Tube], Any], put: Callable[[Tube, Any], Tube]) -> Field[SortLevel]:
    return Field(
        knob,
        lambda level, cursor: get(tube) if (tube := tube_at(level, cursor)) else None,
        lambda level, cursor, value: level.with_tube(cursor.column, put(level.tubes[cursor.column], value)),
        optional=True,
    )


def all_slots(level: SortLevel, column: int) -> tuple[Spot, ...]:
    slots = max(1, min(level.capacity_of(level.tubes[column]), MOST_SLOTS))
    return tuple(Spot(column, slot) for slot in range(slots))


def warning(text: str, spots: Iterable[Spot], *, serious: bool = False) -> Problem:
    return Problem(Severity.WARNING, text, tuple(spots), serious)


def bad_tube_numbers(
    level: SortLevel, subject: str, indexes: Sequence[int], spots: tuple[Spot, ...] = ()
) -> Iterator[Problem]:
    """A file counts tubes from 0 and a designer from 1, so both numbers are given."""
    if strays := [index for index in indexes if not 0 <= index < len(level.tubes)]:
        name, tubes = f"tube {strays[0] + 1} ({strays[0]} in the file)", count(len(level.tubes), "tube")
        yield Problem(Severity.INVALID, f"{subject} names {name}, but the level has {tubes}", spots)
    elif twice := [index for index, times in Counter(indexes).items() if times > 1]:
        yield Problem(Severity.INVALID, f"{subject} names tube {twice[0] + 1} twice", spots)


def freest_colour(level: SortLevel, tube: Tube) -> int:
    """The colour with the fewest units behind gates, this tube's included, and of those the least buried."""
    shut, depth = Counter[int](), Counter[int]()
    for other in level.tubes:
        if other.gate or other is tube:
            shut.update(other.units)
        for above, unit in enumerate(reversed(other.units)):
            depth[unit] += above
    return min(filter(None, depth), key=lambda colour: (shut[colour], depth[colour], colour), default=1)
