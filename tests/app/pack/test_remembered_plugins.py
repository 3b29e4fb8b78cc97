import pytest
from boards import TINY
from safety import click

from pourwright.app.pack.remembered_plugins import RememberedPlugins
from pourwright.app.preferences import Preferences

PLUGIN = "from pourwright import Profile\nP = Profile('mine')\n"


def test_a_plugin_is_remembered_only_if_asked_and_a_missing_one_gets_a_banner(launch, plugins, tmp_path):
    kept, gone, new = (tmp_path / name for name in ("kept.py", "gone.py", "new.py"))
    kept.write_text(PLUGIN)
    new.write_text("")
    (preferences := Preferences(tmp_path / "settings")).set("plugins", [str(gone), str(kept), 7])
    designer = launch(TINY, ruleProfile="mine")
    rules = designer.editor.rule_profiles
    assert not designer.document.game.rules_fault
    assert rules.banner.text.startswith(f"A remembered plug-in did not load: {gone}: can't be read")
    click(rules.banner, "Forget it")
    designer.answering(new)
    designer.editor.act["load-plugin"].trigger()
    assert (rules.banner.text, preferences.get("plugins", [])) == ("", [str(kept)])
    click(designer.editor.alert, "Load it at every start")
    rules.remembered_menu.aboutToShow.emit()
    entries = rules.remembered_menu.actions()
    assert [(each.text(), each.isChecked()) for each in entries] == [(str(kept), True), (str(new), True)]
    entries[0].trigger()
    assert (preferences.get("plugins", []), designer.steps) == ([str(new)], [])


def test_one_that_ended_the_last_start_is_left_out_until_it_is_asked_for(plugins, tmp_path):
    (file := tmp_path / "mine.py").write_text("raise KeyboardInterrupt")
    (preferences := Preferences(tmp_path)).set("plugins", [str(file)])
    with pytest.raises(KeyboardInterrupt):
        RememberedPlugins(preferences)
    remembered = RememberedPlugins(preferences)
    assert "was left out" in remembered.faults[str(file)]
    file.write_text("1 / 0")
    remembered.try_again()
    assert "line 1: ZeroDivisionError" in remembered.faults[str(file)]
    file.write_text(PLUGIN)
    assert (RememberedPlugins(preferences).faults, plugins.named_files) == ({}, [str(file)])


def test_one_that_another_editor_has_forgotten_is_not_brought_back(plugins, tmp_path):
    (file := tmp_path / "mine.py").write_text(PLUGIN)
    (preferences := Preferences(tmp_path)).set("plugins", [str(file)])
    remembered = RememberedPlugins(preferences)
    (tmp_path / "pourwright.ini").write_text("[General]\nplugins=[]\n")
    remembered.remember("other.py", True)
    assert remembered.files == ["other.py"]
