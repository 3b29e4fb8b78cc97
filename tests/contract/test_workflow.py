"""A designer's whole round, the same for every registered game."""

import json
from dataclasses import replace

import pytest
from designer import CTRL, Designer
from PIL import Image

from pourwright.app.cli.main import run
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.editing import Spot
from pourwright.core.game.interface import plan_fault
from pourwright.core.game.registry import GAMES
from pourwright.core.game.rules import PlayState
from pourwright.widgets.registry import SKINS

EVERY_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.fixture
def pack_file(game, tmp_path):
    """Three generated levels."""
    curve, path = tmp_path / "curve.json", tmp_path / "pack.json"
    curve.write_text(json.dumps({"game": game.key, "tiers": [{"levels": 3}]}))
    assert run(["generate", "--curve", str(curve), "-o", str(path)]) == 0
    return path


@pytest.fixture
def designer(qtbot, pack_file, tmp_path, no_preview):
    yield (opened := Designer(tmp_path, pack_file))
    opened.leave()
    assert not (tmp_path / "logs").exists(), (tmp_path / "logs" / "pourwright.log").read_text()


def spots(designer):
    """Every cell that the arrow keys reach."""
    skin, position = SKINS[designer.document.pack.game], designer.canvas.scene.position
    return sorted({skin.step(position, Spot(column, row), 0, 0) for column in range(30) for row in range(30)})


@EVERY_GAME
@pytest.mark.preview
def test_edit_undo_save_and_reopen(game, designer, pack_file):
    original, saved = designer.document.pack, pack_file.read_bytes()
    brush = designer.editor.brush.colour
    spot = next(
        s for s in spots(designer) if game.editing.tools[0].apply(designer.puzzle, [s], brush) != designer.puzzle
    )
    designer.click(*spot)
    edited = designer.document.pack
    assert (edited.levels[0].solution, edited.levels[1:], len(designer.steps)) == (None, original.levels[1:], 1)
    assert designer.verdict() != "Checking…"
    designer.key("S", CTRL)
    assert read_pack(pack_file).pack == edited != original
    designer.key("Z", CTRL)
    designer.key("S", CTRL)
    assert pack_file.read_bytes() == saved
    designer.editor.files.new_actions[game.key].trigger()
    assert designer.editor.files.open(pack_file) and designer.document.pack == original


@EVERY_GAME
def test_solve_and_win_by_hints_from_off_the_stored_solution(game, designer):
    level = designer.document.level
    assert designer.verdict() == f"Solvable in {len(level.solution)} {game.wording.move_noun}s"
    designer.document.change_level("Forget", level.with_solution(()))
    designer.press("play")
    playing = designer.editor.play_mode
    designer.verdict()
    designer.editor.shared_game.playthrough.solution = ()
    for left in range(len(level.solution), 0, -1):
        designer.key("H")
        designer.wait(lambda left=left: f"{left} {game.wording.move_noun}" in designer.editor.play_mode.notice.text)
        playing.session.play(designer.canvas.scene.move)
    assert playing.session.play_state is PlayState.WON


@EVERY_GAME
def test_generate_in_the_window_matches_the_command(game, designer):
    from_command = designer.document.pack
    designer.press("delete-level")
    designer.press("generate")
    designer.wait(lambda: len(designer.steps) == 2)
    pack = designer.document.pack  # whose slots have kept their ids
    expected = (replace(made, id=level.id) for made, level in zip(from_command.levels, pack.levels, strict=True))
    assert pack == replace(from_command, levels=tuple(expected))
    assert not any(plan_fault(game, game.rules.start(level.puzzle), level.solution) for level in from_command.levels)


@EVERY_GAME
def test_every_command_takes_the_pack(game, pack_file, tmp_path, capsys):
    capsys.readouterr()
    for command, key, value in (("solve", "shortest", True), ("replay", "won", True), ("check", "faults", [])):
        assert run([command, str(pack_file), "--json"]) == 0
        assert [json.loads(line)[key] for line in capsys.readouterr().out.splitlines()] == [value] * 3
    before = pack_file.read_bytes()
    assert (run(["analyze", str(pack_file), "--store"]), pack_file.read_bytes()) == (0, before)


@EVERY_GAME
def test_render_draws_the_start_and_a_move(qapp, game, pack_file, tmp_path):
    stills, out = [], tmp_path / "a.png"
    for flags in ([], ["--move", "1", "--at", "0.6"]):
        assert (
            run(
                [
                    "render",
                    str(pack_file),
                    "-o",
                    str(out),
                    "--size",
                    "180x320",
                    "--no-hud",
                    *flags,
                ]
            )
            == 0
        )
        stills.append(Image.open(out).convert("RGB"))
    assert stills[0].tobytes() != stills[1].tobytes()
    assert all(len(still.getcolors(10**6)) > 200 for still in stills)
