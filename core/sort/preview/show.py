"""The base of sort's shows: it queues an animation for each event of the session."""

import math
from collections.abc import Hashable
from functools import partial

from ...game.editing import Spot
from ...game.session import Event, EventKind
from ...pack.style import Style
from ...preview.show import Show
from ...preview.slosh import Slosh
from ...preview.timeline import Timeline
from ...preview.timeline_queue import QueuedTimeline, TimelineQueue
from ...runtime.errors import CannotShow
from ..blockers.goals import is_target
from ..gaps import closed
from ..level import Mode, Move, SortLevel, Tube
from .blockers import BlockerAnimation, KeyFlight, changed_blockers
from .custom import Look
from .custom_player import CustomLookPlayer
from .layouts import MOST_TUBES
from .motions import TubeMotions
from .tubes import ShownTube, hidden_in

MOST_SLOTS = 256
MOST_COLOURS = 256
_ON_TOP = 1.0  # tube widths: what a cork or a gate takes above a mouth
_TICK = 1 / 60


class TubeShow(TubeMotions, Show):
    """Decides when the built-in motions, or a custom look's, are played."""

    def __init__(self, style: Style, *, solid: bool) -> None:
        super().__init__(style, solid=solid)
        self.flights: list[KeyFlight] = []
        self.hinted: Move | None = None
        self.time = 0.0
        self._queue = TimelineQueue()
        self._held: int | None = None  # these two are the board's, and perhaps not yet in the picture
        self._heard = SortLevel(1, Mode.RUN, ())
        self._made: list[tuple[QueuedTimeline, ...]] = []  # the queue entries of each move made
        self._urgent: QueuedTimeline | None = None  # whatever is queued before it plays faster
        self._custom: CustomLookPlayer | None = None
        self._unfitted = False  # the screen has changed its shape since the tubes were placed

    def use_custom_look(self, look: type[Look]) -> None:
        """Use a plug-in's motions, from the next `build`."""
        self._custom = CustomLookPlayer(self, look)

    @property
    def extent(self) -> tuple[float, float]:
        if self.style["fitToCamera"]:
            return self.width, self.height
        shorter = 1 / self.style["tubeSize"]
        return shorter * max(self._aspect, 1), shorter / min(self._aspect, 1)

    @property
    def summit(self) -> float:
        return max((tube.foot[1] + tube.vessel.height + _ON_TOP for tube in self.tubes), default=0)

    @property
    def left(self) -> float | None:
        return self._queue.left if self._queue else None

    @property
    def animating(self) -> bool:
        stirring = (tube.sparkle or not tube.slosh.calm or tube.cork != self._corked(tube) for tube in self.tubes)
        return bool(self._queue) or any(stirring)

    @property
    def fault(self) -> str:
        return self.fallback_reason or (self._custom.fault if self._custom else "") or self.placing.fault

    @property
    def _motions(self) -> TubeMotions | CustomLookPlayer:
        return self._custom or self

    def check(self, position: SortLevel) -> None:
        slots = max([position.capacity, *(max(len(tube.units), tube.capacity or 0) for tube in position.tubes)])
        if len(position.tubes) > MOST_TUBES or slots > MOST_SLOTS or len(position.counts()) > MOST_COLOURS:
            most = f"{MOST_TUBES} tubes of {MOST_SLOTS} units, in {MOST_COLOURS} colours"
            raise CannotShow(f"the preview draws at most {most}")

    def caveat(self, position: SortLevel) -> str:
        return "; ".join(filter(None, (self.fault, self.placing.missing, self._overflow(), self._omissions(position))))

    def _overflow(self) -> str:
        wide, high = self.extent
        beyond = any(abs(t.x) + 0.5 > wide / 2 or max(-t.y, t.y + t.vessel.height) > high / 2 for t in self.tubes)
        return "the tubes don't fit at their fixed size" if beyond and not self.style["fitToCamera"] else ""

    def _omissions(self, position: SortLevel) -> str:
        """What this look can't show of a board, if anything."""
        return ""

    def build(self, position: SortLevel) -> None:
        self._queue.kill()
        self._held, self._heard = None, position
        self.hinted, self._made, self.flights, self.time = None, [], [], 0.0
        self._show_at_rest(closed(position))  # a draft can't be played, and its units don't float
        for tube in self.tubes:
            tube.goal, tube.target = tube.index in position.goal, is_target(position, tube.index)
            tube.cork = self._corked(tube)
        if self._custom:
            self._custom.begin()

    def fit(self, aspect: float) -> None:
        changed, self._aspect = aspect != self._aspect, aspect
        if changed and self.tubes:
            self._unfitted = True
            self._fit_at_rest()

    def _fit_at_rest(self) -> None:
        """A move that is under way ends where it was meant to, so a new screen waits for it."""
        if self._unfitted and not self._queue:
            self._fill_screen()

    def _fill_screen(self) -> None:
        self._unfitted = False
        super()._fill_screen()

    def hear(self, event: Event, position: SortLevel) -> None:
        move: Move | None = event.move
        before, self._heard = self._heard, position
        if event.kind not in (EventKind.SELECTED, EventKind.REFUSED):
            self.hinted = None
        match event.kind:
            case EventKind.RESTARTED:
                self.build(position)
            case EventKind.SELECTED:
                self._select(event.spot.column if event.spot else None)
            case EventKind.REFUSED if event.spot:
                self._queue.add([event.spot.column], partial(self._motions.invalid, event.spot.column))
            case EventKind.MOVED if move:
                self._make(move, before, position)
            case EventKind.UNDONE if move:
                self._take_back(move, before, position)
            case EventKind.UNDONE | EventKind.BOOSTED:
                self._select(None)
                self._urgent = self._queue.add(None, partial(self._reflow, len(position.tubes)))

    def _make(self, move: Move, before: SortLevel, after: SortLevel) -> None:
        self._select(None, keeping=move.source)
        carrying = self._queue.add(move[:2], partial(self._carry, move, undoing=False))
        self._made.append((carrying, *self._follow(move, before, after)))

    def _take_back(self, move: Move, before: SortLevel, after: SortLevel) -> None:
        """Queue an undo. If the move has not begun to show, neither it nor the undo is shown."""
        self._select(None)
        withdrawn = [self._queue.withdraw(entry) for entry in (self._made.pop() if self._made else ())[::-1]]
        if withdrawn and withdrawn[-1]:
            self._queue.add([move.source], partial(self._motions.select, move.source, False))
            return
        back = Move(move.target, move.source, move.quantity)
        self._urgent = self._queue.add(move[:2], partial(self._carry, back, undoing=True))
        self._follow(back, before, after)

    def _carry(self, move: Move, *, undoing: bool) -> Timeline:
        self.tubes[move.source].finished = 0.0
        return self._motions.transfer(move, undoing=undoing)

    def _follow(self, move: Move, before: SortLevel, after: SortLevel) -> list[QueuedTimeline]:
        """Queue what comes of a move once its units have arrived."""
        entries, changed = [], changed_blockers(before, after)
        if after.is_complete(after.tubes[move.target]):
            completed = self._complete_unseen if after.tubes[move.target].covered else self._motions.completed
            entries.append(self._queue.add([move.target], partial(completed, move.target)))
        claims: list[Hashable] = [*changed]
        if any(tube.bombs or (tube.gate and tube.gate.trigger) for tube in (*before.tubes, *after.tubes)):
            claims += *move[:2], "gates"  # a gate opens, and a bomb ticks, only when every move before has been shown
        if claims:
            entries.append(self._queue.add(claims, partial(self._animate_blockers, changed)))
        return entries

    def _complete_unseen(self, index: int) -> Timeline:
        return Timeline().call(lambda: setattr(self.tubes[index], "finished", 1.0))

    def _animate_blockers(self, wanted: dict[int, Tube]) -> Timeline:
        covered = {index: self.tubes[index].concealed for index in wanted}
        changes = BlockerAnimation(self, self.flights)
        timeline = changes.timeline({self.tubes[index]: tube for index, tube in wanted.items()})
        for index, tube in wanted.items():
            shown = self.tubes[index]
            if self._custom and (shown.veils.keys() != hidden_in(tube) or covered[index] != tube.covered):
                timeline.call(partial(self._custom.dress, shown))
        return timeline

    def hint(self, move: Move) -> None:
        self.hinted = move
        self._queue.add(move[:2], partial(self._motions.point_out, move))

    def advance(self, seconds: float) -> None:
        behind = 8 if self._urgent in self._queue.waiting else len(self._queue.waiting) - 2
        seconds *= 1 + min(max(behind, 0), 8) / 4  # catch up with fast taps
        ticks = math.ceil(seconds / _TICK - 1e-6)
        for _ in range(ticks):
            self._tick(seconds / ticks)
        self._fit_at_rest()

    def finish(self) -> None:
        self._queue.finish()
        self._fit_at_rest()
        self._calm()

    def spot_at(self, x: float, y: float) -> Spot | None:
        reach, above = 0.5 + min(self.spread.across, 1) / 2, 0.7 * min(self.spread.down, 1.5)
        gaps: list[tuple[float, int]] = []  # from the glass, for a layout in which tubes stand close
        for tube in self.tubes[: len(self._heard.tubes)]:
            across, up = abs(x - tube.foot[0]), y - tube.foot[1]
            if across <= reach and -0.3 <= up <= tube.vessel.height + above:
                gaps.append((across + max(-up, up - tube.vessel.height, 0), tube.index))
        return Spot(min(gaps)[1], 0) if gaps else None

    def _tick(self, seconds: float) -> None:
        self.time += seconds
        self._queue.advance(seconds)
        for tube in self.tubes:
            tube.sparkle = max(tube.sparkle - seconds, 0.0)
            if self._corked(tube):
                tube.cork = min(tube.cork + seconds / max(0.8 * self.style["completedDuration"], 1e-6), 1.0)
            elif tube.cork:
                tube.cork = max(tube.cork - seconds / max(self.style["selectDuration"], 1e-6), 0.0)

    def _corked(self, tube: ShownTube) -> float:
        """Where its cork is heading."""
        return float(self.style["corks"] and tube.wants_cork)

    def _calm(self) -> None:
        """End the sloshing, the sparkling and the corks' motion, which run outside the queue."""
        for tube in self.tubes:
            tube.slosh, tube.sparkle, tube.cork = Slosh(), 0.0, self._corked(tube)

    def _select(self, index: int | None, keeping: int | None = None) -> None:
        """Queue the lowering of the held tube, and the lifting of this one. A move keeps its source up."""
        for tube, selected in ((self._held, False), (index, True)):
            if tube is not None and tube != keeping and self._held != index:
                self._queue.add([tube], partial(self._motions.select, tube, selected))
        self._held = index

    def _reflow(self, count: int) -> Timeline:
        self._add_tubes(count)
        return self._motions.reflow(count).call(lambda: setattr(self, "tubes", self.tubes[:count]))
