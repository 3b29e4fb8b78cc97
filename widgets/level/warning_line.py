"""A warning about the selected level, which shows only while it has something to say."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from ..common.parts import Mark, Tone, label, row, tooltip


class WarningLine(QWidget):
    def __init__(self, name: str, icon_name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.words = label(role="faint", wrap=True)
        self._row = row(Mark(18, icon_name, Tone.WARNING), self.words, grow=self.words)
        self.setLayout(self._row)
        self.hide()

    @property
    def text(self) -> str:
        """What is on show, if anything."""
        return "" if self.isHidden() else self.words.text()

    def say(self, text: str, more: str = "") -> None:
        self.words.setText(text)
        self.words.setToolTip(tooltip(more) if more else "")
        self.setAccessibleDescription(text)
        if not text and (focus := self.focusWidget()):
            focus.clearFocus()  # or hiding would hand the keyboard to a field
        self.setVisible(bool(text))
