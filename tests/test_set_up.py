"""The scripts under packaging/, with installers that only record what they are asked."""

import importlib.util
import subprocess
from pathlib import Path

import pytest


def script(name):
    spec = importlib.util.spec_from_file_location(name, Path(__file__).parents[1] / f"packaging/{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def environment(tmp_path, monkeypatch):
    module = script("environment")
    module.VENV, module.PYTHON, module.ran = tmp_path, tmp_path / "python", []

    def run(command, **_):
        module.ran.append(" ".join(map(str, command)))
        module.PYTHON.touch()
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(module.shutil, "which", lambda program: program != "Xvfb")
    return module


def test_only_what_is_missing_is_installed_and_it_is_announced(environment, capsys):
    environment._loads = lambda library: library != "libxcb-cursor.so.0"
    environment.prepare(for_tests=True)
    assert environment.ran[1].endswith("--no-install-recommends libxcb-cursor0 xvfb")
    assert environment.ran[-1].endswith("--editable .[dev]")
    assert "apt-get: libxcb-cursor0 xvfb" in capsys.readouterr().err


def test_a_second_start_installs_nothing(environment):
    environment._loads = lambda _: True
    environment.prepare(for_tests=False)
    first = list(environment.ran)
    environment.prepare(for_tests=False)
    assert environment.ran == first != []


def test_nothing_is_compiled_and_a_failure_says_where_there_are_wheels(environment, monkeypatch):
    def run(command, **_):
        return subprocess.CompletedProcess(command, int("--only-binary=:all:" in command))

    environment._loads = lambda _: True
    monkeypatch.setattr(subprocess, "run", run)
    with pytest.raises(SystemExit, match=r"exist for Python 3\.11 to 3\.15 on Linux.*This is Python 3"):
        environment.prepare(for_tests=False)


def test_the_notices_hold_qts_licences_on_a_system_that_has_no_texts_of_its_own(tmp_path):
    notices = script("notices")
    notices._COMMON, notices.distributions = tmp_path / "missing", list
    notices.write_notices([], tmp_path / "NOTICES.txt")
    text = (tmp_path / "NOTICES.txt").read_text("utf-8")
    titles = "GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE", "ICU License", "Upstream-Name: HarfBuzz"
    assert [title for title in (*titles, "src/3rdparty/pcre2", "src/3rdparty/libwebp") if title not in text] == []
