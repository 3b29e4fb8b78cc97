"""Spin boxes that take a number outside their range, move it to the nearest end and say so.

Qt's own drop the key that would leave the range, so that 150 in a box that ends at 100 silently becomes 15.
"""

from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QMainWindow, QSpinBox, QToolTip, QWidget

_SHOWN_FOR = 6000  # ms


class WholeBox(QSpinBox):
    def validate(self, input: str, pos: int) -> Any:
        return _past_range(self, input, pos) or super().validate(input, pos)

    def fixup(self, str: str) -> str:
        return _brought_into_range(self, str) or super().fixup(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _only_corrects(self, event):
            super().keyPressEvent(event)


class DecimalBox(QDoubleSpinBox):
    def textFromValue(self, val: float) -> str:
        return self.locale().toString(val, "g", 8).replace(self.locale().groupSeparator(), "")

    def validate(self, input: str, pos: int) -> Any:
        return _past_range(self, input, pos) or super().validate(input, pos)

    def fixup(self, str: str) -> str:
        return _brought_into_range(self, str) or super().fixup(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _only_corrects(self, event):
            super().keyPressEvent(event)


NumberBox = WholeBox | DecimalBox


def _digits(box: NumberBox, text: str) -> str:
    return text.removeprefix(box.prefix()).removesuffix(box.suffix()).strip()


def _end_passed(box: NumberBox, text: str) -> Any:
    """The end of the range that the text's number lies beyond; None if there is none."""
    locale = box.locale()
    number, is_number = locale.toDouble(_digits(box, text).replace(locale.groupSeparator(), ""))
    if is_number and number < box.minimum():
        return box.minimum()
    return box.maximum() if is_number and number > box.maximum() else None


def _past_range(box: NumberBox, text: str, caret: int) -> tuple[QValidator.State, str, int] | None:
    """Lets such a number be typed, and the minus sign that may begin it."""
    if _digits(box, text) == "-" or _end_passed(box, text) is not None:
        return QValidator.State.Intermediate, text, caret
    return None


def _brought_into_range(box: NumberBox, text: str) -> str | None:
    end = _end_passed(box, text)
    if end is None:
        return None
    low, high, used = (f"{number:,.10g}" for number in (box.minimum(), box.maximum(), end))
    _say(box, f"{box.accessibleName()}: the range is {low} to {high}, so {_digits(box, text)[:20]} became {used}.")
    return box.prefix() + box.textFromValue(end) + box.suffix()


def _say(box: NumberBox, text: str) -> None:
    """Under the box, and in the status bar, since the box may be about to close."""

    def show() -> None:
        QToolTip.showText(place, text, msecShowTime=_SHOWN_FOR)
        if isinstance(window, QMainWindow):
            window.statusBar().showMessage(text, _SHOWN_FOR)

    place = box.mapToGlobal(box.rect().bottomLeft())
    window: QWidget = box
    while parent := window.parentWidget():
        window = parent
    QTimer.singleShot(30, window, show)  # after the edit and the change of focus, which are queued and clear both


def _only_corrects(box: NumberBox, event: QKeyEvent) -> bool:
    """Enter on such a number keeps the focus here and the dialog open, so that another number can be typed at once."""
    entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    if not entered or _end_passed(box, box.text()) is None:
        return False
    box.interpretText()
    box.selectAll()
    return True
