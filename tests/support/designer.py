"""Drives the real window as a designer would: with the mouse and the keyboard."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QMetaObject, QMimeData, QObject, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QCursor, QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QToolButton,
)
from shiboken6 import Shiboken

from pourwright.app.board.board_controller import EDITING_GROUPS
from pourwright.app.editor import Editor
from pourwright.app.phone import networks
from pourwright.core.game.editing import Spot
from pourwright.widgets.board.skin import Hit
from pourwright.widgets.pack.import_dialog import ImportDialog

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier

# Whatever a test or a script clicks, Play on a phone serves on loopback alone.
networks.local_networks = list


def accept(dialog):
    buttons = dialog.findChildren(QDialogButtonBox)[-1]
    QTest.mouseClick(next(b for b in buttons.buttons() if b.isDefault()), LEFT)


def unwatched_wrappers():
    """The types of wrapped objects that Qt may delete without PySide's knowing. Such a wrapper can corrupt the heap."""
    plain = (each for each in Shiboken.getAllValidWrappers() if not isinstance(each, QObject | QMetaObject))
    return {type(each) for each in plain if not (Shiboken.createdByPython(each) or Shiboken.ownedByPython(each))}


class Designer:
    def __init__(self, home, path=None):
        # The real pointer would send events of its own, at any moment, to whatever opens under it.
        QCursor.setPos(QApplication.primaryScreen().geometry().bottomRight())
        self.editor = Editor(home / "settings", home / "logs", home / "rescue")
        self.window, self.document = self.editor.window, self.editor.document
        self.canvas, self.panel = self.editor.canvas, self.editor.level.panel
        self.levels = self.editor.pack.panel.list
        self.editor.show(path)
        self.activate()
        self.wait(lambda: self.editor.started)
        self.settle()

    def activate(self, window=None):
        """With no window manager, X drops a request that comes before the window is on the screen. So ask again."""
        window = window or self.window

        def active():
            window.activateWindow()
            QApplication.sync()  # waits for X, where an earlier change of focus may still be on its way
            return QApplication.activeWindow() is window

        self.wait(active)

    def leave(self):
        self.window.blockSignals(True)  # so that nobody is asked
        self.window.close()
        self.editor.jobs.close()
        self.window.deleteLater()
        assert not unwatched_wrappers()

    @property
    def puzzle(self):
        return self.document.level.puzzle

    @property
    def game_actions(self):
        """The open game's editing actions, by key."""
        return {key: action for group in EDITING_GROUPS for key, action in self.editor.act.group(group).items()}

    @property
    def steps(self):
        history = self.document.history
        return [history.text(index) for index in range(history.index())]

    def point(self, column, row=0, **control):
        return self.canvas.place_of(Hit(Spot(column, row), **control)).center().toPoint()

    def click(self, column, row=0, button=LEFT, **control):
        QTest.mouseClick(self.canvas, button, PLAIN, self.point(column, row, **control))

    def hover(self, point, widget=None):
        """With no button down, QTest.mouseMove only asks X to move the pointer, and the event comes some time later."""
        widget, none = widget or self.canvas, Qt.MouseButton.NoButton
        places = QPointF(point), QPointF(widget.mapToGlobal(point))
        QApplication.sendEvent(widget, QMouseEvent(QEvent.Type.MouseMove, *places, none, none, PLAIN))

    def drag(self, start, *stops, widget=None):
        widget = widget or self.canvas
        QTest.mousePress(widget, LEFT, PLAIN, start)
        for stop in stops:
            QTest.mouseMove(widget, stop)
        QTest.mouseRelease(widget, LEFT, PLAIN, stops[-1])

    def key(self, key, modifier=PLAIN):
        if QApplication.focusWidget() is None:  # with no window manager, a closed dialog may hand the focus to nobody
            self.activate()
        QTest.keyClick(QApplication.focusWidget(), key, modifier)

    def type_into(self, widget, text, *, enter=True):
        widget.setFocus()
        self.key("A", CTRL)
        QTest.keyClicks(QApplication.focusWidget(), text)
        if enter:
            self.key(Qt.Key.Key_Return)

    def press(self, action):
        """Click the button that shows an action."""
        action = self.editor.act.get(action) or self.game_actions[action]
        QApplication.processEvents()
        buttons = self.window.findChildren(QToolButton)
        button = next(each for each in buttons if each.defaultAction() is action and each.isVisible())
        assert button.isEnabled(), action.text()
        QTest.mouseClick(button, LEFT)

    def pick_colour(self, colour):
        grid = self.editor.brush.panel.grid
        item = grid.item([swatch.id for swatch, _ in grid.entries].index(colour))
        QTest.mouseClick(grid.viewport(), LEFT, PLAIN, grid.visualItemRect(item).center())

    def row_point(self, row):
        return self.levels.visualRect(self.levels.rows.index(row)).center()

    def pick_level(self, row, modifier=PLAIN):
        QTest.mouseClick(self.levels.viewport(), LEFT, modifier, self.row_point(row))

    def wait(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            self.pause(5)

    def settle(self):
        """Let the window lay itself out and paint. That takes turns of the event loop, and a pause may get only one."""
        for _ in range(3):
            self.pause(2)

    def pause(self, ms):
        """Run the event loop. QTest.qWait would keep Python's lock from the workers."""
        loop = QEventLoop()
        QTimer.singleShot(ms, loop.quit)
        loop.exec()

    def verdict(self):
        self.wait(lambda: self.editor.verdicts.of(self.document.level))
        return self.panel.card.headline.text()

    def answering(self, *answers):
        """Answer the next modal dialogs: a path for a file dialog, the text of a button for a question."""
        waiting, timer = list(answers), QTimer(self.window, interval=10)

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QMessageBox):
                text = waiting.pop(0)
                QTest.mouseClick(next(b for b in dialog.buttons() if b.text().replace("&", "") == text), LEFT)
            elif isinstance(dialog, QFileDialog):
                name = dialog.findChild(QLineEdit, "fileNameEdit")
                for view in dialog.findChildren(QAbstractItemView):
                    view.clearSelection()
                name.setText(str(waiting.pop(0)))
                QTest.keyClick(name, Qt.Key.Key_Return)
            if not waiting:
                timer.stop()

        timer.timeout.connect(answer)
        timer.start()


def drop(designer, widget, *paths, text=""):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths]) if paths else data.setText(text)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, kind(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    designer.pause(20)


def in_dialog(designer, act=lambda dialog: None):
    """Once the import dialog opens, act in it and import."""

    def look():
        if isinstance(dialog := QApplication.activeModalWidget(), ImportDialog):
            timer.stop()
            try:
                act(dialog)
            finally:
                QTest.mouseClick(dialog.import_button, LEFT) if dialog.import_button.isEnabled() else dialog.reject()

    timer = QTimer(designer.window, interval=10)
    timer.timeout.connect(look)
    timer.start()
