"""Showing a widget as it is seen with a colour vision deficiency."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsEffect, QWidget

from ...core.colour.vision import VisionFilter

_SHADES = 16_383  # of linear light: enough for the darkest steps of sRGB


@cache
def _curves() -> tuple[NDArray[np.float32], NDArray[np.uint32]]:
    """Tables from sRGB to linear light, and back."""
    shown, light = np.linspace(0, 1, 256), np.linspace(0, 1, _SHADES + 1)
    linear = np.where(shown > 0.04045, ((shown + 0.055) / 1.055) ** 2.4, shown / 12.92)
    return linear.astype(np.float32), np.interp(light, linear, np.arange(256)).round().astype(np.uint32)


def through(lens: VisionFilter, pixels: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """For a row of 0xAARRGGBB. Most of a widget is runs of one colour, and each run is worked out once."""
    linear, encoded = _curves()
    starts = np.flatnonzero(np.append(True, pixels[1:] != pixels[:-1]))
    firsts = pixels[starts]
    light = [linear.take(firsts >> shift & 255) for shift in (16, 8, 0)]

    def mixed(weights: tuple[float, ...]) -> NDArray[np.floating]:
        return weights[0] * light[0] + weights[1] * light[1] + weights[2] * light[2]

    seen, beyond = firsts & np.uint32(0xFF000000), mixed(lens.plane) > 0
    for shift, below, above in zip((16, 8, 0), lens.below, lens.above, strict=True):
        channel = mixed(below) if below == above else np.where(beyond, mixed(above), mixed(below))
        seen |= encoded.take((channel * _SHADES + 0.5).astype(np.intp), mode="clip") << shift
    return seen.repeat(np.diff(starts, append=len(pixels)))


class _Effect(QGraphicsEffect):
    lens: VisionFilter

    def draw(self, painter: QPainter) -> None:
        corner = QPoint()
        source = self.sourcePixmap(Qt.CoordinateSystem.DeviceCoordinates, corner, self.PixmapPadMode.NoPad)
        if source.isNull():
            return
        image = source.toImage().convertToFormat(QImage.Format.Format_ARGB32)
        pixels = np.frombuffer(image.bits(), np.uint32)
        pixels[:] = through(self.lens, pixels)
        painter.save()
        painter.setWorldTransform(QTransform())
        painter.drawImage(corner, image)
        painter.restore()


def show_through(widget: QWidget, lens: VisionFilter | None) -> None:
    """Its children too. Without a lens it is drawn as ever, at no cost."""
    effect = widget.graphicsEffect()
    if lens and not isinstance(effect, _Effect):
        widget.setGraphicsEffect(effect := _Effect(widget))
    if isinstance(effect, _Effect):
        effect.lens = lens or effect.lens
        effect.setEnabled(lens is not None)
        widget.update()
