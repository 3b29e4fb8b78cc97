import pytest
from boards import write_levels
from designer import Designer


@pytest.fixture
def launch(qtbot, tmp_path, no_preview):
    """Opens the editor: on a file, on a new file holding the levels given, or as it opens by itself."""
    opened = []

    def start(*levels, path=None, **keys):
        if levels:
            path = write_levels(tmp_path / "pack.json", *levels, **keys)
        opened.append(Designer(tmp_path, path))
        return opened[-1]

    yield start
    for designer in opened:
        designer.leave()
    assert not (tmp_path / "logs").exists(), (tmp_path / "logs" / "pourwright.log").read_text()
