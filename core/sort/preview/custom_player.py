"""Plays a custom look's timelines in place of its base's, and makes sure that the picture still matches the board."""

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
    """Offers the same motions as `TubeMotions`. After the look's first error, it plays those of `base`."""

    def __init__(self, base: TubeMotions, kind: type[Look]) -> None:
        self._base, self._kind = base, kind
        self.fault = ""
        self._resting: dict[ShownTube, tuple[LookOverrides, float]] = {}  # what each goes back to, with its rise
        self._playing = 0
        self._plain_look = Look()  # its hooks give the base's timelines
        self._plain_look._base_motions = base
        with self._guard("__init__"):
            self._look = kind.__new__(kind)
            self._look._base_motions = base
            self._look.__init__()

    def begin(self) -> None:
        """Start again, after the show has been rebuilt."""
        self._resting, self._playing = {}, 0
        for tube in self._base.tubes:
            self.dress(tube)

    def transfer(self, move: Move, *, undoing: bool) -> Timeline:
        tubes = source, target = self._base.tubes[move.source], self._base.tubes[move.target]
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
            self._base.cancel_transfer(move)
            for tube in tubes:
                self.dress(tube)

        view = MoveView(TubeView(source), TubeView(target), move.quantity, carry)
        return self._play("undo" if undoing else "transfer", (view,), tubes, settle)

    def select(self, index: int, selected: bool) -> Timeline:
        tube = self._base.tubes[index]

        def settle() -> None:
            if selected:
                self._resting[tube] = self._resting[tube][0], tube.rise
            else:
                self.dress(tube)

        return self._play("select", (TubeView(tube), selected), [tube], settle)

    def invalid(self, index: int) -> Timeline:
        tube = self._base.tubes[index]
        return self._play("invalid", (TubeView(tube),), [tube])

    def point_out(self, move: Move) -> Timeline:
        def carry() -> None:
            raise ValueError("a hint's move is not being made, so it can't be carried")

        tubes = self._base.tubes[move.source], self._base.tubes[move.target]
        view = MoveView(TubeView(tubes[0]), TubeView(tubes[1]), move.quantity, carry)
        return self._play("hint", (view,), tubes)

    def completed(self, index: int) -> Timeline:
        tube = self._base.tubes[index]
        return self._play("completed", (TubeView(tube),), [tube], partial(setattr, tube, "finished", 1.0))

    def reflow(self, count: int) -> Timeline:
        for tube in self._base.tubes:
            if tube not in self._resting:
                self.dress(tube)
        return self._play("reflow", (count,), (), lambda: self._base.reflow(count).kill(complete=True))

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
        tubes: Sequence[ShownTube],
        settle: Callable[[], object] = lambda: None,
    ) -> Timeline:
        """Wrap a hook's timeline in error handling. At its end, `settle` does whatever it left undone."""
        kept = tubes if hook == "select" else ()
        with self._keeping(kept):
            own = self._ask(hook, arguments) or _call_hook(self._plain_look, hook, arguments)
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
            self._restore(tubes if self._playing else self._base.tubes)  # a look may move its tubes' neighbours too

        self._playing += 1
        return Timeline().append(takes, eases.linear, run).call(end).on_abort(stop)

    def _ask(self, hook: str, arguments: tuple[Any, ...]) -> Timeline | None:
        """The custom look's timeline; None once the look has failed."""
        if not self.fault:
            with self._guard(hook):
                return _checked(_call_hook(self._look, hook, arguments))
        return None

    @contextmanager
    def _keeping(self, tubes: Sequence[ShownTube]) -> Iterator[None]:
        """Make the changes to these tubes within the block part of their resting state."""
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
            for tube in self._base.tubes:
                tube.overrides = LookOverrides()


def _call_hook(look: Look, hook: str, arguments: tuple[Any, ...]) -> Any:
    look._running_hook = hook, arguments[0]
    try:
        return getattr(look, hook)(*arguments)
    finally:
        look._running_hook = "", None


def _checked(timeline: object) -> Timeline:
    if not isinstance(timeline, Timeline):
        raise TypeError(f"it must return a Timeline, not {'None' if timeline is None else type(timeline).__name__}")
    if timeline.done or timeline.time:
        raise ValueError("it returned a timeline that has been played before; make a new one each time")
    if not 0 <= timeline.duration <= LONGEST:
        raise ValueError(f"its timeline takes {timeline.duration:g} seconds, and the limit is {LONGEST}")
    return timeline
