"""Rinse's look."""

from ...core.rinse.preview.show import RinseShow
from ...resources import FOLDER
from ..preview.look import PreviewLook
from .look_painter import draw

LOOK = PreviewLook("rinse-2d", "Rinse", False, FOLDER / "packs" / "rinse.json", lambda style, _: RinseShow(style), draw)
