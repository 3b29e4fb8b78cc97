"""A level's score, and each part's share of it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core.curve.difficulty import Share
from ..common.painting import set_colours
from ..common.parts import ElidedLabel, column, compact, label, row
from ..common.theme import current


class _Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: Sequence[Share] = ()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, len(self.shares) * (self.fontMetrics().height() + 12))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics = current(), self.fontMetrics()
        indent = max((metrics.horizontalAdvance(share.label) for share in self.shares), default=0) + 10
        largest = max((share.most for share in self.shares), default=1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, share in enumerate(self.shares):
                line = QRect(0, index * (metrics.height() + 12), self.width(), metrics.height())
                points = f"+{share.points:.0f}" if share.words else ""
                painter.setPen(QColor(theme.ink))
                painter.drawText(line, Qt.AlignmentFlag.AlignLeft, share.label)
                painter.drawText(line, Qt.AlignmentFlag.AlignRight, points)
                room = line.adjusted(indent, 0, -metrics.horizontalAdvance(points) - 6, 0)
                painter.setPen(QColor(theme.faint))
                painter.drawText(room, metrics.elidedText(share.words, Qt.TextElideMode.ElideLeft, room.width()))
                for amount, colour in ((share.most, theme.line), (share.points, theme.accent)):
                    set_colours(painter, colour)
                    painter.drawRoundedRect(QRectF(0, line.bottom() + 3, line.width() * amount / largest, 4), 2, 2)


class DifficultyCard(QWidget):
    """The score and its buttons. `parts` stands further down the panel, and shows and hides with it."""

    def __init__(self, *steps: QAction) -> None:
        super().__init__()
        self.setAccessibleName("Difficulty")
        self.setToolTip("A model of difficulty from 0 to 100. It has not been fitted to real players.")
        self.score = label(role="headline")
        self.aim = ElidedLabel("faint")
        self.note = label(role="faint", wrap=True)
        self.bars = _Bars()
        top = row(self.score, self.aim, row(*map(compact, steps), spacing=3), grow=self.aim)
        self.setLayout(top)
        self.parts, self._heading = QWidget(), label("Points that add up to the score", "headline")
        self.parts.setToolTip("Each part adds its points to the score. Its grey bar shows the most that it could add.")
        self.parts.setLayout(column(self._heading, self.bars, self.note, spacing=5))
        self.hide()

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.parts.setVisible(visible)

    def show_waiting(self, shares: Sequence[Share]) -> None:
        """Empty rows hold the place, so that the panel does not jump with every stroke."""
        self.show_score("Score …", shares, "", "")

    def show_score(self, score: str, shares: Sequence[Share], aim: str, note: str) -> None:
        self.score.setText(score)
        self.aim.setText(aim)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self._heading.setVisible(bool(shares))
        if shares != self.bars.shares:
            before, self.bars.shares = self.bars.shares, shares
            if len(before) != len(shares):
                self.bars.updateGeometry()
            self.bars.update()
        parts = (f"{share.label}: {share.words}, {share.points:.0f} points" for share in shares)
        self.setAccessibleDescription(". ".join([score, *parts]))
        self.show()
