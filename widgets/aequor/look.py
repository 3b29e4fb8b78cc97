"""Aequor's look."""

from ...core.aequor.preview.show import AequorShow
from ...resources import FOLDER
from ..preview.look import PreviewLook
from .look_painter import draw

LOOK = PreviewLook(
    "aequor-2d", "Aequor", False, FOLDER / "packs" / "aequor.json", lambda style, _: AequorShow(style), draw
)
