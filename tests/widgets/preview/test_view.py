import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from pourwright.core.formats.importers.importing import import_path
from pourwright.resources import FOLDER
from pourwright.widgets.preview.exports import PictureSettings
from pourwright.widgets.preview.view import View


@pytest.mark.parametrize(("demo", "announced"), [("liquid", False), ("rinse", True), ("aequor", True)])
def test_the_pointer_is_announced_only_for_a_show_that_follows_it(qtbot, demo, announced):
    view, aims, spots = View(), [], set()
    qtbot.addWidget(view)
    view.resize(270, 585)
    view.shown = PictureSettings(import_path(FOLDER / "packs" / f"{demo}.json").pack, "png", (1, 1)).screen(0)
    view.set_on_show(True)
    view.aimed.connect(aims.append)
    for point in (QPointF(x, y) for x in range(0, 270, 15) for y in (240, 300)):
        spots.add(view.spot_at(point))
        none = Qt.MouseButton.NoButton
        view.mouseMoveEvent(
            QMouseEvent(QEvent.Type.MouseMove, point, point, none, none, Qt.KeyboardModifier.NoModifier)
        )
    assert len(spots) > 2
    assert bool(aims) == announced
