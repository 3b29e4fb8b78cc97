"""A session, and the line of moves that a slider runs along: the solution, or a game that has left it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .boosters import boosted, boosters_due, boosters_for
from .interface import AnyGame
from .rules import PlayState
from .session import Event, EventKind, Session

_LEAVE_THE_LINE = EventKind.MOVED, EventKind.UNDONE, EventKind.BOOSTED, EventKind.RESTARTED


class Playthrough:
    """Any number of views may show one. Each listens to its session."""

    def __init__(self, game: AnyGame, puzzle: Any) -> None:
        self.session = Session(game, puzzle)
        self.solution: tuple[Any, ...] = ()  # a winning plan, or none
        self.title = ""  # of a game that `show_game` has put in the solution's place
        self.by_hand = False  # whether a player made the last change
        self._other: tuple[Any, ...] = ()  # the steps of the game in the solution's place, with those stepped back over
        self._stepping = False
        self.session.listeners.append(self._hear)

    @property
    def made(self) -> int:
        return len(self.session.moves)

    @property
    def on_solution(self) -> bool:
        """Whether the line is the solution."""
        return not self._other and self._follows_solution

    @property
    def _follows_solution(self) -> bool:
        return self.session.moves == self.solution[: self.made]

    @property
    def line(self) -> tuple[Any, ...]:
        """The moves made, and then those that lie ahead."""
        return self.solution if self.on_solution else tuple(step for step in self._other_steps if step is not None)

    @property
    def _other_steps(self) -> tuple[Any, ...]:
        return self._other or self.session.steps

    def follow(self, solution: Sequence[Any]) -> None:
        """Take another solution. One that was only being watched is nobody's game, so the new one starts afresh."""
        watched, self.solution = self.on_solution and not self.by_hand, tuple(solution)
        if watched and not self.on_solution:
            self.show_solution(0)

    def take_over(self) -> Session:
        """The session, for a player to act on."""
        if self.session.play_state is not PlayState.WON:  # a win that was watched stays one
            self.by_hand = True
            self.session.clock.run()
        return self.session

    def go_to(self, made: int) -> None:
        """Jump along the line. At its start, the line is the solution again."""
        made = max(made, 0)
        if self.on_solution:
            steps = self._with_boosters(self.solution, made)
        else:
            self._other = self._other_steps if made else ()
            ends = [place + 1 for place, step in enumerate(self._other) if step is not None]
            steps = self._other[: ends[made - 1]] if 0 < made < len(ends) else self._other
        self.title, self.by_hand = self.title if made else "", False
        self.session.go_to(steps)

    def show_game(self, moves: Sequence[Any], title: str) -> None:
        """Put these moves in the solution's place, and go to their end."""
        self._other, self.title, self.by_hand = self._with_boosters(tuple(moves), len(moves)), title, False
        self.session.go_to(self._other)

    def show_solution(self, made: int) -> None:
        self._other, self.title, self.by_hand = (), "", False
        self.session.go_to(self._with_boosters(self.solution, made))

    def rejoin_solution(self) -> bool:
        """Make the solution the line, if the moves so far are its own and it has more. Says whether they are."""
        if joins := self._follows_solution and self.made < len(self.solution):
            self._other, self.title = (), ""
        return joins

    def use_boosters_due(self) -> bool:
        """Those that the line's next move needs. Says whether there were any."""
        session = self.session
        if self.on_solution:
            due = boosters_due(session.game, session.position, self.solution[self.made :])
        else:
            ahead = self._other[len(session.steps) :]
            due = next((place for place, step in enumerate(ahead) if step is not None), len(ahead))
        with self._along_the_line():
            for _ in range(due):
                session.boost()
        return due > 0

    def step_on(self) -> None:
        """Make the line's next move, if it has one."""
        if ahead := self.line[self.made :]:
            self.use_boosters_due()
            with self._along_the_line():
                self.session.play(ahead[0])

    @contextmanager
    def _along_the_line(self) -> Iterator[None]:
        self._stepping, self.by_hand = True, False
        try:
            yield
        finally:
            self._stepping = False

    def _with_boosters(self, plan: tuple[Any, ...], made: int) -> tuple[Any, ...]:
        """The steps of a plan's first moves."""
        game = self.session.game
        position, steps = game.rules.start(self.session.puzzle), []
        if not boosters_for(game, position, plan):
            return plan[:made]
        for place, move in enumerate(plan[:made]):
            due = boosters_due(game, position, plan[place:])
            steps += [*[None] * due, move]
            position = game.rules.play(boosted(game, position, due), [move])
        return tuple(steps)

    def _hear(self, event: Event) -> None:
        if event.kind in _LEAVE_THE_LINE and not self._stepping:
            self._other, self.title = (), ""
