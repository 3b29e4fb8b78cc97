"""Pictures and films as the bytes of a file. Films are encoded frame by frame, so long ones fit in memory."""

import io
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

from .h264 import find_encoder, i420
from .mp4 import mp4

STILLS = {"png": "PNG", "jpg": "JPEG", "jpeg": "JPEG", "webp": "WEBP"}
_CLEAR = 255  # the index of a GIF's pixels that did not change


class Film(NamedTuple):
    frames: Iterator[Image.Image]  # RGB, all of one size
    length: int
    fps: int
    silent_track: bool = False  # of an MP4


def encode_still(picture: Image.Image, suffix: str) -> bytes:
    picture.save(out := io.BytesIO(), STILLS[suffix], quality=92)
    return out.getvalue()


def check_encoder(suffix: str) -> None:
    if suffix == "mp4":
        find_encoder()


def _gif(film: Film) -> bytes:
    """Each frame holds only what changed, with a palette of its own."""
    patches: list[tuple[Image.Image, tuple[int, int], int]] = []  # each with its place and its frame's number
    out, shown = io.BytesIO(), None

    def flush(until: int) -> None:
        patch, place, since = patches.pop()
        lasts = 10 * (round(100 * until / film.fps) - round(100 * since / film.fps))
        settings = {"duration": lasts, "disposal": 1, "transparency": _CLEAR, "include_color_table": True}
        out.writelines(GifImagePlugin.getdata(patch, place, **settings))

    for number, frame in enumerate(film.frames):
        pixels = np.asarray(frame)
        changed = np.ones(pixels.shape[:2], bool) if shown is None else (pixels != shown).any(axis=2)
        if shown is None:
            out.writelines(GifImagePlugin.getheader(Image.new("P", frame.size), info={"loop": 0})[0])
        shown, rows, columns = pixels, np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        if len(rows):
            if patches:
                flush(number)
            window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            patches.append((_indexed(pixels[window], changed[window]), (int(columns[0]), int(rows[0])), number))
    flush(film.length)
    return out.getvalue() + b";"


def _indexed(pixels: np.ndarray, changed: np.ndarray) -> Image.Image:
    wanted = pixels[changed]
    _, firsts, kinds, counts = np.unique(wanted @ (1 << 16, 1 << 8, 1), True, True, True)
    # By the root of their counts: the backdrop must neither take the whole palette nor break into bands.
    weights = np.sqrt(counts).astype(int)
    reduced = Image.fromarray(np.repeat(wanted[firsts], weights, axis=0)[None]).quantize(_CLEAR)
    indexes = np.full(changed.shape, _CLEAR, np.uint8)
    indexes[changed] = np.asarray(reduced)[0, np.cumsum(weights) - 1][kinds]
    indexed, colours = Image.fromarray(indexes), (reduced.getpalette() or [])[: 3 * _CLEAR]
    indexed.putpalette(colours + [0] * (768 - len(colours)))
    return indexed


class _FrameSequence(Image.Image):
    """One picture with many frames, which is how Pillow takes a film without holding all of it."""

    def __init__(self, film: Film) -> None:
        super().__init__()
        self.n_frames, self._frames, self._at = film.length, film.frames, -1
        self.seek(0)

    def tell(self) -> int:
        return self._at

    def seek(self, frame: int) -> None:
        if frame > self._at:  # Pillow seeks back once it has finished
            shown = next(self._frames)
            self.im, self._mode, self._size, self._at = shown.im, shown.mode, shown.size, frame


def _webp(film: Film) -> bytes:
    settings = {"duration": 1000 / film.fps, "loop": 0, "quality": 85, "method": 2, "kmin": 30, "kmax": 60}
    _FrameSequence(film).save(out := io.BytesIO(), "WEBP", save_all=True, **settings)
    return out.getvalue()


def _mp4(film: Film) -> bytes:
    first = next(film.frames)
    frames = find_encoder()(map(i420, chain([first], film.frames)), first.size, film.fps)
    return mp4(frames, first.size, film.fps, silent_track=film.silent_track)


FILMS: dict[str, Callable[[Film], bytes]] = {"gif": _gif, "webp": _webp, "mp4": _mp4}
