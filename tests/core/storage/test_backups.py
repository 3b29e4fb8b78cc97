import pytest

from pourwright.core.storage import backups as module
from pourwright.core.storage.backups import PER_FILE, Backups, Kind, Version
from pourwright.core.storage.contents import digest_of


@pytest.fixture
def backups(tmp_path):
    return Backups(tmp_path / "backups")


def keep(backups, path, *texts, kind=Kind.SAVED):
    for text in texts:
        backups.keep(path, Version(text.encode(), digest_of(text.encode()), 3, kind, 1e9))


def kept(backups, path):
    return [backup.file.read_text() for backup in backups.of(path)]


def test_a_file_keeps_its_last_few_versions_once_each_and_the_losers_of_conflicts(backups, tmp_path):
    path = tmp_path / f"{'ü.&' * 70}.json"
    keep(backups, path, "m", kind=Kind.MINE)
    keep(backups, path, *"12345675")
    assert kept(backups, path) == [*"57643"[:PER_FILE], "m"]
    assert (backups.of(path)[0].levels, backups.of(path)[0].written) == (3, 1e9)


def test_backups_follow_the_file_and_not_its_name(backups, tmp_path):
    (tmp_path / "link.json").symlink_to(tmp_path / "a" / "pack.json")
    keep(backups, tmp_path / "a" / "pack.json", "a")
    keep(backups, tmp_path / "b" / "pack.json", "b")
    assert kept(backups, tmp_path / "link.json") == ["a"]


@pytest.mark.parametrize(("limit", "value", "left"), [("MOST_FILES", 2, 2), ("MOST_BYTES", 7, 3), ("MOST_BYTES", 1, 1)])
def test_the_oldest_go_when_all_together_are_too_many(backups, tmp_path, monkeypatch, limit, value, left):
    monkeypatch.setattr(module, limit, value)
    keep(backups, tmp_path / "0", "xx")
    (backups.folder / "not ours.json").touch()
    for name in "1234":
        keep(backups, tmp_path / name, "xx")
    assert [name for name in "01234" if kept(backups, tmp_path / name)] == list("01234"[-left:])
    assert (backups.folder / "not ours.json").exists()
