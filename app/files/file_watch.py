"""Noticing that a file has been written, replaced or deleted, once the writer seems to have finished."""

import os
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ...core.storage.contents import Stamp, stamp_of

QUIET = 200  # ms without a change, after which the writer is taken to have finished
POLL = 2000  # ms. Network drives send no events, and nor does a folder higher up when it is swapped.


class FileWatch(QObject):
    settled = Signal()  # the file may have changed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._stamp: Stamp = ()
        self._pending = False
        self._watcher = QFileSystemWatcher(self)
        self._quiet = QTimer(self, singleShot=True, interval=QUIET)
        self._poll = QTimer(self, interval=POLL)
        self._watcher.fileChanged.connect(self.recheck)
        self._watcher.directoryChanged.connect(self._look_soon)
        self._poll.timeout.connect(self._look_soon)
        self._quiet.timeout.connect(self._look)

    def follow(self, path: Path | None, seen: Stamp = ()) -> None:
        """`settled` follows soon, unless the file still has the stamp `seen`. None stops everything."""
        self._path, self._stamp, self._pending = path, seen, False
        self._arm()
        self._quiet.stop()
        self._poll.stop()
        if path:
            self._poll.start()
            self._quiet.start()

    def recheck(self) -> None:
        """Report again, even if the stamp is the same."""
        self._pending = True
        self._look_soon()

    def _look_soon(self) -> None:
        if self._path and not self._quiet.isActive():  # not restarted: a busy folder would put it off for ever
            self._quiet.start()

    def _look(self) -> None:
        if self._path is None:
            return
        if (stamp := stamp_of(self._path)) != self._stamp:
            self._stamp = stamp
            self._arm()
            self.recheck()
        elif self._pending:
            self._pending = False
            self.settled.emit()

    def _arm(self) -> None:
        """A watch stays with a file that has been replaced, so it is set anew. The folder's sees the file come back."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if self._path:
            target = os.path.realpath(self._path)
            for each in {target, str(Path(target).parent), os.path.realpath(self._path.parent)}:
                if os.access(each, os.R_OK):
                    self._watcher.addPath(each)  # if it fails, polling will do
