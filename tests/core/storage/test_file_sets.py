import zipfile
from pathlib import Path

import pytest
from game_files import contents, put

from pourwright.core.runtime.errors import FileError
from pourwright.core.storage.backups import Backups
from pourwright.core.storage.file_sets import FileSet, NotOurs, replace_files

OLD = {"1.txt": b"one", "2.txt": b"two", "3.txt": b"three"}
NEW = FileSet({"1.txt": b"ONE", "2.txt": b"two", "deep/4.txt": b"four"}, imported=OLD)


@pytest.fixture
def folder(tmp_path):
    return put(tmp_path / "levels", OLD | {"3.txt.meta": b"guid", "notes.doc": b"theirs"})


def test_only_what_changed_is_touched_and_it_is_backed_up(folder, backups):
    before = (folder / "2.txt").stat().st_mtime_ns
    assert replace_files(folder, NEW, ["pack"], backups, force=False)[:2] == (2, ["3.txt"])
    assert contents(folder) == {**NEW.files, "notes.doc": b"theirs"}
    assert (folder / "2.txt").stat().st_mtime_ns == before
    assert {each.file.read_bytes() for each in backups.of_others(None)} == {b"one", b"three", b"guid"}


@pytest.mark.parametrize("name", ["1.txt", "3.txt", "deep/4.txt"])
def test_a_colleagues_file_stops_everything_unless_forced(folder, backups, name):
    before = contents(put(folder, {name: b"by a colleague"}))
    with pytest.raises(NotOurs, match=name):
        replace_files(folder, NEW, ["pack"], backups, force=False)
    assert contents(folder) == before
    replace_files(folder, NEW, ["pack"], backups, force=True)
    assert b"by a colleague" in {each.file.read_bytes() for each in backups.of_others(None)}


@pytest.mark.parametrize("failing", range(2))
@pytest.mark.parametrize("step", ["replace", "unlink"])
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(folder, backups, monkeypatch, step, failing):
    real, calls, before = getattr(Path, step), [], contents(folder)

    def flaky(path, *arguments):
        target = arguments[0] if arguments else path
        if target.is_relative_to(folder) and not target.name.startswith("."):
            calls.append(target)
            if len(calls) == failing + 1:
                raise OSError(28, "No space left on device")
        return real(path, *arguments)

    monkeypatch.setattr(Path, step, flaky)
    with pytest.raises(FileError, match="no space left"):
        replace_files(folder, NEW, ["pack"], backups, force=False)
    assert (contents(folder), (folder / "deep").exists()) == (before, False)


def test_files_that_were_written_for_another_owner_are_not_removed(folder, backups):
    replace_files(folder, FileSet(OLD, imported=OLD), ["pack"], backups, force=False)
    replace_files(folder, FileSet({"level_0001.json": b"{}"}), ["other"], backups, force=False)
    assert OLD.items() < contents(folder).items()


def test_with_no_backup_nothing_is_written(folder, backups, tmp_path):
    before = contents(folder)
    with pytest.raises(FileError, match="no backup"):
        replace_files(folder, NEW, ["pack"], Backups(put(tmp_path / "a file", {"": b""}) / "backups"), force=False)
    assert contents(folder) == before


def test_many_files_are_backed_up_as_one_archive(tmp_path, backups):
    old = {f"{n}.txt": b"old %d" % n for n in range(30)}
    folder = put(tmp_path / "levels", old)
    archive = replace_files(
        folder, FileSet(dict.fromkeys(old, b"new"), imported=old), ["pack"], backups, force=False
    ).backup
    with zipfile.ZipFile(archive) as kept:
        assert {name: kept.read(name) for name in kept.namelist()} == old


def test_files_that_belong_to_no_pack_leave_a_packs_own_as_its_own(folder, backups):
    replace_files(folder, NEW, ["pack"], backups, force=False)
    replace_files(folder, FileSet({"iphone-film.mp4": b"film"}), (), backups, force=False)
    replace_files(folder, FileSet({"1.txt": b"again"}), ["pack"], backups, force=False)
    assert contents(folder) == {"1.txt": b"again", "iphone-film.mp4": b"film", "notes.doc": b"theirs"}
