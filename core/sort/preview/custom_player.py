"""Plays a custom look's timelines in place of its base's, and sees to it that the picture still ends on the board."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from ...preview import eases
from ...preview.timeline import Timeline
from ...runtime.watchdog import Watchdog
from ..level import Move
from .custom import Look, MoveView, TubeView
from .motions import TubeMotions
from .plugin_lookup import describe_plugin_error
from .tubes import LookOverrides, ShownTube

LONGEST = 120  # seconds that a hook's timeline may take


class CustomLookPlayer:
    """It has the same motions as a stage. After the first fault it plays those of `usual`, the base look's stage."""

    def __init__(self, usual: TubeMotions, kind: type[Look]) -> None:
        self.usual, self._kind = usual, kind
        self.fault = ""
        self._resting: dict[
            ShownTube, tuple[LookOverrides, float]
        ] = {}  # what each goes back to: its trim and its rise
        self._playing = 0
        self._asked: tuple[str, Any] = "", None  # the hook that is being called, and its first argument
        with self._guard("__init__"):
            self._look = kind.__new__(kind)
            self._look._custom = self
            self._look.__init__()

    @property
    def views(self) -> tuple[TubeView, ...]:
        return tuple(map(TubeView, self.usual.tubes))

    def begin(self) -> None:
        """For a picture that has been built afresh."""
        self._resting, self._playing = {}, 0
        for tube in self.usual.tubes:
            self.dress(tube)

    def transfer(self, move: Move, *, undoing: bool) -> Timeline:
        tubes = source, target = self.usual.tubes[move.source], self.usual.tubes[move.target]
        keeps, gets = len(source.units) - move.quantity, target.units + source.units[-move.quantity :]
        over = False

        def carry() -> None:
            if not over:
                source.keep(keeps)
                target.units = list(gets)

        def settle() -> None:
            nonlocal over
            carry()
            over = True
            self.usual.cancel_transfer(move)
            for tube in tubes:
                self.dress(tube)

        view = MoveView(TubeView(source), TubeView(target), move.quantity, carry)
        usual = partial(self.usual.transfer, move, undoing=undoing)
        return self._play("undo" if undoing else "transfer", (view,), usual, tubes, settle)

    def select(self, index: int, selected: bool) -> Timeline:
        tube = self.usual.tubes[index]

        def settle() -> None:
            if selected:
                self._resting[tube] = self._resting[tube][0], tube.rise
            else:
                self.dress(tube)

        usual = partial(self.usual.select, index, selected)
        return self._play("select", (TubeView(tube), selected), usual, [tube], settle)

    def invalid(self, index: int) -> Timeline:
        tube = self.usual.tubes[index]
        return self._play("invalid", (TubeView(tube),), partial(self.usual.invalid, index), [tube])

    def point_out(self, move: Move) -> Timeline:
        def carry() -> None:
            raise ValueError("a hint's move is not being made, so it can't be carried")

        tubes = self.usual.tubes[move.source], self.usual.tubes[move.target]
        view = MoveView(TubeView(tubes[0]), TubeView(tubes[1]), move.quantity, carry)
        return self._play("hint", (view,), partial(self.usual.point_out, move), tubes)

    def completed(self, index: int) -> Timeline:
        tube, usual = self.usual.tubes[index], partial(self.usual.completed, index)
        return self._play("completed", (TubeView(tube),), usual, [tube], partial(setattr, tube, "finished", 1.0))

    def reflow(self, count: int) -> Timeline:
        for tube in self.usual.tubes:
            if tube not in self._resting:
                self.dress(tube)
        usual = partial(self.usual.reflow, count)
        return self._play("reflow", (count,), usual, (), lambda: usual().kill(complete=True))

    def usual_transfer(self, move: MoveView, *, undoing: bool) -> Timeline:
        hook, asked = self._asked
        if hook not in ("transfer", "undo") or move is not asked:
            raise ValueError("only the hooks transfer and undo can move units, and only those of their own move")
        return self.usual.transfer(move._plain(), undoing=undoing)

    def usual_reflow(self, count: int) -> Timeline:
        if self._asked != ("reflow", count):
            raise ValueError("only the hook reflow can lay the tubes out, and only for its own count")
        return self.usual.reflow(count)

    def dress(self, tube: ShownTube) -> None:
        tube.overrides = LookOverrides()
        if not self.fault:
            with self._guard("dress"):
                self._look.dress(TubeView(tube))
        self._resting[tube] = replace(tube.overrides), 0.0

    def _restore(self, tubes: Sequence[ShownTube]) -> None:
        for tube in tubes:
            overrides, tube.rise = self._resting[tube]
            tube.overrides = LookOverrides() if self.fault else replace(overrides)
            tube.shake, tube.scale, tube.glow = 0.0, 1.0, 0.0

    def _play(
        self,
        hook: str,
        arguments: tuple[Any, ...],
        usual: Callable[[], Timeline],
        tubes: Sequence[ShownTube],
        settle: Callable[[], object] = lambda: None,
    ) -> Timeline:
        """`settle` does whatever the look's timeline has left undone."""
        kept = tubes if hook == "select" else ()
        with self._keeping(kept):
            own = self._ask(hook, arguments) or usual()
        takes = own.duration

        def run(share: float) -> None:
            with self._keeping(kept), self._guard(hook):
                own.advance(own.left if share == 1 else share * takes - own.time)

        def stop() -> None:
            with self._guard(hook):
                own.kill()

        def end() -> None:
            stop()
            settle()
            self._playing -= 1
            self._restore(tubes if self._playing else self.usual.tubes)  # a look may move its tubes' neighbours too

        self._playing += 1
        return Timeline().append(takes, eases.linear, run).call(end).on_abort(stop)

    def _ask(self, hook: str, arguments: tuple[Any, ...]) -> Timeline | None:
        if self.fault:
            return None
        self._asked, timeline = (hook, arguments[0]), None
        with self._guard(hook):
            timeline = _checked(getattr(self._look, hook)(*arguments))
        self._asked = "", None
        return timeline

    @contextmanager
    def _keeping(self, tubes: Sequence[ShownTube]) -> Iterator[None]:
        """What changes meanwhile is how these tubes rest from now on. What other timelines do to them is not."""
        before = [dict(vars(tube.overrides)) for tube in tubes]
        yield
        for tube, old in zip(tubes, before, strict=True):
            vars(self._resting[tube][0]).update(vars(tube.overrides).items() - old.items())

    @contextmanager
    def _guard(self, hook: str) -> Iterator[None]:
        try:
            with Watchdog(self._kind):
                yield
        except (Exception, SystemExit) as error:  # noqa: BLE001  # a plug-in's boundary: reported
            cause = describe_plugin_error(self._kind, hook, error)
            self.fault = self.fault or f'the look "{self._kind.name}" failed in {hook}: {cause}'
            for tube in self.usual.tubes:
                tube.overrides = LookOverrides()


def _checked(timeline: object) -> Timeline:
    if not isinstance(timeline, Timeline):
        raise TypeError(f"it must return a Timeline, not {'None' if timeline is None else type(timeline).__name__}")
    if timeline.done or timeline.time:
        raise ValueError("it returned a timeline that has been played before; make a new one each time")
    if not 0 <= timeline.duration <= LONGEST:
        raise ValueError(f"its timeline takes {timeline.duration:g} seconds, and the limit is {LONGEST}")
    return timeline
