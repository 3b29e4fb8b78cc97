"""A seed as a bud, a flower, or a bud under a red cross. Each has its own shape, so colour is never the only cue."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ...core.aequor.level import SeedState

COLOURS = {SeedState.DRY: QColor("#4f9d4a"), SeedState.OPEN: QColor("#f0609f"), SeedState.DROWNED: QColor("#e02d2d")}


def draw_seed(painter: QPainter, box: QRectF, state: SeedState) -> None:
    painter.save()
    painter.translate(box.center().x(), box.top() + 0.84 * box.height())
    painter.scale(box.width() / 100, box.height() / 100)
    petal = QPainterPath()
    petal.cubicTo(-30, -14, -20, -48, 0, -70)
    petal.cubicTo(20, -48, 30, -14, 0, 0)
    colour = COLOURS[SeedState.OPEN if state is SeedState.OPEN else SeedState.DRY]
    painter.setPen(QPen(QColor(255, 255, 255, 220), 4, j=Qt.PenJoinStyle.RoundJoin))
    for angle in (-68, 68, -34, 34, 0) if state is SeedState.OPEN else (0,):
        painter.save()
        painter.rotate(angle)
        painter.scale(*[1 - abs(angle) / 260] * 2)
        painter.setBrush(colour.lighter(126 - abs(angle) // 2) if state is SeedState.OPEN else colour)
        painter.drawPath(petal)
        painter.restore()
    if state is SeedState.DROWNED:
        strokes = [QLineF(QPointF(-28 * way, -62), QPointF(28 * way, -6)) for way in (-1, 1)]
        for ink, thickness in ((QColor("white"), 21), (COLOURS[state], 13)):
            painter.setPen(QPen(ink, thickness, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(strokes)
    painter.restore()
