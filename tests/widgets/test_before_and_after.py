from dataclasses import replace

import numpy as np
from boards import level
from PySide6.QtGui import QColor, QImage, QPainter

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.game.editing import Spot
from pourwright.widgets.board.skin import Scene
from pourwright.widgets.level.before_and_after import paint_before_and_after
from pourwright.widgets.registry import SKINS


def test_a_changed_unit_is_large_however_many_tubes_there_are(qapp):
    old, new = (level(first, *["3333"] * 13) for first in ("3313", "3323"))
    before = Scene(old, DEFAULT_PALETTE, marked=(Spot(0, 2),), symbols=False)
    image = QImage(294, 112, QImage.Format.Format_RGBX8888)
    image.fill(0)
    with QPainter(image) as painter:
        paint_before_and_after(painter, image.rect(), SKINS["sort"], before, replace(before, position=new))
    halves = np.hsplit(np.array(image.constBits()).reshape(112, 294, 4)[..., :3].astype(int), 2)
    colours = [QColor(DEFAULT_PALETTE[colour].colour).getRgb()[:3] for colour in (1, 2)]
    areas = [[(np.abs(half - colour).max(axis=2) < 40).sum() for colour in colours] for half in halves]
    assert min(areas[0][0], areas[1][1]) > 200
    assert max(areas[0][1], areas[1][0]) < 20
