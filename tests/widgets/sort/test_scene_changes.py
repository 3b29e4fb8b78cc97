import random
from dataclasses import replace

import pytest
from boards import deal
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.game.editing import Spot
from pourwright.core.sort.level import Place, Tube
from pourwright.widgets.board.skin import Hit, Scene
from pourwright.widgets.registry import SKINS


def paint(image, area, scene):
    with QPainter(image) as painter:
        if scene.exposed is not None:
            painter.setClipRegion(scene.exposed)
        painter.fillRect(image.rect(), "grey")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        SKINS["sort"].paint(painter, area, scene)
    return image


def any_scene(rng, puzzle):
    def spot():
        return Spot(rng.randrange(len(puzzle.tubes)), rng.randrange(4))

    def edited(level):
        units = tuple(rng.randrange(5) for _ in range(rng.choice([0, 2, 3, 4, 4, 4, 4, 4, 5])))
        return level.with_tube(spot().column, Tube(units, tag=rng.choice([0, 0, 123_456])))

    position = edited(puzzle)
    extras = {
        "ghost": edited(position),
        "hover": Hit(spot(), rng.choice(["", "", "menu", "add-tube"])),
        "pair": ("swap", spot(), spot()),
        "caret": rng.choice([spot(), Spot(len(puzzle.tubes), 0)]),
        "cursor_shown": True,
    }
    return Scene(position, DEFAULT_PALETTE, editing=True, cursor=spot(), **dict(rng.sample([*extras.items()], 2)))


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(("width", "height"), [(320, 170), (700, 600)])
def test_painting_only_the_changes_gives_the_picture_that_painting_everything_does(width, height):
    rng, area, partly = random.Random(width), QRectF(12, 8, width - 24, height - 14), 0
    crowded = tuple(Place(rng.uniform(0, 4), rng.uniform(0, 1)) for _ in range(8))
    for puzzle in (deal(rng, 6), deal(rng, 6, mode="single"), replace(deal(rng, 6), places=crowded)):
        before = any_scene(rng, puzzle)
        image = paint(QImage(width, height, QImage.Format.Format_RGB32), area, before)
        for _ in range(10):
            after = any_scene(rng, puzzle)
            whole = paint(image.copy(), area, after)
            if (boxes := SKINS["sort"].changes(area, before, after)) is not None:
                exposed = sum((box.toAlignedRect() for box in boxes), QRegion())
                assert paint(image, area, replace(after, exposed=exposed)) == whole
                partly += 1
            before, image = after, whole
    assert partly > 15
