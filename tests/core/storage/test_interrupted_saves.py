"""Every step of a save, with its backup, is made to fail and is killed in turn. The file is always old or new."""

import errno
import itertools
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pourwright.app.files.file_store import FileStore
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.storage.atomic import clear_leftovers
from pourwright.core.storage.backups import Backups
from pourwright.core.storage.contents import contents_of
from pourwright.core.storage.overwriting import ChangedMeanwhile, NoBackup
from pourwright.resources import DEMO_PACK

PACK = read_pack(DEMO_PACK).pack
OLD, NEW = b'{"levels": []}', encode_pack(PACK)
# Found by watching the calls that a save makes, so that a step added later is tried too.
STEPS = {"open", "read", "write", "flush", "fsync", "chmod", "replace", "mkdir", "scandir", "listdir", "stat", "close"}


def prepared(folder):
    (folder / "work").mkdir(parents=True)
    (folder / "work" / "pack.json").write_bytes(OLD)
    return folder / "work" / "pack.json"


def backups_for(path):
    return Backups(path.parent.parent / "backups")


def save(path, number=-1, mishap=None):
    """`mishap` comes just before the step with this number. Gives that step's name, if the save has so many."""
    store, found, steps, struck = FileStore(backups_for(path)), contents_of(path), itertools.count(), []

    def watch(_frame, event, function):
        is_step = event == "c_call" and function.__name__ in STEPS and not isinstance(function.__self__, str)
        if is_step and next(steps) == number:
            struck.append(function.__name__)
            mishap(function)

    sys.setprofile(watch)
    try:
        outcome = store.write(path, PACK, found)
    except Exception as error:  # noqa: BLE001  # the tests judge it
        outcome = error
    finally:
        sys.setprofile(None)
    return "".join(struck), outcome


def write_half(function):
    if function.__name__ == "write":
        function(NEW[:7])
        function.__self__.flush()


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, errno.EIO], ids=errno.errorcode.get)
def test_a_failure_at_any_step_leaves_the_old_pack_and_says_so_or_the_new_one(tmp_path, code):
    def fail(function):
        write_half(function)
        raise OSError(code, os.strerror(code))

    refused, unbacked = set(), set()
    for number in itertools.count():
        path = prepared(tmp_path / str(number))
        step, outcome = save(path, number, fail)
        if not step:
            break
        assert path.read_bytes() == (NEW if outcome is None else OLD), (step, outcome)
        assert list(path.parent.iterdir()) == [path]
        kept = [backup.file.read_bytes() for backup in backups_for(path).of(path)]
        if isinstance(outcome, NoBackup):
            unbacked.add(step)
        elif outcome is None:
            assert kept == [OLD], step
        elif not isinstance(outcome, ChangedMeanwhile):  # it could not make sure, so it asks
            assert f"pack.json: can't be saved: {os.strerror(code).lower()}" in str(outcome)
            refused.add(step)
    assert refused >= {"open", "chmod", "write", "flush", "fsync", "replace"}
    assert unbacked >= {"mkdir", "open", "write", "flush", "fsync", "replace"}


def kill_at_each_step(folder):
    """Run in a process of its own, which has no threads and so can fork cheaply."""

    def die(function):
        write_half(function)
        os.kill(os.getpid(), signal.SIGKILL)

    for number in itertools.count():
        path = prepared(folder / str(number))
        if (child := os.fork()) == 0:
            save(path, number, die)
            os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            return number


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.slow
def test_a_kill_at_any_step_leaves_the_old_pack_or_the_new_and_the_next_save_clears_up(tmp_path):
    done = subprocess.run([sys.executable, __file__, tmp_path], capture_output=True, check=True)
    seen = set()
    for number in range(json.loads(done.stdout)):
        path = tmp_path / str(number) / "work" / "pack.json"
        held, kept = path.read_bytes(), [backup.file.read_bytes() for backup in backups_for(path).of(path)]
        assert (held, kept) in ((OLD, []), (OLD, [OLD]), (NEW, [OLD]))
        seen.add((held, len(list(path.parent.parent.rglob("*.tmp")))))
        assert save(path) == ("", None)
        assert (path.read_bytes(), list(path.parent.parent.rglob("*.tmp"))) == (NEW, [])
    assert seen == {(OLD, 0), (OLD, 1), (OLD, 2), (NEW, 0)}


def test_an_outside_write_at_any_step_but_the_swap_itself_survives(tmp_path):
    lost = []
    for number in itertools.count():
        path = prepared(tmp_path / str(number))
        step, _ = save(path, number, lambda _, path=path: path.write_bytes(b"theirs"))
        if not step:
            break
        if path.read_bytes() != b"theirs":
            lost.append(step)
    assert lost == ["replace"]


def test_only_abandoned_leftovers_are_cleared(tmp_path):
    path = prepared(tmp_path)
    others = [path.with_name(f".pourwright-00000000-999999999-{digit * 12}.tmp") for digit in "ab"]
    for other in others:  # another machine's, of which only the age tells
        other.touch()
    os.utime(others[0], (0, time.time() - 3600))
    for number in range(20):
        assert save(path, number, lambda _: clear_leftovers(path.parent))[1] is None
    assert set(path.parent.iterdir()) == {path, others[1]}


if __name__ == "__main__":
    print(kill_at_each_step(Path(sys.argv[1])))
