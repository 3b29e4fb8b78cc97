"""Opening a screenshot, for a game to read its board from."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from ...preview.artwork import decoded
from ...runtime.errors import FileError, cause_of

MAX_SIDE = 8192  # pixels
_KEPT_SIDE = 3000  # a larger picture is scaled down


def open_screenshot(path: Path) -> Image.Image:
    """Raises FileError."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(path.name, "is not a picture file")
        with path.open("rb") as file:
            return flattened(decoded(path.name, file, MAX_SIDE))
    except OSError as error:
        raise FileError(path.name, cause_of(error)) from None


def flattened(picture: Image.Image) -> Image.Image:
    """From RGBA to RGB. Clear parts become dark or light, whichever the outlines beside them are not."""
    picture.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    cover = picture.getchannel("A")
    if cover.getextrema()[0] == 255:
        return picture.convert("RGB")
    rim = (np.asarray(cover) > 96) & (np.asarray(cover.filter(ImageFilter.MinFilter(3))) <= 96)
    dark = rim.any() and np.median(np.asarray(picture.convert("L"))[rim]) < 110
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white" if dark else "black"), picture).convert("RGB")
