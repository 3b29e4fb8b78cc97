"""Reading files off the interface thread."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog

from ...core.formats.importers.cancelling import cancelled_by
from ...core.runtime.errors import FileError
from ...solver.search.budget import Watcher
from ..jobs import Jobs, JobSlot
from ..window.main_window import Window

T = TypeVar("T")

QUICK = 0.15  # seconds; a read that ends sooner gets no dialog


def as_job(read: Callable[[], T]) -> Callable[[Watcher], T | FileError]:
    """A file that can't be read is a result, and no failure of the job."""

    def work(watch: Watcher) -> T | FileError:
        try:
            with cancelled_by(lambda: watch(0.0)):
                return read()
        except FileError as error:
            return error

    return work


def wait_for_read(window: Window, jobs: Jobs, name: str, read: Callable[[], T]) -> T | FileError | None:
    """None if the designer cancels, the window closes, or the job fails, which `jobs` reports.

    Events are handled only behind a modal dialog, so nothing can start another read or edit the pack by hand meanwhile.
    """
    results: list[T | FileError] = []
    ended, slot, job = Event(), JobSlot(jobs), as_job(read)

    def work(watch: Watcher) -> None:
        try:
            results.append(job(watch))
        finally:
            ended.set()

    slot.start(work, lambda _: dialog.accept())
    try:
        if not ended.wait(QUICK):
            dialog = _progress_dialog(window, name)
            accepted = dialog.exec()
            dialog.deleteLater()
            if not accepted:
                return None
    finally:
        slot.cancel()
    return results[0] if results else None


def _progress_dialog(window: Window, name: str) -> QProgressDialog:
    dialog = QProgressDialog(f"Reading {name[:80]}…", "Cancel", 0, 0, window)
    dialog.setWindowTitle("Reading")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumWidth(320)
    dialog.canceled.connect(dialog.reject)
    window.closed.connect(dialog.reject)
    return dialog
