import pytest
from boards import digits
from designer import CTRL

from pourwright.core.game.rules import PlayState


@pytest.mark.preview
def test_paint_see_it_proved_play_by_hints_save_and_reopen(launch, tmp_path):
    designer = launch()
    assert (len(designer.document.pack.levels), designer.document.row) == (30, 0)
    designer.key("N", CTRL)
    for tube, units in enumerate(["1233", "2113", "3221"]):
        for slot, colour in enumerate(units):
            designer.pick_colour(int(colour))
            designer.click(tube, slot)
    assert digits(designer.puzzle) == ["1233", "2113", "3221", "", ""]
    assert designer.verdict() == "Solvable in 7 moves"
    designer.press("store")

    designer.press("play")
    for _ in range(7):
        designer.press("hint")
        move = designer.canvas.scene.move
        designer.click(move.source)
        designer.click(move.target)
    assert designer.editor.play_mode.session.play_state is PlayState.WON
    assert designer.editor.play_mode.notice.text == "Solved in 7 moves. That is the shortest way."
    assert digits(designer.puzzle) == ["1233", "2113", "3221", "", ""]

    designer.answering(tmp_path / "world")
    designer.press("save")
    assert not designer.window.isWindowModified()
    assert designer.window.close()

    again = launch()
    assert (again.document.path, again.document.pack) == (tmp_path / "world.json", designer.document.pack)
    assert len(again.document.level.solution) == 7
    assert again.verdict() == "Solvable in 7 moves"
