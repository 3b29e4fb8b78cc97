from types import SimpleNamespace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel

from pourwright.widgets.common import progress_row


def test_work_that_stands_still_says_so_until_it_moves_again(qtbot, monkeypatch):
    monkeypatch.setattr(progress_row, "_PATIENCE", 1)
    row = progress_row.ProgressRow(QAction("Cancel"), "warming up")
    qtbot.addWidget(row)
    words = row.findChild(QLabel)
    row.start("Loading")
    row.show_share("1 of 4", 0.25)
    qtbot.waitUntil(lambda: words.text() == "1 of 4, warming up")
    row.show_share("1 of 4", 0.25)
    assert words.text() == "1 of 4, warming up"
    row.show_share("2 of 4", 0.5)
    assert words.text().startswith("2 of 4")
    assert "warming up" not in words.text()


def test_one_long_wait_does_not_set_the_pace(qtbot, monkeypatch):
    row = progress_row.ProgressRow(QAction("Cancel"))
    qtbot.addWidget(row)
    for now, share in ((0, 0), (2, 0.25), (102, 0.5)):
        monkeypatch.setattr(progress_row, "time", SimpleNamespace(monotonic=lambda now=now: now))
        row.show_share("Generating", share)
    assert row.findChild(QLabel).text() == "Generating, about 5 s left"
