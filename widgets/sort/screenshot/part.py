"""Sort's screenshots, for its skin. Nothing is loaded until a picture comes."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from ....core.colour.palette import Palette
from ...board.screenshots import Area, ScreenshotReview, Screenshots
from ...board.skin import Skin

if TYPE_CHECKING:
    from PIL import Image


class SortScreenshots(Screenshots):
    def __init__(self, skin: Skin) -> None:
        self._skin = skin

    def read(
        self, picture: "Image.Image", palette: Palette, area: Area | None, check_cancelled: Callable[[], None]
    ) -> Any:
        from ....core.sort.screenshot.reading import read_board

        return read_board(picture, palette, area, check_cancelled)

    def review(
        self, parent: QWidget, name: str, picture: "Image.Image", palette: Palette, waiting: int
    ) -> ScreenshotReview:
        from .review import BoardReview

        return BoardReview(parent, name, picture, palette, waiting, self._skin)
