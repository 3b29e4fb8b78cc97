import numpy as np
import pytest
from boards import TINY, TINY_PLAN, level, write_levels
from PIL import Image
from visions import CLASHING, worst_error

from pourwright.resources import FOLDER

CLEAR = level("13", "31", "", "", capacity=2)
CROWDED = level(*[[colour] for colour in range(1, 130)], capacity=1)
WORDS = "Red and Green look alike with deuteranopia (6.2)"


def test_analyze_lists_the_clashes_of_a_coloured_game(cli, file):
    write_levels(file, TINY, CLEAR, CROWDED, palette=CLASHING)
    (clash,), *others = (record["colorClashes"] for record in cli("analyze", file, "--json").records)
    assert (clash["colors"], clash["vision"], others) == ([1, 2], "deuteranopia", [[], None])
    assert cli("analyze", file).out.count(WORDS) == 1
    (record,) = cli("analyze", FOLDER / "packs" / "rinse.json", "--json", "--level", 1, "--max-nodes", 1).records
    assert "colorClashes" not in record


def test_check_gates_on_colour_only_when_asked(cli, file):
    write_levels(file, TINY, CLEAR, palette=CLASHING)
    assert [cli("check", file, *more).status for more in ((), ("--min-color-distance", 6))] == [0, 0]
    ran = cli("check", file, "--min-color-distance", 10, "--json")
    assert (ran.status, [record["faults"] for record in ran.records]) == (1, [[WORDS], []])
    assert [cli("check", file, "--min-color-distance", bad).status for bad in ("-1", "nan")] == [2, 2]
    assert "too many to compare" in cli("check", write_levels(file, CROWDED), "--min-color-distance", 1).out


@pytest.mark.parametrize(("suffix", "more"), [("png", ()), ("png", ("--sheet",)), ("gif", ("--fps", 2, "--speed", 9))])
def test_render_shows_a_vision(cli, file, qapp, suffix, more):
    write_levels(file, (TINY, {"solution": TINY_PLAN}))
    out, pictures = file.with_suffix(f".{suffix}"), []
    for vision in ("normal", "protanopia"):
        small = "--size", "60x100", "--draft", "--look", "balls-2d"
        assert cli("render", file, "-o", out, "--vision", vision, *small, *more).status == 0
        with Image.open(out) as image:
            pictures.append(np.asarray(image.convert("RGB"), int)[2:-20, 2:-2])
    plain, seen = pictures
    assert np.abs(seen[..., 0] - seen[..., 1]).max() < 8 < np.abs(plain[..., 0] - plain[..., 1]).max()
    assert suffix == "gif" or worst_error(plain, seen, "protanopia") < 1
