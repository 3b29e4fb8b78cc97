import pytest
from boards import EASY, TINY, TINY_PLAN
from designer import accept
from PIL import Image
from PySide6.QtWidgets import QApplication


@pytest.mark.parametrize(
    ("action", "name", "size"),
    [pytest.param("still", "a.png", 64, marks=pytest.mark.preview), ("film", "a.gif", 64), ("sheet", "a.png", 128)],
)
def test_exports_are_written_in_the_background(launch, tmp_path, action, name, size):
    designer = launch((TINY, {"solution": TINY_PLAN}), EASY)
    designer.editor.act[f"export-{action}"].trigger()
    dialog = QApplication.activeModalWidget()
    dialog.editors["suffix"].show_value(name[2:])
    dialog.editors["width"].show_value(64)
    dialog.editors["height"].show_value(96)
    if action == "film":
        dialog.editors["fps"].show_value(4)
    designer.answering(tmp_path / name)
    accept(dialog)
    assert designer.editor.export_job.progress.isVisible()
    designer.wait(lambda: designer.editor.alert.text)
    assert designer.editor.alert.text == f"Exported {tmp_path / name}"
    with Image.open(tmp_path / name) as image:
        assert (image.size, getattr(image, "n_frames", 1) > 1) == ((size, 96), action == "film")


def test_a_cancelled_export_writes_nothing(launch, tmp_path):
    designer = launch((TINY, {"solution": TINY_PLAN}))
    designer.editor.act["export-film"].trigger()
    designer.answering(tmp_path / "a.mp4")
    accept(QApplication.activeModalWidget())
    designer.pause(300)
    designer.press("cancel-export")
    designer.wait(lambda: designer.editor.jobs.wait(0))
    assert ((tmp_path / "a.mp4").exists(), designer.editor.export_job.progress.isVisible()) == (False, False)
