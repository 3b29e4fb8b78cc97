"""Keeping a copy of unsaved work, apart from its file, for as long as it is unsaved."""

import contextlib
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import Qt, QTimer, Signal, Slot

from ...core.formats.json.pack_writing import PackEncoder
from ...core.pack.model import Pack
from ...core.runtime.errors import FileError
from ...solver.search.budget import Cancelled
from ...widgets.common.banner import Banner
from ...widgets.common.parts import Tone
from ..document import Draft
from ..shell.controller import Controller, Services
from .autosave_store import AutosaveFile, Note

DELAY = 1000  # ms from the first edit that is not yet kept; later edits don't put it off
_TURN = 0.003  # seconds of encoding
_LONGEST_REST = 0.02  # seconds between turns
_YIELD_FOR = 2.0  # seconds; after this it stops yielding, since a late autosave is worse than a slow stroke


class _Throttle:
    """Encoding holds Python's lock, which a stroke needs hundreds of times. So it takes turns between events."""

    def __init__(self, call_when_free: Callable[[Callable[[], None]], None]) -> None:
        self.unwanted, self.urgent = Event(), Event()
        self._call_when_free = call_when_free
        self._rested = self._began = time.perf_counter()

    def yield_to_interface(self) -> None:
        if (now := time.perf_counter()) - self._rested > _TURN:
            if self.unwanted.is_set():
                raise Cancelled
            if not self.urgent.is_set() and now - self._began < _YIELD_FOR:
                free = Event()
                self._call_when_free(free.set)
                free.wait(_LONGEST_REST)
            self._rested = time.perf_counter()


class Autosaver(Controller):
    """It has a thread of its own: a write must never queue behind the solver, nor overtake a removal."""

    _posted = Signal(object)  # something to call on the interface thread

    def __init__(self, services: Services, encoder: PackEncoder, folder: Path) -> None:
        super().__init__(services)
        self._encoder, self._folder = encoder, folder
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._autosave: AutosaveFile | None = None
        self._kept: Pack | None = None  # what the autosave holds, or is about to
        self._kept_draft: Draft | None = None  # and what it holds on top of that
        self._writing: Future[None] | None = None
        self._throttle = _Throttle(self._posted.emit)
        self._told = self._closed = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self.banner = Banner()
        self._timer.timeout.connect(self._write)
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        for signal in (self._document.changed, self._document.save_state_changed, self._document.drafted):
            signal.connect(self._review)
        self._document.leaving.connect(self._drop)
        self._events.closed.connect(self._close)

    @property
    def settled(self) -> bool:
        """Whether there is no edit that a kill would lose."""
        return not self._behind and self._writing is None

    def adopt(self, autosave: AutosaveFile) -> None:
        """The open pack came from this claimed autosave, which now stays until the pack is saved or discarded."""
        self._drop()
        self._autosave, self._kept, self._kept_draft = autosave, self._document.pack, None

    def flush(self) -> None:
        """Keep every edit before returning, as the process may be about to end."""
        if not self._closed:
            self._events.finish_typing.emit()
            self._wait()
            self._write()
            self._wait()

    @property
    def _unsaved(self) -> bool:
        return self._document.modified or self._document.draft is not None

    @property
    def _behind(self) -> bool:
        return self._unsaved and (self._document.pack is not self._kept or self._document.draft is not self._kept_draft)

    def _review(self) -> None:
        if self._closed:
            return
        if not self._unsaved:
            self._drop()
        elif self._behind and not self._timer.isActive():
            self._timer.start()

    def _write(self) -> None:
        if self._writing or not self._behind:
            return
        document, path = self._document, self._document.path
        self._timer.stop()
        autosave = self._autosave = self._autosave or AutosaveFile.fresh(self._folder)
        pack = self._kept = document.pack
        draft = self._kept_draft = document.draft
        throttle = self._throttle = _Throttle(self._posted.emit)
        name = path.name if path else pack.name[:80] or "Untitled"
        note = Note(name, str(path or ""), len(pack.levels), "".join(document.selection[:1]))

        def work() -> None:
            with contextlib.suppress(Cancelled):
                data = self._encoder.encode(draft.edit(pack) if draft else pack, throttle.yield_to_interface)
                autosave.write(data, note)

        self._writing = self._worker.submit(work)
        self._writing.add_done_callback(lambda writing: self._posted.emit(partial(self._finish, writing)))

    @Slot(object)
    def _call(self, call: Callable[[], None]) -> None:
        call()

    def _wait(self) -> None:
        if self._writing:
            self._throttle.urgent.set()
            self._finish(self._writing)

    def _finish(self, writing: Future[None]) -> None:
        if writing is not self._writing:
            return
        error, self._writing = writing.exception(), None
        if error is None:
            self._told = False
            self.banner.hide()
            if not self._timer.isActive():  # it ran out during this write, if there are newer edits
                self._write()
            return
        self._kept = None
        self._review()
        if not self._told:
            self._told = True
            text = f"Autosave is failing, so a crash would lose your unsaved edits. {error}."
            self.banner.say(Tone.WARNING, text, self._act["save"])
            if not isinstance(error, FileError):
                raise error

    def _drop(self) -> None:
        self._timer.stop()
        if self._autosave:
            self._throttle.unwanted.set()
            self._worker.submit(self._autosave.remove)
            self.banner.hide()
        self._autosave = self._kept = self._writing = None

    def _close(self) -> None:
        self._drop()
        self._closed = True
        self._worker.shutdown()
