"""The editor's window and a browser at once."""

import json
from dataclasses import replace

import pytest
from boards import EASY, TINY, level, write_levels
from designer import Designer
from phones import play_on_a_phone, pretend_wifi

from pourwright.core.formats.exporters.web_page import version_of

# Browsers trust loopback, but give no clipboard object to a page that comes from the local network.
AS_ON_A_NETWORK = """
    delete Navigator.prototype.clipboard;
    addEventListener("copy", () => (window.copied = String(getSelection())));
    const later = setTimeout;
    window.setTimeout = (call, ms) => later(call, ms === 1000 ? 100 : ms);
"""


@pytest.fixture
def designer(qtbot, tmp_path, no_preview, monkeypatch):
    pretend_wifi(monkeypatch)
    made = Designer(tmp_path, write_levels(tmp_path / "pack.json", EASY, TINY, level("111", "")))
    yield made
    made.leave()
    assert not (tmp_path / "logs").exists()


def test_the_phone_follows_the_selection_and_edits_and_sends_its_results(designer, open_page):
    def shows(text):
        designer.wait(page.get_by_text(text).first.is_visible)

    designer.pick_level(1)
    designer.wait(lambda: not any(designer.editor.verdicts.backlog()))
    url = play_on_a_phone(designer).address.text()
    page = open_page(url, before=AS_ON_A_NETWORK, viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    shows("Level 2")
    for tube in (1, 3, 2, 1, 2, 3):
        page.get_by_role("button", name=f"Tube {tube}").click()
    shows("Solved")

    page.evaluate("window.notReloaded = true")
    designer.pick_level(2)
    shows("This level is unfinished")
    assert page.evaluate("window.notReloaded")
    designer.click(1, 0)
    shows("Par 1")
    assert page.get_by_role("heading", level=1).inner_text() == "Level 3"

    serving = designer.editor.phone_play.serving  # the rating is still to come, and its reload would close the list
    designer.wait(lambda: not any(designer.editor.verdicts.backlog()))
    designer.wait(lambda: not (serving._soon.isActive() or serving._later.isActive() or serving._slot.busy))
    page.locator(f'meta[name="version"][content="{version_of(serving._page.data)}"]').wait_for(state="attached")
    shows("Par 1")
    page.keyboard.press("l")
    page.get_by_role("button", name="Level 1").click()
    designer.document.change_level("Rename", replace(designer.document.pack.levels[0], name="Opening"))
    shows("Opening")  # the player's own choice outlasts a reload
    designer.document.change("Rename", replace(designer.document.pack, name="Renamed"))
    designer.wait(lambda: "Renamed" in page.locator("title").text_content())

    page.get_by_role("button", name="Send my results").click()
    page.get_by_role("button", name="Copy").click()
    shows("Copied")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save a file").click()
    record = json.loads(saving.value.path().read_text())
    assert json.loads(page.evaluate("window.copied")) == record
    assert [(each["number"], each["result"]) for each in record["attempts"]] == [(2, "won")]
