"""Which parts of a board have to be painted again, while a level with no blockers is edited."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QMarginsF, QRectF

from ...core.sort.arrangement import slots_of
from ...core.sort.level import SortLevel
from ..board.skin import Scene
from .tube_layout import TubeLayout

SPILL = QMarginsF(9, 9, 9, 9)  # pixels: how far a tube's number, a ring or a button's outline may pass its box
_MOST_TUBES = 16  # painted one by one


def changed_boxes(layout: TubeLayout, before: Scene, after: Scene) -> list[QRectF] | None:
    """`layout` is that of `after`. None where more may differ than single tubes and the button that adds one."""
    old, new = before.position, after.position
    if not (_is_plain(before) and _is_plain(after) and before.palette is after.palette):
        return None
    if before.symbols != after.symbols or not (old is new or _stand_alike(old, new)):
        return None
    tubes = {*_singled_out(before), *_singled_out(after), *_differing(old, new)}.intersection(range(layout.count))
    if len(tubes) > _MOST_TUBES:
        return None
    boxes = [layout.adder(), *(layout.handle(index) | layout.buttons(index)[0] for index in tubes)]
    return [box + SPILL for box in boxes]


def _is_plain(scene: Scene) -> bool:
    """Nothing is drawn that spans tubes, or that takes one from its place."""
    if scene.marked or scene.marks or scene.arranging or scene.held or scene.shake or scene.fading or scene.move:
        return False
    if not scene.editing or (scene.pair and scene.pair[0] == "move-tube"):
        return False
    return not (scene.position.goal or [tube for tube in scene.position.tubes if tube.special])


def _stand_alike(old: SortLevel, new: SortLevel) -> bool:
    return replace(old, tubes=new.tubes) == new and slots_of(old) == slots_of(new)


def _singled_out(scene: Scene) -> Iterator[int]:
    spots = scene.hover and scene.hover.spot, scene.cursor, scene.caret, *(scene.pair or ())[1:]
    yield from (spot.column for spot in spots if spot)
    yield from _differing(scene.position, scene.ghost or scene.position)


def _differing(old: SortLevel, new: SortLevel) -> list[int]:
    pairs = enumerate(zip(old.tubes, new.tubes, strict=False))
    return [index for index, (one, other) in pairs if one is not other and one != other]
