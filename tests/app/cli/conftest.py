import json
from typing import NamedTuple

import pytest

from pourwright.app.cli.main import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, backups):
    return lambda *arguments: Ran(run([str(argument) for argument in arguments]), *capsys.readouterr())


@pytest.fixture
def file(tmp_path):
    return tmp_path / "pack.json"
