"""Handling the operating system's signals in the event loop."""

import signal
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier


@contextmanager
def handling_signals(handlers: Mapping[str, Callable[[], object]]) -> Iterator[None]:
    """`handlers` go by signal name. Signals that this system lacks, or was told to ignore, are skipped.

    A Python handler would not run while Qt is idle, and otherwise could run in the middle of an edit. So the signal
    only sends its number through a socket that Qt listens to.
    """
    known = {int(getattr(signal, name)): handler for name, handler in handlers.items() if hasattr(signal, name)}
    known = {number: handler for number, handler in known.items() if signal.getsignal(number) != signal.SIG_IGN}

    def answer() -> None:
        if handler := known.get(reader.recv(1)[0]):
            handler()

    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(answer)
        wakeup = signal.set_wakeup_fd(writer.fileno())
        before = {number: signal.signal(number, lambda *_: None) for number in known}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
            signal.set_wakeup_fd(wakeup)
            notifier.setEnabled(False)
