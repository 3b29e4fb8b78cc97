"""What a plug-in writes a look or a layout with. All that has no leading underscore here is public."""

import math
import re
from collections.abc import Callable, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar

from ...preview.timeline import Timeline
from ..level import Move

if TYPE_CHECKING:
    from .custom_player import CustomLookPlayer
    from .tubes import ShownTube

BASES = ("balls-2d", "balls-3d", "liquid-2d", "liquid-3d", "particles-2d", "particles-3d")
ROWS = "rows"  # the layout that needs no plug-in


class _ClampedNumber:
    """A number of a view that a look may set. Eases overshoot, so one out of range is brought into it."""

    def __init__(self, low: float, high: float) -> None:
        self._low, self._high = low, high

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: "TubeView", owner: type | None = None) -> float:
        return self if view is None else getattr(view._tube.overrides, self._name)

    def __set__(self, view: "TubeView", value: float) -> None:
        if not (isinstance(value, Real) and math.isfinite(value)):
            raise ValueError(f"a tube's {self._name} must be a number, not {value!r}")
        setattr(view._tube.overrides, self._name, float(min(max(value, self._low), self._high)))


class TubeView:
    """A tube as the picture shows it, which may be several moves behind the board. Lengths are tube widths."""

    __slots__ = ("_tube",)

    offset_x = _ClampedNumber(-100, 100)  # to the right of its place
    offset_y = _ClampedNumber(-100, 100)  # above its place
    scale = _ClampedNumber(0, 4)  # about the middle of its base
    glow = _ClampedNumber(0, 1)

    def __init__(self, tube: "ShownTube") -> None:
        self._tube = tube

    @property
    def index(self) -> int:
        return self._tube.index

    @property
    def tag(self) -> int:
        return self._tube.tag

    @property
    def capacity(self) -> int:
        return self._tube.capacity

    @property
    def units(self) -> tuple[int | None, ...]:
        """Colour ids, bottom first, with None for a hidden unit."""
        return tuple(None if slot in self._tube.veils else unit for slot, unit in enumerate(self._tube.units))

    @property
    def place(self) -> tuple[float, float]:
        """The middle of its base at rest, from the middle of the board, with y up."""
        return self._tube.x, self._tube.y

    @property
    def tint(self) -> str | None:
        """The colour of its glass, like "#ffc533"; None for the style's."""
        return self._tube.overrides.tint

    @tint.setter
    def tint(self, colour: str | None) -> None:
        if colour is not None and not (isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour)):
            raise ValueError(f'a tube\'s tint must look like "#ffc533", not {colour!r}')
        self._tube.overrides.tint = colour


class MoveView:
    """Units on their way from `source` to `target`. In an undo, `source` is the tube that gives them back."""

    __slots__ = ("_carry", "quantity", "source", "target")

    def __init__(self, source: TubeView, target: TubeView, quantity: int, carry: Callable[[], None]) -> None:
        self.source, self.target, self.quantity, self._carry = source, target, quantity, carry

    def carry(self) -> None:
        """Put the units in the target now, for a timeline that does not show them travelling."""
        self._carry()

    def _plain(self) -> Move:
        return Move(self.source.index, self.target.index, self.quantity)


class Look:
    """Subclass it to add a look to sort's preview. Each hook's default is the base look's timeline."""

    name: ClassVar[str]  # its key, as `--look` takes it
    label: ClassVar[str] = ""  # in the menu; its name if empty
    base: ClassVar[str] = "liquid-3d"  # the look that draws it, and whose settings it takes

    _custom: "CustomLookPlayer"

    def __init_subclass__(cls) -> None:
        _check_names(cls, "look", BASES)
        if not (isinstance(cls.base, str) and cls.base in BASES):
            raise ValueError(f"the base of {cls.__name__} must be one of {', '.join(BASES)}, not {cls.base!r}")

    @property
    def tubes(self) -> Sequence[TubeView]:
        """All that are in the picture."""
        return self._custom.views

    def dress(self, tube: TubeView) -> None:
        """Set how a tube looks at rest. Called when it appears, and again whenever its units have changed."""

    def transfer(self, move: MoveView) -> Timeline:
        return self._custom.usual_transfer(move, undoing=False)

    def undo(self, move: MoveView) -> Timeline:
        return self._custom.usual_transfer(move, undoing=True)

    def select(self, tube: TubeView, selected: bool) -> Timeline:
        """What selecting leaves stays until the tube is let go, or its move has been shown."""
        return self._custom.usual.select(tube.index, selected)

    def invalid(self, tube: TubeView) -> Timeline:
        """A tap on this tube was refused."""
        return self._custom.usual.invalid(tube.index)

    def hint(self, move: MoveView) -> Timeline:
        return self._custom.usual.point_out(move._plain())

    def completed(self, tube: TubeView) -> Timeline:
        return self._custom.usual.completed(tube.index)

    def reflow(self, count: int) -> Timeline:
        """A tube was added or taken back, which leaves `count`. Meanwhile `tubes` includes it."""
        return self._custom.usual_reflow(count)


class Layout:
    """Subclass it to add an arrangement of the tubes, which a pack picks by name."""

    name: ClassVar[str]  # as the pack's style has it
    label: ClassVar[str] = ""  # in the Style panel; its name if empty

    def __init_subclass__(cls) -> None:
        _check_names(cls, "layout", (ROWS,))
        if "name" in vars(cls) and cls.places is Layout.places:
            raise TypeError(f"{cls.__name__} needs a method places(self, count, size, aspect)")

    def places(self, count: int, size: tuple[float, float], aspect: float) -> Sequence[tuple[float, float]]:
        """The middle of each tube's base, with y up. The preview centres them, and fits them to its area.

        `size` is the width and height of the room that a tube needs, with the style's spacing. The area is `aspect`
        times as wide as it is high.
        """
        raise NotImplementedError


def _check_names(cls: Any, noun: str, taken: Sequence[str]) -> None:
    if "name" not in vars(cls):
        if cls.__name__.startswith("_"):  # only a base for others
            return
        raise TypeError(f'{cls.__name__} needs a name of its own, like name = "my-{noun}"')
    if not (isinstance(cls.name, str) and cls.name and cls.name == cls.name.strip()):
        raise ValueError(f"the name of {cls.__name__} must be text, with no space at either end, not {cls.name!r}")
    if cls.name in taken:
        raise ValueError(f'{cls.__name__} can\'t be named "{cls.name}", which is a built-in {noun}')
    if not isinstance(cls.label, str):
        raise ValueError(f"the label of {cls.__name__} must be text, not {cls.label!r}")
