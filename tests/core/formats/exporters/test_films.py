import io

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from pourwright.core.formats.exporters.films import FILMS, Film

PLACES = [0, 0, 0, 16, 32, 32, 48, 0, 0]  # of a square, which sometimes stands still


def frame(place):
    picture = Image.new("RGB", (64, 48), (20, 40, 120))
    picture.paste((230, 60, 50), (place, 16, place + 16, 32))
    return picture


def played(data, suffix):
    """Each picture, with the millisecond at which it appears."""
    if suffix == "mp4":
        with av.open(io.BytesIO(data)) as film:
            return [(each.time * 1000, each.to_image()) for each in film.decode(video=0)], film.duration / 1000
    shown, clock = [], 0
    for each in ImageSequence.Iterator(Image.open(io.BytesIO(data))):
        shown.append((clock, each.convert("RGB")))
        clock += each.info["duration"]
    return shown, clock


@pytest.mark.parametrize("suffix", FILMS)
@pytest.mark.parametrize("fps", [25, 30])
def test_a_film_shows_each_frame_at_its_time(suffix, fps):
    shown, length = played(FILMS[suffix](Film(map(frame, PLACES), len(PLACES), fps)), suffix)
    assert length == pytest.approx(1000 * len(PLACES) / fps, abs=6)
    for number, place in enumerate(PLACES):
        picture = [picture for at, picture in shown if at <= 1000 * (number + 0.5) / fps][-1]
        error = np.abs(np.asarray(picture, int) - np.asarray(frame(place), int))
        assert error.mean() < (1 if suffix == "gif" else 4)
