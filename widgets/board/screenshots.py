"""What the editor needs from a game that can read its boards from screenshots."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QWidget

from ...core.colour.palette import Palette

if TYPE_CHECKING:
    from PIL import Image

Area = tuple[float, float, float, float]  # left, top, right and bottom, in the picture's pixels


class ScreenshotReview(QDialog):
    """Shows a reading for the designer to correct. Accepting adds the level, and rejecting drops all pictures left."""

    SKIPPED = 2  # as a result: go on to the next picture

    area_chosen = Signal(object)  # to read again; None for the whole picture

    def show_reading(self, reading: Any) -> None:
        """None if no board was found."""
        raise NotImplementedError

    def outcome(self) -> tuple[Any, str]:
        """The puzzle, and notes for its level."""
        raise NotImplementedError


class Screenshots(Protocol):
    def read(
        self, picture: "Image.Image", palette: Palette, area: Area | None, check_cancelled: Callable[[], None]
    ) -> Any:
        """Runs in a job. None if there is no board."""

    def review(
        self, parent: QWidget, name: str, picture: "Image.Image", palette: Palette, waiting: int
    ) -> ScreenshotReview:
        """`waiting` counts the pictures that come after this one."""
        ...
