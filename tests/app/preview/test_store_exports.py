from boards import STUCK
from designer import LEFT, accept
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def test_the_editor_writes_a_set_and_never_replaces_one_unasked(launch, tmp_path):
    designer, folder = launch(STUCK), tmp_path / "listing"
    (kept := folder / "play-feature" / "level-001-1-start.png").parent.mkdir(parents=True)
    kept.write_text("retouched")
    designer.editor.act["export-store"].trigger()
    dialog = QApplication.activeModalWidget()
    for key, tick in dialog.ticks.items():
        if tick.isChecked() != (key == "play-feature"):
            QTest.mouseClick(tick, LEFT, pos=QPoint(8, tick.height() // 2))
    designer.answering(folder, "Use a new folder in it")
    accept(dialog)
    assert designer.editor.export_job.progress.isVisible()
    designer.wait(lambda: designer.editor.alert.text)
    unsolved = "No solution of level 1 is known, so only the start was drawn."
    assert designer.editor.alert.text == f"Exported 1 file to {folder / 'set 2'}. {unsolved}"
    assert kept.read_text() == "retouched"
    with Image.open(folder / "set 2" / kept.relative_to(folder)) as picture:
        assert (picture.size, picture.mode) == ((1024, 500), "RGB")
