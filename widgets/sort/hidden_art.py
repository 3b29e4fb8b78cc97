"""What a hidden unit is made of: dark, slanting bands. No colour of a palette has a pattern."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QGradient, QLinearGradient

SMOKE, SMOKE_BAND = "#181622", "#36304a"  # as in hidden.glsl


def smoke(origin: QPointF, width: float) -> QLinearGradient:
    """For a tube of this width. The bands run on from one unit to the next."""
    bands = QLinearGradient(origin, origin + QPointF(0.07, 0.1) * max(width, 20))
    bands.setSpread(QGradient.Spread.ReflectSpread)
    bands.setStops([(0.42, QColor(SMOKE)), (0.58, QColor(SMOKE_BAND))])
    return bands
