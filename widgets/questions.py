"""The only modal boxes: a real question, and the choice of a file."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask(parent: QWidget, title: str, question: str, safe: str, risky: str, *, cancel: bool = True) -> str:
    """The text of the button chosen; empty for Cancel. Enter gives the safe answer, as does Escape with no Cancel."""
    others = QMessageBox.StandardButton.Cancel if cancel else QMessageBox.StandardButton.NoButton
    box = QMessageBox(QMessageBox.Icon.Question, title, question, others, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answers = {
        safe: box.addButton(safe, QMessageBox.ButtonRole.AcceptRole),
        risky: box.addButton(risky, QMessageBox.ButtonRole.DestructiveRole),
    }
    box.setDefaultButton(answers[safe])
    if not cancel:
        box.setEscapeButton(answers[safe])
    box.exec()
    box.deleteLater()
    return next((text for text, button in answers.items() if button is box.clickedButton()), "")


def chosen_path(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def file_stem(name: str, otherwise: str) -> str:
    """A suggestion that is one plain file name, whatever the thing is called."""
    return " ".join("".join(c if c.isalnum() or c in " -_" else " " for c in name[:60]).split()) or otherwise
