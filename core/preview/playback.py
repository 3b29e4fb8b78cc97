"""A playthrough with its show, which may play the solution by itself."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..game.editing import Spot
from ..game.playthrough import Playthrough
from ..game.rules import PlayState
from ..game.session import Event, EventKind, Session
from ..pack.style import Style
from .show import Show

_REST = 0.12  # seconds between the moves of a plan


class PlaybackState(NamedTuple):
    """Enough to show the same picture in another playback."""

    plan: tuple[Any, ...] = ()
    progress: float = 0.0  # along the plan, unless there are steps
    steps: tuple[Any, ...] = ()  # a session's
    held: Spot | None = None


class Playback:
    """Other views may change the playthrough. The show follows, and the solution stops playing."""

    def __init__(self, playthrough: Playthrough, show: Show) -> None:
        self.playthrough, self.session, self.show = playthrough, playthrough.session, show
        self.speed = 1.0
        self.reduced = False  # every animation jumps to its end
        self.playing = False  # along the solution
        self.paused = False  # time stands still
        self._move_takes = self._move_left = 0.0  # seconds, of the move that it made last by itself
        self._rest = 0.0  # seconds before its next
        self._directing = False  # the session's events are its own doing
        self._watched, self._behind = True, False
        self._aspect = 1.0
        show.check(self.session.position)
        self._rebuild()
        self.session.listeners.append(self._hear)

    def close(self) -> None:
        """Stop following the playthrough."""
        self.session.listeners.remove(self._hear)

    def set_watched(self, watched: bool) -> None:
        """While nobody watches, the show is left alone. It catches up afterwards."""
        self._watched = watched
        if watched and self._behind:
            self._behind = False
            self._rebuild()

    @property
    def plan(self) -> tuple[Any, ...]:
        return self.playthrough.solution

    @property
    def progress(self) -> float:
        """How many of the line's moves the picture has shown."""
        return self.playthrough.made - (self._move_left / self._move_takes if self._move_left else 0)

    @property
    def won(self) -> bool:
        """Whether the level is won and the picture has caught up."""
        return self.show.left is None and self.session.play_state is PlayState.WON

    @property
    def animating(self) -> bool:
        return self.show.pending if self.paused else self.playing or self.show.animating

    def follow(self, plan: Sequence[Any]) -> None:
        self.playthrough.solution = tuple(plan)

    def play(self) -> None:
        """Go on along the solution, from its start if the player has left it or it is over."""
        if not (self.playthrough.rejoin_solution() or (self._move_left and self.playthrough.on_solution)):
            self.seek(0)
            self._rest = 3 * _REST
        self.playing, self.paused = bool(self.plan), False

    def pause(self) -> None:
        self.playing, self.paused = False, self.show.left is not None

    def take_over(self) -> Session:
        """Stop playing the solution, and return the session for the player to act on."""
        self._give_way()
        return self.playthrough.take_over()

    def aim(self, spot: Spot | None) -> None:
        self.show.aim(spot, spot and self.session.would(spot))
        self._finish_if_reduced()

    def seek(self, progress: float) -> None:
        """Show the line after this many moves. Within a move, time stands still unless the solution is playing."""
        line = self.playthrough.line
        made, part = divmod(min(max(progress, 0), len(line)), 1)
        # The move under way counts as made, so every other view shows its outcome.
        self._direct(lambda: self.playthrough.go_to(int(made) + bool(part)))
        self._show_part(part)
        self.paused = bool(part) and not self.playing

    @property
    def moment(self) -> PlaybackState:
        if self._move_left:
            return PlaybackState(self.playthrough.line, self.progress)
        return PlaybackState(self.plan, 0, self.session.steps, self.session.held)

    def go_to(self, moment: PlaybackState) -> None:
        self.follow(moment.plan)
        self.seek(moment.progress)
        if moment.steps or moment.held:
            self.session.go_to(moment.steps)
            self.session.held = moment.held
            self._rebuild()

    def fit(self, aspect: float) -> None:
        changed, self._aspect = aspect != self._aspect, aspect
        self.show.fit(aspect)
        if changed and self.paused:  # or the rows would wait for the move to end
            self._rebuild()

    def restyle(self, style: Style, show: Show | None = None) -> None:
        """Apply a style, and another show if one is given, without losing the place in play."""
        self.show = show or self.show
        self.show.style = style
        self.show.fit(self._aspect)
        self._rebuild()

    def _rebuild(self) -> None:
        if self._move_left:
            self._show_part(1 - self._move_left / self._move_takes)
            return
        self.show.build(self.session.position)
        if self.session.held:
            self.show.hear(Event(EventKind.SELECTED, spot=self.session.held), self.session.position)
            self.show.finish()

    def _show_part(self, part: float) -> None:
        """Show this share of the latest move, or for 0 leave the show as it is."""
        self._move_left = 0.0
        if part and (last := self.session.last):
            self.show.build(last[0])
            self.show.hear(Event(EventKind.MOVED, last[1]), self.session.position)
            if self.session.play_state is PlayState.WON:
                self.show.hear(Event(EventKind.WON), self.session.position)
            self._finish_if_reduced()
            self._move_takes = self._move_left = self.show.left or 0.0
            self._pass(part * self._move_takes)

    def advance(self, seconds: float) -> None:
        if self.paused:
            return
        self._pass(seconds * self.speed)
        if self.playing and self.show.left is None:
            self._rest -= seconds * self.speed
            self.playing = self.playthrough.rejoin_solution()
            if self.playing and self._rest <= 0 and not self._direct(self.playthrough.use_boosters_due):
                self._direct(self.playthrough.step_on)
                self._move_takes = self._move_left = self.show.left or 0.0
                self._rest = 5 * _REST if self.reduced else _REST

    def _pass(self, seconds: float) -> None:
        self.show.advance(seconds)
        self._move_left = max(self._move_left - seconds, 0.0)

    def _direct(self, change: Callable[[], Any]) -> Any:
        self._directing = True
        try:
            return change()
        finally:
            self._directing = False

    def _give_way(self) -> None:
        self.playing = self.paused = False
        self._move_left = 0.0

    def _hear(self, event: Event) -> None:
        if not self._directing:
            self._give_way()
        if not self._watched:
            self._behind = True
        elif event.kind is EventKind.JUMPED:
            self.show.build(self.session.position)
        else:
            self.show.hear(event, self.session.position)
            self._finish_if_reduced()

    def _finish_if_reduced(self) -> None:
        if self.reduced:
            self.show.finish()
