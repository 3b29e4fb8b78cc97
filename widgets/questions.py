"""The one kind of modal box: a real question."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def ask(parent: QWidget, title: str, question: str, safe: str, risky: str) -> str:
    """The text of the button chosen; empty for Cancel. Enter gives the safe answer."""
    box = QMessageBox(QMessageBox.Icon.Question, title, question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answers = {
        safe: box.addButton(safe, QMessageBox.ButtonRole.AcceptRole),
        risky: box.addButton(risky, QMessageBox.ButtonRole.DestructiveRole),
    }
    box.setDefaultButton(answers[safe])
    box.exec()
    box.deleteLater()
    return next((text for text, button in answers.items() if button is box.clickedButton()), "")
