import json

import pytest
from boards import TINY_PLAN
from specials import EXAMPLE_RULES, gate, special, tube

pytestmark = pytest.mark.usefixtures("plugins")

FAR = special("12", "21", "", solution=TINY_PLAN)  # its stored solution pours from the first tube into the last
BROKEN = """from pourwright import Profile

def wordy(board, source, target):
    return board.size(source) > 0

def raising(board, source, target):
    return board.top(source + 2) >= 0

PROFILES = [Profile("wordy", allow=[wordy]), Profile("raising", allow=[raising])]
"""


def write(file, *levels, **keys):
    file.write_text(json.dumps({**keys, "levels": levels}))
    return file


def test_every_command_goes_by_the_packs_profile(cli, file):
    write(file, FAR, ruleProfile="neighbours")
    assert cli("solve", file, "--json", "--rules", EXAMPLE_RULES).records[0]["status"] == "unsolvable"
    assert cli("--rules", EXAMPLE_RULES, "analyze", file, "--json").records[0]["status"] == "unsolvable"
    assert cli("replay", file, "--json").records[0]["error"] == "move 1: A tube pours only into the one beside it"
    assert cli("check", file).status == 1
    assert cli("check", file, "--profile", "").status == 0


@pytest.mark.parametrize("command", ["solve", "analyze", "check", "replay"])
def test_a_missing_profile_gives_a_message_and_no_verdict(cli, file, command):
    ran = cli(command, write(file, FAR, ruleProfile="../evil.py"), "--json")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith(f'pourwright: {file}: the rule profile "../evil.py" is not installed; put its plug-in in')


def test_a_profile_that_does_not_compile_or_raises_gives_no_verdict(cli, file, tmp_path):
    (rules := tmp_path / "broken.py").write_text(BROKEN)
    ran = cli("solve", write(file, FAR), "--rules", rules, "--profile", "wordy")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert f"does not compile: {rules}, line 4: Unknown attribute 'size' of type Board" in ran.err
    (record,) = cli("solve", file, "--profile", "raising", "--json").records
    assert (record["status"], f"{rules}, line 7: IndexError" in record["reason"]) == ("unknown", True)
    ran = cli("generate", "-o", tmp_path / "out.json", "--profile", "raising")
    assert (ran.status, "line 7: IndexError" in ran.err, (tmp_path / "out.json").exists()) == (2, True, False)


def test_a_rule_that_never_returns_fails_each_level_and_its_stored_solution(cli, file, tmp_path, impatient):
    (rules := tmp_path / "endless.py").write_text(BROKEN.replace("return board.top(source + 2) >= 0", "while 1: pass"))
    ran = cli("check", write(file, FAR, FAR, FAR, ruleProfile="raising"), "--rules", rules, "--json", "--jobs", "2")
    assert (ran.status, [record["status"] for record in ran.records]) == (1, ["unknown"] * 3)
    words = f'the rule "raising" of the profile "raising" did not return: {rules}, line 6'
    assert all(words in fault for record in ran.records for fault in record["faults"][:2])


def test_rules_that_nothing_names_are_pointed_out(cli, file):
    ran = cli("solve", write(file, FAR), "--rules", EXAMPLE_RULES)
    assert "no profile is named, so the standard rules apply; --profile takes goal-tube, neighbours" in ran.err
    assert "rinse has no rule profiles" in cli("solve", write(file, game="rinse"), "--profile", "pairs").err


def test_a_bare_level_keeps_its_profile_and_results_under_another_are_not_stored(cli, file):
    file.write_text(json.dumps(special("2111", "1222", "", capacity=4, ruleProfile="pairs")))
    cli("analyze", file, "--store", "--rules", EXAMPLE_RULES)
    stored = json.loads(file.read_text())
    assert (stored["ruleProfile"], max(move["quantity"] for move in stored["solution"])) == ("pairs", 2)
    assert (cli("analyze", file, "--store", "--profile", "").status, json.loads(file.read_text())) == (2, stored)
    ran = cli("check", write(file, stored))
    assert (ran.status, 'level 1: it has the "ruleProfile" "pairs", but all' in ran.err) == (2, True)


def test_a_curve_names_its_profile_and_other_rules_cannot_be_appended(cli, file, tmp_path):
    (curve := tmp_path / "curve.json").write_text(json.dumps({"ruleProfile": "pairs", "tiers": [{"levels": 2}]}))
    assert cli("generate", "-o", file, "--curve", curve, "--rules", EXAMPLE_RULES).status == 0
    assert json.loads(file.read_text())["ruleProfile"] == "pairs"
    ran = cli("generate", "-o", file, "--append", "--profile", "")
    assert 'its levels are under the profile "pairs", and levels under the standard rules' in ran.err


def test_replay_shows_what_is_still_hidden_and_shut(cli, file):
    level = special("12", tube("21", hidden=[0], gate=gate(moves=1)), tube(), tube(gate=gate()), solution=TINY_PLAN)
    first, second, _ = cli("replay", write(file, level), "--json").records[0]["after"]
    assert first == {"tubes": [[1], [2, 1], [2], []], "hidden": [[], [0], [], []], "shut": [3]}
    assert second == {"tubes": [[1, 1], [2], [2], []], "shut": [3]}
