"""What the preview needs from a game's animation."""

from typing import Any, Protocol

from ..game.editing import Spot
from ..game.session import Event
from ..pack.style import Style


class Show(Protocol):
    """The animated state of a board, which may be several moves behind the session. It does no drawing."""

    style: Style  # what changes a shape takes effect at the next `build`
    fallback_reason = ""  # why it is shown in place of a plug-in's look, if it is
    shows_aim = False  # whether `aim` changes the picture

    @property
    def fault(self) -> str:
        """What has gone wrong in a plug-in, if anything. The picture goes on without it, and `caveat` says so."""
        return self.fallback_reason

    @property
    def extent(self) -> tuple[float, float]:
        """The board's width and height. It is centred on the origin, with y up."""
        ...

    @property
    def summit(self) -> float:
        """The height above which nothing is drawn at rest."""
        return self.extent[1] / 2

    @property
    def left(self) -> float | None:
        """Seconds until the animations under way end; None if the picture has caught up."""
        ...

    @property
    def animating(self) -> bool:
        """Whether the picture would change if time passed."""
        ...

    @property
    def pending(self) -> bool:
        """Whether another thread is still working on the picture of the present moment."""
        return False

    def check(self, position: Any) -> None:
        """Raises CannotShow if this board is too much to draw."""

    def caveat(self, position: Any) -> str:
        """What the picture of this board leaves out, if anything."""
        return ""

    def build(self, position: Any) -> None:
        """Drop every animation and show this."""
        ...

    def fit(self, aspect: float) -> None:
        """Lay the board out for an area this many times as wide as it is high."""

    def hear(self, event: Event, position: Any) -> None:
        """Queue the animation of an event, which has led to this position."""
        ...

    def hint(self, move: Any) -> None: ...

    def aim(self, spot: Spot | None, move: Any = None) -> None:
        """The pointer is over this spot, or over none. A tap there would make this move, if any."""

    def advance(self, seconds: float) -> None: ...

    def finish(self) -> None:
        """Jump to the end of every animation."""
        ...

    def spot_at(self, x: float, y: float) -> Spot | None: ...
