"""Between Qt's painting and Pillow's pictures. Safe on any thread."""

from collections.abc import Callable

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter


def painted(size: tuple[int, int], area: QRectF, paint: Callable[[QPainter], None]) -> Image.Image:
    """`area` is the part of the drawing that fills the picture. The painter starts with no pen."""
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size[0] / area.width(), size[1] / area.height())
        painter.translate(-area.topLeft())
        painter.setPen(Qt.PenStyle.NoPen)
        paint(painter)
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", size, bytes(plain.constBits()))
