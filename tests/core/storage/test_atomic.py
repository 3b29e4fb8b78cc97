import errno
import os
import resource
import signal
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from pourwright.core.runtime.errors import FileError
from pourwright.core.storage.atomic import check_writable, write_atomically


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "pack.json"
    path.write_bytes(b"old")
    return path


def assert_untouched(path):
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "chmod"), (Path, "replace")])
def test_a_failure_at_any_step_leaves_the_old_file_alone(old, monkeypatch, owner, step):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(FileError, match=r"pack\.json: can't be saved: no space left"):
        write_atomically(old, b"new")
    assert_untouched(old)


def test_a_real_short_write_leaves_the_old_file_alone(old):
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(FileError, match="too large"):
            write_atomically(old, b"x" * 5000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert_untouched(old)


def test_a_read_only_file_stays_as_it_is(old):
    old.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        write_atomically(old, b"new")
    assert_untouched(old)


def test_links_and_permissions_survive(old):
    old.chmod(0o640)
    link = old.with_name("link.json")
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_a_forbidden_folder_is_tried_once(old, monkeypatch):
    """On Windows, `tempfile` takes the refusal for a name in use, and goes on to the next."""
    check_writable(old)
    assert_untouched(old)
    tried = []

    def refuse(path, *_):
        tried.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as windows, pytest.raises(FileError, match="denied"):
        windows.setattr(os, "open", refuse)
        windows.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        check_writable(old)
    assert len(tried) == 1
