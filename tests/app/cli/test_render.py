import base64
import subprocess
import sys

import av
import numpy as np
import pytest
from boards import EASY, STUCK, TINY, TINY_PLAN, level, plan, write_levels
from PIL import Image
from uncompiled_kernels import as_installed

pytestmark = pytest.mark.usefixtures("qapp")  # or `render` would make one with no screen, for the tests after it
SMALL = ("--size", "90x160", "--draft")


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def test_a_still_is_drawn_with_no_display_and_whatever_platform_qt_is_set_to(file):
    write_levels(file, EASY)
    environment = {key: value for key, value in as_installed().items() if key != "DISPLAY"}
    out = file.with_name("Ünï.PNG")
    command = [sys.executable, "-m", "pourwright", "render", file, "-o", out, "--move", "2", "--at", "0.5"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert pixels(out).shape == (960, 540, 3)
    assert (np.abs(pixels(out).astype(int) - (210, 9, 30)).max(axis=2) < 40).mean() > 0.01


@pytest.mark.parametrize("look", ["balls-2d", "liquid-3d", "particles-2d"])
def test_a_still_is_repeatable_and_differs_through_the_move(cli, file, look):
    write_levels(file, STUCK, TINY)
    out, stills = file.with_suffix(".png"), []
    for at in (0, 0.5, 1, 0.5):
        assert cli("render", file, "-o", out, "--level", 2, "--look", look, "--move", 1, "--at", at, *SMALL).status == 0
        stills.append(out.read_bytes())
    assert len(set(stills)) == 3
    assert stills[1] == stills[3]


def test_a_stored_solution_is_shown_only_if_it_wins(cli, file):
    longer = plan((0, 2, 1), (1, 3, 1), (3, 0, 1), (1, 2, 1))
    roomy = level("12", "21", "", "", capacity=2)
    write_levels(file, (roomy, {"solution": longer}), (roomy, {"solution": longer[:2]}))
    arguments = "render", file, "-o", file.with_suffix(".png"), "--move", 4, *SMALL
    assert cli(*arguments).status == 0
    assert "level 2: --move 4: its solution has 3 moves" in cli(*arguments, "--level", 2).err


@pytest.mark.parametrize("suffix", ["gif", "webp", "mp4"])
def test_a_film_runs_from_the_start_to_the_win_card(cli, file, suffix):
    write_levels(file, (TINY, {"solution": TINY_PLAN}))
    out, start = file.with_suffix(f".{suffix}"), file.with_suffix(".png")
    assert cli("render", file, "-o", out, "--fps", 8, "--speed", 2, *SMALL).status == 0
    cli("render", file, "-o", start, *SMALL)
    if suffix == "mp4":
        with av.open(out) as film:
            frames = [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]
    else:
        with Image.open(out) as film:
            frames = [np.asarray(film.seek(n) or film.convert("RGB")) for n in range(film.n_frames)]
    assert len(frames) > 20
    assert np.abs(frames[0].astype(int) - pixels(start)).mean() < 5
    red, green, blue = frames[-1][-len(frames[-1]) // 6 :].astype(int).transpose(2, 0, 1)
    assert (green > np.maximum(red, blue) + 40).mean() > 0.08  # the win's button


def test_a_contact_sheet_has_every_level_even_those_that_cannot_be_played_or_drawn(cli, file):
    write_levels(file, level("1111"), level("2222"), level("1"), level(*[""] * 200), STUCK, (TINY, {"name": "<b>\n"}))
    out = file.with_suffix(".png")
    assert cli("render", file, "-o", out, "--sheet", "--size", "100x100").status == 0
    sheet = pixels(out)
    assert sheet.shape == (200, 300, 3)
    assert [sheet[55, x].argmax() for x in (50, 150)] == [0, 2]  # red, then blue


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-o a.bmp", "a.bmp: the extension must say"),
        ("-o a.gif --sheet", "a still is .png"),
        ("-o gone/a.png", "a.png: can't be saved"),
        ("-o a.png --look clay", "--look clay: a sort pack has the looks balls-2d, balls-3d, liquid-2d"),
        ("-o a.png --level 9", "--level 9"),
        ("-o a.png --level 0", "--level 0"),
        ("-o a.png --size 540", "is not like 540x960"),
        ("-o a.png --size 99999x99999", "from 16 to 4096"),
        ("-o a.png --at 0.5", "--at needs --move"),
        ("-o a.png --move 1 --at nan", "not a number"),
        ("-o a.png --move 4", "its solution has 3 moves"),
        ("-o a.mp4 --size 91x160", "must be even"),
        ("-o a.gif --level 2", "level 2: there is no solution to show, because it is unsolvable"),
        ("-o a.png --level 3", "level 3: the preview draws at most 120 tubes"),
    ],
)
def test_what_cannot_be_rendered_gets_one_message_and_no_file(cli, file, monkeypatch, arguments, words):
    write_levels(file, TINY, STUCK, level(*[""] * 200))
    monkeypatch.chdir(file.parent)
    ran = cli("render", file, *arguments.split())
    assert (ran.status, ran.err.count("\n"), list(file.parent.iterdir())) == (2, 1, [file])
    assert words in ran.err


def test_a_damaged_asset_is_named_rather_than_left_out(cli, file):
    write_levels(file, TINY, preview={"tubeMask": {"name": "flask.png", "base64": base64.b64encode(b"no").decode()}})
    assert 'pack.json: "tubeMask": flask.png: is not a whole' in cli("render", file, "-o", file.with_suffix(".png")).err
