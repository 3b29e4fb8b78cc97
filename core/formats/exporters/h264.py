"""H.264 from whichever encoder is at hand: PyAV's x264, or else OpenH264, which the bundle has."""

import importlib.util
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from PIL import Image

from ...runtime.errors import CannotShow
from . import openh264

# It takes pictures in I420, their size and their rate. It gives each one's NAL units after start codes, in that order.
Encoder = Callable[[Iterable[bytes], tuple[int, int], int], Iterator[bytes]]

_TO_BT709 = (
    *(0.182586, 0.614231, 0.062007, 16),
    *(-0.100644, -0.338572, 0.439216, 128),
    *(0.439216, -0.398942, -0.040274, 128),
)


def find_encoder() -> Encoder:
    if importlib.util.find_spec("av"):
        return x264
    if openh264.library():
        return openh264.encode
    raise CannotShow('MP4 needs PyAV, which comes with the extra "films", or OpenH264; GIF and WebP work without them')


def i420(picture: Image.Image) -> bytes:
    """In BT.709's limited range, which players and stores take a film to have."""
    luma, *chroma = picture.convert("RGB", _TO_BT709).split()
    return b"".join(plane.tobytes() for plane in (luma, *(each.reduce(2) for each in chroma)))


def x264(pictures: Iterable[bytes], size: tuple[int, int], fps: int) -> Iterator[bytes]:
    import av

    codec: Any = av.CodecContext.create("libx264", "w")
    codec.width, codec.height = size
    codec.pix_fmt, codec.framerate, codec.time_base = "yuv420p", Fraction(fps), Fraction(1, fps)
    codec.colorspace = codec.color_primaries = codec.color_trc = 1  # BT.709
    codec.options = {"crf": "17", "preset": "fast", "bf": "0", "g": str(2 * fps)}  # B-frames would come out of order
    for number, picture in enumerate(pictures):
        frame = av.VideoFrame.from_ndarray(np.frombuffer(picture, np.uint8).reshape(-1, size[0]), "yuv420p")
        frame.pts = number
        yield from map(bytes, codec.encode(frame))
    yield from map(bytes, codec.encode(None))
