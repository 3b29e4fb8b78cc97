import sys

import pytest

from pourwright.core.game.registry import GAMES
from pourwright.core.runtime.errors import FileError
from pourwright.core.storage.folders import plugin_folder

SORT = GAMES["sort"]


def source(name, about=""):
    return f"from pourwright import Profile\n\nMINE = Profile({name!r}, about={about!r})\n"


@pytest.fixture
def folder(plugins, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("POURWRIGHT_HOME", str(tmp_path))
        plugin_folder().mkdir(parents=True)
        plugins.forget()
        yield plugin_folder()


def test_profiles_come_from_the_folder_an_entry_point_and_a_named_file(plugins, folder, tmp_path, monkeypatch):
    (folder / "a.py").write_text(source("from-folder") + source("shared", "the folder's").replace("MINE", "OTHER"))
    (folder / "_draft.py").write_text("raise SystemExit")
    (site := tmp_path / "site" / "studio-1.dist-info").mkdir(parents=True)
    (site / "METADATA").write_text("Name: studio\nVersion: 1\n")
    (site / "entry_points.txt").write_text("[pourwright.plugins]\nstudio = studio_rules\n")
    (site.parent / "studio_rules.py").write_text(source("installed"))
    monkeypatch.syspath_prepend(site.parent)
    (named := tmp_path / "named.py").write_text(source("shared", "named"), "utf-16")
    plugins.load(named)
    assert (SORT.profiles.installed(), plugins.faults) == ({"from-folder": "", "installed": "", "shared": "named"}, [])
    del sys.modules["studio_rules"]


def test_a_file_that_never_ends_is_stopped_and_the_others_load(plugins, folder, impatient):
    (folder / "a.py").write_text("while True:\n    try:\n        pass\n    except Exception:\n        pass\n")
    (folder / "b.py").write_text(source("sound"))
    assert SORT.profiles.installed() == {"sound": ""}
    assert plugins.faults == [f"{folder / 'a.py'}: it did not return; look for a loop that never ends"]


def test_a_name_that_two_plugins_give_is_refused(folder):
    for name in ("a.py", "b.py"):
        (folder / name).write_text(source("twice"))
    fault = SORT.profiles.under("twice").rules_fault
    assert fault == f'the rule profile "twice" is defined more than once, in {folder / "a.py"} and {folder / "b.py"}'


def test_a_game_stays_the_same_object_until_its_profile_is_reloaded(plugins, folder, tmp_path):
    (folder / "a.py").write_text(source("mine", "old"))
    before = SORT.profiles.under("mine")
    (other := tmp_path / "other.py").write_text(source("other"))
    plugins.load(other)
    assert SORT.profiles.under("mine") is before
    (folder / "a.py").write_text(source("mine", "new"))
    plugins.reload()
    assert (before.rules.profile.about, SORT.profiles.under("mine").rules.profile.about) == ("old", "new")
    (folder / "a.py").write_text(source("mine") + "1 / 0\n")
    plugins.reload()
    assert SORT.profiles.under("mine").rules_fault.endswith("a.py, line 4: ZeroDivisionError: division by zero")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def rule(:\n", "line 1: SyntaxError"),
        ("\nimport sys; sys.exit(3)\n", "line 2: SystemExit: 3"),
        ("import no_such_module\n", "line 1: ModuleNotFoundError"),
        (source(" "), "line 3: ValueError: a profile's name must be text"),
        ("\0", ": .*null bytes"),
        (None, ": can't be read: no such file"),
    ],
)
def test_a_file_that_does_not_load_is_named_with_its_line(plugins, tmp_path, text, message):
    if text:
        (tmp_path / "bad.py").write_text(text)
    with pytest.raises(FileError, match=f"^{tmp_path}.bad.py(, )?{message}"):
        plugins.load(tmp_path / "bad.py")


def test_a_named_file_that_breaks_lets_no_other_rules_take_its_names(plugins, folder, tmp_path):
    (folder / "a.py").write_text(source("mine", "installed"))
    (named := tmp_path / "named.py").write_text(
        source("mine", "named") + "import pourwright; pourwright.register(MINE)"
    )
    plugins.load(named)
    assert SORT.profiles.under("mine").rules.profile.about == "named"
    named.write_text("1 / 0")
    plugins.reload()
    assert "ZeroDivisionError" in SORT.profiles.under("mine").rules_fault
    named.unlink()
    plugins.reload()
    assert (SORT.profiles.under("mine").rules.profile.about, plugins.faults) == ("installed", [])
