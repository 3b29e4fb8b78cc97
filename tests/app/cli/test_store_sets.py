import av
import pytest
from boards import EASY, STUCK, TINY, TINY_PLAN, write_levels

from pourwright.core.formats.exporters.store_presets import APP_STORE, FPS, GOOGLE_PLAY, Kind, Preset
from pourwright.core.formats.importers.importing import import_path
from pourwright.core.sort.level import Move
from pourwright.widgets.preview import store_film
from pourwright.widgets.preview.exports import PictureSettings
from pourwright.widgets.preview.store_set import store_set

SOLVED = TINY, {"solution": TINY_PLAN}


def written(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_the_sizes_keep_the_rules_of_google_play_and_of_h264_level_4():
    for preset in (*APP_STORE, *GOOGLE_PLAY):
        short, long = sorted(preset.size)
        if preset.kind is Kind.FILM:
            assert (short % 2, long % 2, -(-short // 16) * -(-long // 16) <= 8192) == (0, 0, True)
        elif preset in GOOGLE_PLAY and preset.kind is Kind.SCREENSHOTS:
            assert 1080 <= short < long <= min(2 * short, 3840)


def test_render_writes_a_preset_and_replaces_only_when_forced(cli, file, qapp):
    write_levels(file, EASY, STUCK)
    folder, arguments = file.parent / "listing", ("--preset", "Play-Feature", "--draft")
    (kept := folder / "play-feature" / "level-002-1-start.png").parent.mkdir(parents=True)
    kept.write_text("retouched")
    for more, words in (
        (("--levels", "2"), "--force"),
        (("--levels", "1-4"), "pack: 3–4"),
        (("--sheet",), "no --sheet"),
    ):
        ran = cli("render", file, "-o", folder, *arguments, *more)
        assert (ran.status, words in ran.err, kept.read_text()) == (2, True, "retouched")
    assert cli("render", file, "-o", folder, *arguments, "--levels", "#2", "--force").status == 0
    assert (written(folder), kept.read_bytes()[1:4]) == (["play-feature/level-002-1-start.png"], b"PNG")


@pytest.fixture
def settings(file, qapp):
    write_levels(file, SOLVED, STUCK, SOLVED)
    return PictureSettings(import_path(file).pack, "", (32, 64), hud=False, draft=True)


@pytest.fixture
def plan_of(settings):
    return lambda row: settings.pack.levels[row].solution or ()


@pytest.mark.slow
def test_a_set_has_three_moments_and_a_film_of_the_right_length(settings, plan_of, tmp_path, monkeypatch):
    monkeypatch.setattr(store_film, "FILM_SECONDS", (1, 2))  # which even the last move overruns
    presets = Preset("a", "", (48, 96)), Preset("b", "", (32, 64), Kind.FILM)
    made = store_set(settings, presets, [2], plan_of, lambda _: None)
    assert list(made.files) == ["a/level-003-1-start.png", "a/level-003-2-move.png", "a/level-003-3-win.png", "b.mp4"]
    assert len(set(made.files.values())) == 4
    (tmp_path / "b.mp4").write_bytes(made.files["b.mp4"])
    with av.open(tmp_path / "b.mp4") as film:
        assert (sum(1 for _ in film.decode(video=0)), len(film.streams.audio)) == (2 * FPS, 1)


def test_a_short_film_goes_on_and_a_long_one_is_hurried_and_then_begins_later(settings, plan_of, monkeypatch):
    def cut(least, most, chosen):
        monkeypatch.setattr(store_film, "FILM_SECONDS", (least, most))
        made = store_film.cut_to_length(settings, chosen, plan_of, lambda: None)
        assert round(least * FPS) <= made.length <= round(most * FPS)
        return made

    whole = cut(0.1, 29, [0]).length / FPS
    assert cut(2.5 * whole, 4 * whole, [2])[:3] == ((2, 0, 2), 1, 0)
    hurried = cut(0.1, round(whole * FPS - 3) / FPS, [0, 1, 2])
    assert hurried[:3] == ((0,), 1.25, 0)
    assert cut(0.1, 3.5, [0])[:3] == ((0,), 2, len(TINY_PLAN) - 1)


def test_a_film_passes_over_a_level_that_is_too_large_to_draw(qapp, file, monkeypatch):
    pack = import_path(write_levels(file, TINY, TINY.with_tubes([*TINY.tubes, *[TINY.tubes[-1]] * 120]))).pack
    plan = [Move(**move) for move in TINY_PLAN]
    monkeypatch.setattr(store_film, "FILM_SECONDS", (9, 29))
    cut = store_film.cut_to_length(PictureSettings(pack, "", (32, 64)), [0], lambda _: plan, lambda: None)
    assert set(cut.rows) == {0} and len(cut.rows) > 1
