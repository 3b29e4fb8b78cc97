"""What all painting code does with a QPainter."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QGradient, QPainter, QPen, QPixmap, QPixmapCache

Colour = QColor | str
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


def pixmap(size: QSize | QSizeF, paint: Callable[[QPainter], object], density: float = 1) -> QPixmap:
    """Painted on a clear ground."""
    picture = QPixmap((QSizeF(size) * density).toSize())
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return picture


def cached_pixmap(key: str, make: Callable[[], QPixmap]) -> QPixmap:
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = make()
        QPixmapCache.insert(key, picture)
    return picture


@contextmanager
def local(painter: QPainter, origin: QPointF | None = None, across: float = 1, down: float = 0) -> Iterator[None]:
    """Draw from another origin, at a scale that is even unless `down` is given. The painter's state is put back."""
    painter.save()
    painter.translate(origin or QPointF())
    painter.scale(across, down or across)
    try:
        yield
    finally:
        painter.restore()


def set_colours(
    painter: QPainter, fill: Colour | QGradient | None, outline: Colour | None = None, thickness: float = 1
) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill) if isinstance(fill, str) else fill)
    painter.setPen(Qt.PenStyle.NoPen if outline is None else QPen(QColor(outline), thickness))


def set_font(painter: QPainter, pixels: int, *, bold: bool) -> None:
    font = painter.font()
    font.setPixelSize(pixels)
    font.setBold(bold)
    painter.setFont(font)


def draw_text(painter: QPainter, box: QRect | QRectF, text: str, colour: Colour, flags: int = CENTRED) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(box, flags, text)
