"""The script behind the README's two commands, with installers that only record what they are asked."""

import importlib.util
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def environment(tmp_path, monkeypatch):
    spec = importlib.util.spec_from_file_location("environment", Path(__file__).parents[1] / "packaging/environment.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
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
