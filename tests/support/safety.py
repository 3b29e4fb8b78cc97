"""For the tests of autosaves, backups and outside changes."""

from designer import LEFT
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from pourwright.app.files import autosaver, file_watch, reloader
from pourwright.core.formats.json.pack_reading import read_pack


def hurry(monkeypatch):
    monkeypatch.setattr(autosaver, "DELAY", 20)
    monkeypatch.setattr(file_watch, "QUIET", 10)
    monkeypatch.setattr(file_watch, "POLL", 10**6)  # so that the watches are what is tested
    monkeypatch.setattr(reloader, "GRACE", 20)


def puzzles(path):
    return [level.puzzle for level in read_pack(path).pack.levels]


def click(banner, text):
    QApplication.processEvents()
    buttons = (each for each in banner.findChildren(QToolButton) if each.isVisible())
    QTest.mouseClick(next(each for each in buttons if each.text() == text), LEFT)


def entries(menu):
    """What the menu would offer if it were opened now, up to its first separator."""
    menu.aboutToShow.emit()
    found = []
    for action in menu.actions():
        if action.isSeparator():
            break
        found += [action] * action.isEnabled()
    return found
