"""The canvas's art as textures."""

import math
from collections.abc import Callable, Hashable

import moderngl
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ....core.sort.preview.show import TubeShow
from ...common.pictures import painted
from .framing import BasePainter

BOLD = 1.45  # the size of signs, against the canvas's, so that they can be read on a phone

_STEPS = 18  # pictures of something as it opens
_MOST_TEXELS = 1024  # along a quad


def in_steps(share: float) -> float:
    return round(share * _STEPS) / _STEPS


def box_of(area: QRectF) -> tuple[float, float, float, float]:
    """The art has y down, and a quad has y up."""
    return area.left(), -area.bottom(), area.right(), -area.top()


class ArtPainter(BasePainter[TubeShow]):
    def picture(
        self, name: Hashable, area: QRectF, draw: Callable[[QPainter], None], finer: float = 1
    ) -> moderngl.Texture:
        """Its sharpness goes by octaves, so that dragging a dock's edge does not paint hundreds."""
        wanted = finer * 2 ** math.ceil(math.log2(min(max(self.camera.scale, 16), 256)))
        texels = min(wanted, _MOST_TEXELS / max(area.width(), area.height()))
        size = math.ceil(area.width() * texels), math.ceil(area.height() * texels)
        return self.gl.picture(("blocker", name, size), lambda: painted(size, area, draw))
