import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from boards import EASY, NEEDS_BOOSTER, STUCK, TINY, TINY_PLAN, deal, level, plan, write_levels
from uncompiled_kernels import as_installed

from pourwright import __version__
from pourwright.resources import FOLDER


def test_version(cli):
    assert cli("--version") == (0, f"pourwright {__version__}\n", "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_solve_answers_every_level_in_order(cli, file, jobs):
    write_levels(file, (EASY, {"solution": TINY_PLAN}), level("111"), STUCK, NEEDS_BOOSTER)
    ran = cli("solve", file, "--json", "--jobs", jobs)
    easy, invalid, stuck, boosted = ran.records
    assert (ran.status, [record["index"] for record in ran.records]) == (0, [0, 1, 2, 3])
    assert (easy["status"], easy["length"], len(easy["solution"]), easy["shortest"]) == ("solvable", 7, 7, True)
    assert (invalid["status"], invalid["reason"]) == ("invalid", "Red has 3 of 4")
    assert (stuck["status"], easy["extraLocations"], boosted["extraLocations"]) == ("unsolvable", 0, 1)


def test_solve_counts_levels_from_1_for_people_and_from_0_for_programs(cli, file):
    write_levels(file, EASY, (TINY, {"name": "[bold]\x1b[2J\n"}))
    assert [record["index"] for record in cli("solve", file, "--level", 2, "--json").records] == [1]
    assert cli("solve", file, "--level", 2).out.startswith(r'Level 2 "[bold]\x1b[2J\n": Solvable in 3 moves.')


def test_solve_says_what_a_small_budget_or_a_weight_left_unproved(cli, file):
    write_levels(file, deal(random.Random(3), 10, mode="single"))
    assert cli("solve", file, "--json", "--max-nodes", 3).records[0]["status"] == "unknown"
    (exact,), (hasty,) = (cli("solve", file, "--json", "--weight", weight).records for weight in (1, 5))
    assert hasty["shortest"] is False
    assert hasty["lowerBound"] <= exact["length"] <= hasty["length"]


def test_replay_shows_each_board_and_stops_at_an_illegal_move(cli, file):
    bad = plan((0, 2, 1), (1, 2, 1), (0, 1, 1))
    write_levels(file, (NEEDS_BOOSTER, {"solution": TINY_PLAN}), (TINY, {"solution": bad}), TINY, level("1"))
    won, broken, none, invalid = cli("replay", file, "--json").records
    boards = [[[1], [2, 1], [2]], [[1, 1], [2], [2]], [[1, 1], [], [2, 2]]]
    assert won == {"index": 0, "after": [{"tubes": tubes} for tubes in boards], "won": True}
    assert (len(broken["after"]), broken["won"]) == (1, False)
    assert broken["error"] == "move 2: the tops of tubes 2 and 3 differ"
    assert none == {"index": 2, "after": [], "won": False}
    assert "Red has 1 of 4" in invalid["error"]
    assert "3. 2→3      [1 1] [] [2 2]\n  Won." in cli("replay", file).out


@pytest.mark.parametrize(
    ("faulty", "flags", "message"),
    [
        (level("111"), [], "Level 2: invalid: Red has 3 of 4"),
        (STUCK, [], "Level 2: unsolvable"),
        (EASY, ["--max-nodes", 1], "Level 2: not proven"),
        (level("", "75", "57", capacity=2), [], "Level 2: duplicate of level 1"),
        ((EASY, {"solution": plan((0, 2, 1))}), [], "Level 2: the stored solution does not win"),
    ],
)
def test_check_finds_each_fault(cli, file, faulty, flags, message):
    ran = cli("check", write_levels(file, (TINY, {"solution": TINY_PLAN}), faulty), *flags)
    assert ran.status == 1
    assert f"{file}: {message}" in ran.out
    assert ran.out.endswith("2 levels checked, 1 with faults\n")


def test_check_finds_a_duplicate_in_another_file_but_not_in_the_same_one_named_twice(cli, file, tmp_path):
    write_levels(file, TINY)
    assert cli("check", file, file).status == 0
    ran = cli("check", file, write_levels(tmp_path / "more.json", EASY, TINY), "--json")
    assert [record["faults"] for record in ran.records] == [[], [], [f"duplicate of level 1 in {file}"]]


def test_the_shipped_packs_pass_the_gate(cli):
    ran = cli("check", *(FOLDER / "packs").glob("*.json"))
    assert (ran.status, ran.out.endswith("0 levels checked, no faults\n")) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "missing.json"], "missing.json: can't be read: no such file"),
        (["check", "pack.json", "nothing"], "nothing: "),
        (["replay", "pack.json", "--level", 0], "pack.json: --level 0: the pack has 1 level"),
        (["solve", "pack.json", "--weight", "nan"], "--weight"),
        (["solve", "pack.json", "--jobs", 0], "--jobs"),
        (["slove", "pack.json"], "No such command 'slove'"),
    ],
)
def test_unusable_input_is_one_line_and_status_2(cli, file, monkeypatch, arguments, message):
    monkeypatch.chdir(write_levels(file, TINY).parent)
    (file.parent / "nothing").mkdir()
    ran = cli(*arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def headless(*arguments):
    environment = {k: v for k, v in as_installed().items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    return subprocess.run([sys.executable, *map(str, arguments)], env=environment, capture_output=True, text=True)


def test_small_commands_need_no_display_and_load_neither_qt_nor_numba(file):
    done = headless("-X", "importtime", "-m", "pourwright", "check", write_levels(file, TINY))
    assert (done.returncode, "numba" in done.stderr, "PySide6" in done.stderr) == (0, False, False)


def test_solving_one_game_loads_no_other_game_or_command(file):
    program = "import sys; from pourwright.app.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    loaded = headless("-c", program, "solve", write_levels(file, TINY, game="sort")).stdout.split()
    assert "pourwright.solver.sort.standard" in loaded
    assert [name for name in loaded if name.endswith((".rinse", ".aequor", ".special", ".cli.generate"))] == []


def test_the_editor_without_a_display_says_so(file):
    done = headless("-m", "pourwright", file)
    assert (done.returncode, "needs a display" in done.stderr) == (2, True)


@pytest.mark.slow
def test_the_window_does_not_wait_for_numba():
    done = headless("-c", "import sys, pourwright.app.cli.main, pourwright.app.editor; print(*sys.modules)")
    assert {"PySide6", "numba", "coloraide"} & set(done.stdout.split()) == {"PySide6"}


@pytest.mark.slow
def test_a_reader_that_leaves_is_no_fault_and_a_full_disk_is_one_message(file):
    command = [sys.executable, "-m", "pourwright", "replay", write_levels(file, TINY)]
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "no space left" in done.stderr) == (2, 1, True)
