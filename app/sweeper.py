"""Works something out for the selected level at once, and for the rest in the background, once they have verdicts.

Results are filed under a key that is made from the puzzle, as verdicts are, so one can't show beside another board.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.pack.model import Level, as_played
from ..solver.search.budget import Watcher
from .document import Document
from .jobs import Jobs, JobSlot, Work
from .level_memo import LevelMemo
from .verdicts import Verdicts

T = TypeVar("T")

_SWEEP_SECONDS = 0.25  # a background job hands in what it has after about this long
_MOST_AT_ONCE = 60


@dataclass(eq=False)
class Cell(Generic[T]):
    """The place of one key's result."""

    done: bool = False
    result: T | None = None  # None where the work gave nothing, or failed


class Sweeper(QObject, Generic[T]):
    changed = Signal()
    touched = Signal(object)  # before `changed`: the ids of levels whose result may have; None for all

    def __init__(self, document: Document, jobs: Jobs, verdicts: Verdicts, pause: int = 0) -> None:
        """The selected level waits for `pause` ms without a stroke."""
        super().__init__(document)
        self._document, self._verdicts, self._game = document, verdicts, document.game
        self._cells: dict[Any, Cell[T]] = {}  # by key
        self._by_level = LevelMemo(lambda level: self._cells.setdefault(self._key(level), Cell()))
        self._waiting: dict[str, None] = {}  # ids, in order
        self._first: dict[object, Sequence[str]] = {}  # by viewer, those that do not wait their turn
        self._pending, self._recount = set[str](), set[str]()  # ids, and those touched since the last count
        self._wanted_by = set[object]()
        self._started = False
        self._live, self._sweep = JobSlot(jobs), JobSlot(jobs, batch=True)
        self._live_cell: Cell[T] | None = None
        self._live_ids: list[str] = []  # of its level
        self._pause = QTimer(self, singleShot=True, interval=pause)
        self._pause.timeout.connect(self._start_jobs)
        verdicts.touched.connect(self._queue)
        verdicts.changed.connect(self._carry_on)

    @property
    def backlog(self) -> int:
        """How many levels may yet get a result."""
        pack = self._document.pack
        for level_id in self._recount:
            level = pack.find(level_id)
            (self._pending.add if level and self.is_pending(level) else self._pending.discard)(level_id)
        self._recount.clear()
        self._pending.intersection_update(pack.rows)
        return len(self._pending)

    def is_pending(self, level: Level) -> bool:
        raise NotImplementedError

    def snapshot(self) -> Mapping[Any, T | None]:
        """By key, for a job to read."""
        self._follow_settings()
        return {key: cell.result for key, cell in self._cells.items() if cell.done}

    def start_background_work(self) -> None:
        self._started = True
        self._carry_on()

    def want_all(self, viewer: object, wanted: bool) -> None:
        """A pack takes minutes, so it is swept only while some viewer wants every level."""
        if wanted != (viewer in self._wanted_by):
            self._wanted_by ^= {viewer}
            self._carry_on()

    def prefer(self, viewer: object, ids: Sequence[str]) -> None:
        """The levels in sight, which the sweep takes next."""
        self._first[viewer] = ids

    def _cell(self, level: Level) -> Cell[T]:
        return self._by_level.of(level)

    def _key(self, level: Level) -> Any:
        return as_played(level.puzzle)

    def _step(self, level: Level) -> Work | None:
        """The work for the level's result, if it lacks one and is ready for it."""
        raise NotImplementedError

    def _follow_settings(self) -> None:
        """Forget what no longer holds."""
        if self._document.game is not self._game:
            self._game = self._document.game
            self._forget()
            self._queue(None)

    def _forget(self) -> None:
        self._live.cancel()
        self._sweep.cancel()
        self._cells.clear()
        self._by_level.drop()

    def _queue(self, ids: Sequence[str] | None) -> None:
        self._by_level.drop(ids)  # a key may depend on the verdict
        self._waiting.update(dict.fromkeys(self._document.pack.rows if ids is None else ids))
        self._touch(ids)

    def _touch(self, ids: Sequence[str] | None) -> None:
        self._recount.update(self._document.pack.rows if ids is None else ids)
        self.touched.emit(ids)

    def _carry_on(self) -> None:
        self._start_jobs()
        self.changed.emit()

    def _start_jobs(self) -> None:
        self._follow_settings()
        level = self._document.level
        if (cell := level and self._cell(level)) is not self._live_cell:
            self._waiting.update(dict.fromkeys(self._live_ids))  # the sweep passed it over while it was selected
            self._live_cell, self._live_ids = cell, [level.id] if level else []
            self._live.cancel()
            if self._pause.interval():
                self._pause.start()
        if self._started and level and not (self._live.busy or self._pause.isActive()) and (step := self._step(level)):
            own = self._cell(level)
            self._live.start(step, lambda found: self._record({own: found}, [level.id]))
        if self._started and self._wanted_by and self._waiting and not self._sweep.busy:
            self._sweep_on()

    def _sweep_on(self) -> None:
        """A level that is not ready is queued again when its verdict or its rating comes."""
        pack, batch, passed = self._document.pack, dict[Cell[T], tuple[str, Work]](), list[str]()
        first = (each for ids in self._first.values() for each in ids if each in self._waiting)
        most = 0 if self._verdicts.sweeping else 5 * _MOST_AT_ONCE  # those out of sight must not slow the verdicts
        for level_id in dict.fromkeys([*first, *islice(self._waiting, most)]):
            if len(batch) == _MOST_AT_ONCE:
                break
            level = pack.find(level_id)
            if level and level is not self._document.level and (step := self._step(level)):
                batch.setdefault(self._cell(level), (level_id, step))
            else:
                del self._waiting[level_id]
                passed.append(level_id)
        self._touch(passed)  # a level with the same puzzle may have brought them their results

        def work(watch: Watcher) -> dict[Cell[T], T | None]:
            deadline, found = time.monotonic() + _SWEEP_SECONDS, dict[Cell[T], T | None]()
            for cell, (_, step) in batch.items():
                found[cell] = step(watch)
                if time.monotonic() > deadline:
                    break
            return found

        def done(found: dict[Cell[T], T | None] | None) -> None:
            found = dict.fromkeys(batch) if found is None else found
            self._record(found, [batch[cell][0] for cell in found])

        if batch or (most and self._waiting):
            self._sweep.start(work, done)

    def _record(self, found: Mapping[Cell[T], T | None], ids: list[str]) -> None:
        for cell, result in found.items():
            cell.done, cell.result = True, result
        self._touch(ids)
        self._carry_on()
