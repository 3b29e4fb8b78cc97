import io

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from pourwright.core.formats.exporters import films, h264, openh264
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


@pytest.mark.parametrize("encoder", [h264.x264, pytest.param(openh264.encode, marks=pytest.mark.slow)])
def test_either_encoder_makes_an_mp4_that_the_stores_take(monkeypatch, encoder):
    monkeypatch.setattr(films, "find_encoder", lambda: encoder)
    pictures = [frame(place).resize((86, 70)) for place in PLACES * 8]  # no multiple of 16
    data = FILMS["mp4"](Film(iter(pictures), len(pictures), 30, silent_track=True))
    shown, length = played(data, "mp4")
    assert (length, [round(at) for at, _ in shown]) == (2400, [round(1000 * number / 30) for number in range(72)])
    for (_, picture), wanted in zip(shown, pictures, strict=True):
        assert np.abs(np.asarray(picture, int) - np.asarray(wanted, int)).mean() < 4
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(io.BytesIO(data)) as film:
        video, audio = film.streams
        assert (video.codec.name, video.profile, video.average_rate, video.colorspace) == ("h264", "High", 30, 1)
        assert (audio.codec.name, audio.layout.name, audio.rate) == ("aac", "stereo", 48_000)
        sound = np.hstack([each.to_ndarray() for each in film.decode(audio)])
        assert (sound.any(), sound.shape[1] / 48_000) == (False, pytest.approx(2.4, abs=0.03))
        film.seek(2_200_000)
        assert 1 < next(film.decode(video)).time <= 2.2
