"""Files, edits and sameness of levels with special tubes."""

import json
import random
from pathlib import Path

import pytest
from specials import decoded, gate, mixed, special, tube, under

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.formats.json.pack_reading import decode_pack, read_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.game.editing import Severity, Spot
from pourwright.core.runtime.errors import FileError
from pourwright.core.runtime.rng import Rng

SORT = under("")
SAMPLE = Path(__file__).parents[2] / "samples" / "special-v1.json"
TOOLS = {tool.key: tool for tool in (*SORT.editing.tools, SORT.editing.secondary_tool)}
MENU = {command.key: command for section in SORT.editing.menu.sections.values() for command in section}


def tubes(puzzle):
    return SORT.codec.encode(puzzle)["locations"]


def test_the_saved_sample_opens_whole_and_saves_unchanged():
    pack = read_pack(SAMPLE).pack
    first = pack.levels[0].puzzle
    assert (pack.profile, first.hidden_stops, pack.curve.tiers[0].settings["curtains"]) == ("whole-runs", False, 2)
    assert [each.gate.kind.label for each in first.tubes if each.gate][:3] == ["Curtain", "Key lock", "Frozen"]
    assert encode_pack(pack) == SAMPLE.read_bytes()


def test_any_special_level_comes_back_from_its_file():
    rng = random.Random(1)
    for _ in range(100):
        puzzle = decoded(mixed(rng, 0.4))
        assert decoded(json.loads(json.dumps(SORT.codec.encode(puzzle)))) == puzzle


def test_unknown_keys_are_kept_inside_keys_and_gates():
    own = tube("1", keys=[{"slot": 0, "key": 1, "art": "gold"}], gate={**gate(key=1, stars=2), "art": [1]}, skin=2)
    assert tubes(decoded(special(own))) == [own]


def test_empty_values_and_loose_spelling_mean_what_they_seem_to():
    loose = tube("1", capacity=None, accepts=None, hidden=[], keys=[], gate={})
    shut = tube("1", hidden=[0.0], gate={"blocks": " Both", "until": {"color": None, "moves": 2.0}})
    assert decoded(special(loose, shut)) == decoded(special("1", tube("1", hidden=[0], gate=gate(moves=2))))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hidden": True}, 'tube 2: "hidden" must be a list, not true'),
        ({"Hidden": [0]}, 'tube 2: "hidden" is missing \\(there is "Hidden"'),
        ({"keys": [1]}, "tube 2, key 1: expected an object"),
        ({"gate": "locked"}, '"gate" must be an object'),
        ({"gate": {"until": {"moves": 1}}}, 'tube 2, "gate": "blocks" is missing'),
        ({"gate": gate(colour=1)}, '"until": "color" is missing \\(there is "colour"'),
        ({"gate": gate(color="red")}, '"color" must be a whole number, not "red"'),
    ],
)
def test_a_wrong_type_names_its_place(keys, message):
    with pytest.raises(FileError, match=f"^a.json: level 1.*{message}"):
        decode_pack({"levels": [special("1", tube("1", **keys))]}, "a.json")


def test_a_saved_pack_keeps_special_keys_that_make_no_sense():
    odd = tube("1", hidden=True, gate={"blocks": "in"}, skin=2)
    (level,) = decode_pack({"format": "pourwright-pack", "levels": [special("1", odd)]}, "a.json").pack.levels
    (problem,) = SORT.rules.problems(level.puzzle, DEFAULT_PALETTE)
    assert (problem.severity, problem.text) == (Severity.UNSUPPORTED, 'tube 2: "hidden" must be a list, not true')
    assert tubes(level.puzzle)[1] == odd


def test_the_sample_of_senseless_special_keys_opens_whole_with_no_verdicts():
    path = SAMPLE.with_name("odd-special-keys-0.3.0.json")  # saved by that release
    pack = read_pack(path).pack
    assert encode_pack(pack) == path.read_bytes()
    worst = [SORT.rules.problems(level.puzzle, pack.palette)[0].severity for level in pack.levels]
    assert worst == [Severity.UNSUPPORTED] * 13


def test_a_key_dragged_onto_another_changes_places_with_it():
    level = decoded(special(tube("12", keys=[{"slot": 0, "key": 1}]), tube("21", keys=[{"slot": 1, "key": 2}])))
    after = TOOLS["key"].apply(level, [Spot(0, 0), Spot(1, 1)], 1)
    assert [each["keys"] for each in tubes(after)] == [[{"slot": 0, "key": 2}], [{"slot": 1, "key": 1}]]


def test_only_sort_has_profiles_and_other_games_keep_the_key():
    pack = decode_pack({"game": "rinse", "ruleProfile": 3, "levels": []}, "a.json").pack
    assert (pack.profile, pack.kept) == ("", {"ruleProfile": 3})


MARKED = decoded(special(tube("123", hidden=[0, 1], keys=[{"slot": 1, "key": 7}]), tube(capacity=1), capacity=3))


@pytest.mark.parametrize(
    ("tool", "path", "first", "second"),
    [
        ("erase", [(0, 0)], tube("023", hidden=[1], keys=[{"slot": 1, "key": 7}]), ""),
        ("erase", [(0, 1)], tube("103", hidden=[0]), ""),
        ("fill", [(1, 0)], tubes(MARKED)[0], "5"),
        ("paint", [(1, 0), (1, 1), (0, 1)], tube("153", hidden=[0, 1], keys=[{"slot": 1, "key": 7}]), "5"),
        ("swap", [(0, 0), (1, 0)], tube("23", hidden=[0], keys=[{"slot": 0, "key": 7}]), "1"),
        ("hide", [(0, 1), (0, 2), (1, 0)], tube("123", hidden=[0], keys=[{"slot": 1, "key": 7}]), ""),
        ("hide", [(0, 2), (0, 1)], tube("123", hidden=[0, 1, 2], keys=[{"slot": 1, "key": 7}]), ""),
        ("key", [(0, 1), (0, 1)], tube("123", hidden=[0, 1]), ""),
        ("key", [(0, 1), (0, 0)], tube("123", hidden=[0, 1], keys=[{"slot": 0, "key": 7}]), ""),
        ("key", [(0, 1), (1, 0)], tubes(MARKED)[0], ""),
    ],
)
def test_hiding_and_keys_go_with_their_units(tool, path, first, second):
    after = TOOLS[tool].apply(MARKED, [Spot(*spot) for spot in path], 5)
    assert tubes(after) == [first, tube(second, capacity=1)]


def test_a_new_lock_or_key_matches_what_lacks_one_and_a_curtain_can_open():
    level = decoded(special("12", "21", "34", "43", ""))
    for column in (0, 1):
        level, _ = MENU["key-lock"].apply(level, Spot(column, 0))
    level = TOOLS["key"].apply(TOOLS["key"].apply(level, [Spot(2, 0)], 1), [Spot(3, 0)], 1)
    level, _ = MENU["curtain"].apply(level, Spot(4, 0))
    assert [each.gate and each.gate.number for each in level.tubes] == [1, 2, None, None, 3]
    assert SORT.rules.problems(level, DEFAULT_PALETTE) == []


def test_no_run_of_edits_loses_track_of_a_slot():
    rng = random.Random(4)
    for _ in range(60):
        level = decoded(mixed(rng, 0.4))
        for _ in range(25):
            path = [Spot(rng.randrange(6), rng.randrange(5)) for _ in range(2)]
            field, command = rng.choice(SORT.editing.fields), rng.choice([*SORT.editing.commands, *MENU.values()])
            level = rng.choice(list(TOOLS.values())).apply(command.apply(level, path[0])[0], path, rng.randrange(3))
            if type(field.get(level, path[0])) is int:
                level = field.put(level, path[0], rng.randint(1, 4))
            for each in level.tubes:
                assert all(0 <= slot < len(each.units) for slot in (*each.hidden, *(key.slot for key in each.keys)))
            assert all(p.severity is not Severity.UNSUPPORTED for p in SORT.rules.problems(level, DEFAULT_PALETTE))
    assert SORT.editing.shuffle(level, {"colors": 3, "emptyLocations": 1}, Rng(1)).standard


def disguised(level, rng):
    """With the tubes reordered, and colours and keys renamed wherever they are named."""

    def renamed(each):
        each = json.loads(json.dumps(each))
        each["elements"] = [1000 - unit for unit in each["elements"]]
        each |= {"accepts": 1000 - each["accepts"]} if "accepts" in each else {}
        until = each.get("gate", {}).get("until", {})
        for holder in (until, *each.get("keys", ())):
            holder.update({name: 1000 - holder[name] for name in ("color", "key") if name in holder})
        return each

    return level | {"locations": rng.sample([*map(renamed, level["locations"])], len(level["locations"]))}


def same(game, one, other):
    one, other = decoded(one), decoded(other)
    found = game.rules.same_puzzle(one, other)
    assert not found or game.rules.fingerprint(one) == game.rules.fingerprint(other)
    return found


def test_a_disguised_special_level_is_a_duplicate():
    rng = random.Random(2)
    assert all(same(SORT, level := mixed(rng, 0.4), disguised(level, rng)) for _ in range(200))


def test_every_special_key_tells_levels_apart():
    ways = [
        {},
        {"capacity": 4},
        {"accepts": 1},
        {"accepts": 2},
        {"hidden": [0]},
        {"hidden": [1]},
        {"keys": [{"slot": 0, "key": 1}]},
        {"keys": [{"slot": 0, "key": 2}]},
        *({"gate": each} for each in (gate(), gate("in"), gate(color=1), gate(color=2), gate(moves=1), gate(moves=2))),
    ]
    levels = [special(tube("112", **keys), "221", tube(gate=gate(key=1)), capacity=3) for keys in ways]
    levels.append(levels[4] | {"hiddenStopsPour": False})
    assert [[same(SORT, one, other) for other in levels].count(True) for one in levels] == [1] * len(levels)
    assert same(SORT, levels[0], levels[0] | {"hiddenStopsPour": False})


def test_order_counts_under_a_profile_that_reads_it(plugins):
    one, other = special("12", "", "21"), special("12", "21", "")
    assert (same(under("whole-runs"), one, other), same(under("neighbours"), one, other)) == (True, False)
    assert same(under("neighbours"), one, special("34", "", "43"))
