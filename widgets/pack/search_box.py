"""The field that finds levels, above the table and in the pack list."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from ...core.pack.level_search import Search
from ...core.pack.model import Level
from ..common.parts import Mark, Tone, label, row


class SearchBox(QLineEdit):
    """`remark` is for its owner to place."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True, maxLength=1_000_000)
        self.setAccessibleName(name)
        self.setToolTip("Level numbers such as 3, 17, 40-45, or a pasted column; or words of a name, note, label or id")
        self.search, self.remark, self._words = Search(), QWidget(), label(wrap=True)
        self.remark.setLayout(row(Mark(16, "alert", Tone.WARNING), self._words, grow=self._words))
        self.remark.hide()
        self.textChanged.connect(self._read)

    def _read(self, text: str) -> None:
        self.search = Search.of(text)

    @property
    def said(self) -> str:
        return self._words.text()

    def say(self, text: str) -> None:
        self._words.setText(text)
        self.remark.setVisible(bool(text))

    def say_lacking(self, levels: Sequence[Level]) -> None:
        self.say(self.search.lacking(levels))
