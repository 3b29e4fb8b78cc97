"""The only modal boxes: a real question, and the choice of a file."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

_ANY_FILE = "All files (*)"


def ask(
    parent: QWidget, title: str, question: str, safe: str, risky: str, *, also: str = "", cancel: bool = True
) -> str:
    """The text of the button chosen; empty for Cancel. Enter gives the safe answer, as does Escape with no Cancel."""
    others = QMessageBox.StandardButton.Cancel if cancel else QMessageBox.StandardButton.NoButton
    box = QMessageBox(QMessageBox.Icon.Question, title, question, others, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answers = {
        safe: box.addButton(safe, QMessageBox.ButtonRole.AcceptRole),
        risky: box.addButton(risky, QMessageBox.ButtonRole.DestructiveRole),
    }
    if also:
        answers[also] = box.addButton(also, QMessageBox.ButtonRole.ActionRole)
    box.setDefaultButton(answers[safe])
    if not cancel:
        box.setEscapeButton(answers[safe])
    box.exec()
    box.deleteLater()
    return next((text for text, button in answers.items() if button is box.clickedButton()), "")


def file_to_open(parent: QWidget, title: str, folder: Path | None, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder or ""), f"{kinds};;{_ANY_FILE}")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return next(iter(_chosen(dialog)), None)


def files_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> list[Path]:
    dialog = QFileDialog(parent, title, str(folder), f"{kinds};;{_ANY_FILE}")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog)


def folder_to_open(parent: QWidget, title: str, folder: Path) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(dialog)), None)


def file_to_save(parent: QWidget, title: str, suggestion: Path, kinds: str, suffix: str) -> Path | None:
    """`suffix` is added to a name that has none. The dialog asks before a file is replaced."""
    dialog = QFileDialog(parent, title, str(suggestion.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggestion.name)
    return next(iter(_chosen(dialog)), None)


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
    dialog.deleteLater()
    return paths


def file_stem(name: str, otherwise: str) -> str:
    """A suggestion that is one plain file name, whatever the thing is called."""
    return " ".join("".join(c if c.isalnum() or c in " -_" else " " for c in name[:60]).split()) or otherwise
