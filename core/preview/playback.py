"""A session with its show: played by taps, or by itself along a plan."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..game.boosters import boosters_due
from ..game.editing import Spot
from ..game.interface import AnyGame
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
    def __init__(self, game: AnyGame, puzzle: Any, show: Show) -> None:
        self.session, self.show = Session(game, puzzle), show
        self.plan: tuple[Any, ...] = ()  # a winning plan, or none
        self.speed = 1.0
        self.reduced = False  # every animation jumps to its end
        self.playing = False  # along the plan
        self.paused = False  # time stands still
        self.by_hand = False  # whether the player made the last change
        self._move_takes = self._move_left = 0.0  # seconds, of the plan's move that was made last
        self._rest = 0.0  # seconds before its next
        self._silent = False  # the show hears no events
        self._aspect = 1.0
        self.session.listeners.append(self._hear)
        show.check(self.session.position)
        show.build(self.session.position)

    @property
    def on_plan(self) -> bool:
        return self.session.moves == self.plan[: len(self.session.moves)]

    @property
    def progress(self) -> float:
        """How many of the plan's moves the picture has shown; 0 off the plan."""
        to_come = self._move_left / self._move_takes if self._move_left else 0
        return len(self.session.moves) - to_come if self.on_plan else 0.0

    @property
    def won(self) -> bool:
        """Whether the level is won and the picture has caught up."""
        return self.show.left is None and self.session.play_state is PlayState.WON

    @property
    def animating(self) -> bool:
        return self.show.pending if self.paused else self.playing or self.show.animating

    def follow(self, plan: Sequence[Any]) -> None:
        self.plan = tuple(plan)
        self.playing &= bool(plan) and self.on_plan

    def play(self) -> None:
        """Go on along the plan, from its start if the player has left it or it is over."""
        if not self.on_plan or self.progress == len(self.plan):
            self.seek(0)
            self._rest = 3 * _REST
        self.playing, self.paused, self.by_hand = bool(self.plan), False, False

    def pause(self) -> None:
        self.playing, self.paused = False, self.show.left is not None

    def take_over(self) -> Session:
        """Stop playing the plan, and return the session for the player to act on."""
        self.playing = self.paused = False
        self._move_left = 0.0
        if self.session.play_state is not PlayState.WON:  # a win that was watched stays one
            self.by_hand = True
            self.session.clock.run()
        return self.session

    def aim(self, spot: Spot | None) -> None:
        self.show.aim(spot, spot and self.session.would(spot))
        self._finish_if_reduced()

    def seek(self, progress: float) -> None:
        """Show the plan after this many moves. Within a move, time stands still unless the plan is playing."""
        made, part = divmod(min(max(progress, 0), len(self.plan)), 1)
        self._silent, self.by_hand = True, False
        self.session.restart()
        for move in self.plan[: int(made) + bool(part)]:
            self._boost_if_due()
            if len(self.session.moves) < made:
                self.session.play(move)
        self._silent, self._move_left = False, 0.0
        self.show.build(self.session.position)
        if part:
            self._make(self.plan[int(made)])
            self._pass(part * self._move_takes)
        self.paused = bool(part) and not self.playing

    @property
    def moment(self) -> PlaybackState:
        if self._move_left:
            return PlaybackState(self.plan, self.progress)
        return PlaybackState(self.plan, 0, self.session.steps, self.session.held)

    def go_to(self, moment: PlaybackState) -> None:
        self.follow(moment.plan)
        self.seek(moment.progress)
        if moment.steps or moment.held:
            for step in moment.steps:
                if step is None:
                    self.session.boost()
                else:
                    self.session.play(step)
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
            self.seek(self.progress)
        else:
            self.show.build(self.session.position)
            self.show.hear(Event(EventKind.SELECTED, spot=self.session.held), self.session.position)
            self.show.finish()

    def advance(self, seconds: float) -> None:
        if self.paused:
            return
        self._pass(seconds * self.speed)
        if self.playing and self.show.left is None:
            self._rest -= seconds * self.speed
            made = len(self.session.moves)
            self.playing = made < len(self.plan)
            if self.playing and self._rest <= 0 and not self._boost_if_due():
                self._make(self.plan[made])
                self._rest = 5 * _REST if self.reduced else _REST

    def _pass(self, seconds: float) -> None:
        self.show.advance(seconds)
        self._move_left = max(self._move_left - seconds, 0.0)

    def _boost_if_due(self) -> bool:
        """Use the boosters that the plan's next move needs, and say whether there were any."""
        needed = boosters_due(self.session.game, self.session.position, self.plan[len(self.session.moves) :])
        for _ in range(needed):
            self.session.boost()
        return needed > 0

    def _make(self, move: Any) -> None:
        self.session.play(move)
        self._move_takes = self._move_left = self.show.left or 0.0

    def _hear(self, event: Event) -> None:
        if not self._silent:
            self.show.hear(event, self.session.position)
            self._finish_if_reduced()

    def _finish_if_reduced(self) -> None:
        if self.reduced:
            self.show.finish()
