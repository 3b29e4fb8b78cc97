"""The sceneries by their names in a style."""

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...common.pictures import painted
from . import beach, candy, cellar, garden, night
from .canvas import Canvas

_LONGEST = 3000  # points. A thin strip shows part of the scenery
_UNDER_BUTTONS = 84  # points of foreground

# The backdrop's shader draws "bubbles" itself.
SCENERIES = {
    "night": night.paint,
    "beach": beach.paint,
    "cellar": cellar.paint,
    "candy": candy.paint,
    "garden": garden.paint,
}


def scenery_picture(name: str, size: tuple[int, int], top: str, bottom: str) -> Image.Image:
    """Clear wherever the backdrop's own colours show."""
    point = max(min(size[0] / 540, size[1] / 900), max(size) / _LONGEST)
    area = size[0] / point, size[1] / point
    sunk = _UNDER_BUTTONS if size[0] > 1.2 * size[1] else 0  # with the buttons at the side, the board reaches lower

    def paint(painter: QPainter) -> None:
        SCENERIES[name](Canvas(painter, (area[0], area[1] + sunk), top, bottom))

    return painted(size, QRectF(0, 0, *area), paint)
