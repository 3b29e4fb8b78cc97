import random
from itertools import permutations

import pytest
from oracles import special_oracle as oracle
from specials import PROFILES, decoded, gate, mixed, special, tube, under

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.game.editing import Severity, Spot
from pourwright.core.game.rules import PlayState
from pourwright.core.game.session import EventKind, Session
from pourwright.core.runtime.errors import IllegalMove
from pourwright.core.sort.blockers import feasibility
from pourwright.core.sort.level import Move
from pourwright.core.sort.rules import judge

SORT = under("")


@pytest.mark.parametrize("profile", ["", *PROFILES])
def test_random_play_follows_the_oracle(profile, plugins):
    rng, game = random.Random(profile), under(profile)
    for _ in range(60 if profile else 300):
        level = mixed(rng, 0.3)
        puzzle, position = oracle.Puzzle(level, 0, profile), game.rules.start(decoded(level))
        state, tubes = puzzle.start(), range(len(level["locations"]))
        for _ in range(12):
            legal = [(s, t, n) for s, t in permutations(tubes, 2) if (n := judge(position, s, t)[0])]
            assert legal == puzzle.moves(state), level
            assert [list(each.hidden) for each in position.tubes] == [puzzle.hidden(state, i) for i in tubes]
            assert {i for i in tubes if position.tubes[i].gate} == state.shut
            play_state = PlayState.WON if puzzle.won(state) else PlayState.PLAYING if legal else PlayState.STUCK
            assert game.rules.play_state(position) is play_state
            if legal:
                state, position = (
                    puzzle.pour(state, *(move := rng.choice(legal))),
                    game.rules.play(position, [Move(*move)]),
                )


def test_what_is_said_to_be_shut_for_good_never_opens():
    rng, told = random.Random(8), 0
    for _ in range(400):
        level = mixed(rng, 0.45)
        shut = feasibility.shut_for_good(decoded(level)).keys()
        puzzle = oracle.Puzzle(level, 1)
        seen = layer = {puzzle.start()}
        while layer and shut and len(seen) < 300:
            assert all(shut <= state.shut for state in layer), level
            layer = {puzzle.pour(state, *move) for state in layer for move in puzzle.moves(state)} - seen
            seen = seen | layer
        told += bool(shut)
    assert told > 100


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"gate": gate()}, "tube 2 is locked"),
        ({"gate": gate("in")}, "tube 2 is take-only"),
        ({"gate": gate(completed=1)}, "tube 2 is locked until 1 tube is complete"),
        ({"gate": gate(color=2)}, "tube 2 is behind a curtain until a tube of colour 2 is complete"),
        ({"gate": gate(key=3)}, "tube 2 is locked until key 3 is collected"),
        ({"gate": gate(moves=2)}, "tube 2 is corked for 2 more moves"),
        ({"accepts": 2}, "tube 2 takes only colour 2"),
        ({"capacity": 1}, "tube 2 is full"),
    ],
)
def test_a_refused_pour_says_why(keys, why):
    position = SORT.rules.start(decoded(special("21", tube("1", **keys), "2")))
    with pytest.raises(IllegalMove, match=f"^{why}$"):
        SORT.rules.play(position, [Move(0, 1, 1)])
    assert SORT.controls.tap(position, Spot(0, 0), Spot(1, 0)).refusal == ("" if "capacity" in keys else why)


def test_a_tube_that_gives_nothing_is_not_lifted_and_a_refusal_frees_the_hand():
    session = Session(SORT, decoded(special("21", tube("1", accepts=2), tube("2", gate=gate("out", completed=2)))))
    heard = []
    session.listeners.append(lambda event: heard.append((event.kind, event.reason)))
    for column in (2, 0, 1, 1):
        session.tap(Spot(column, 0))
    assert heard == [
        (EventKind.REFUSED, "tube 3 is frozen until 2 tubes are complete"),
        (EventKind.SELECTED, ""),
        (EventKind.SELECTED, ""),
        (EventKind.REFUSED, "tube 2 takes only colour 2"),
        (EventKind.SELECTED, ""),
    ]
    assert session.held == Spot(1, 0)


def test_a_move_tells_what_it_set_off():
    level = special(tube("12", hidden=[0], keys=[{"slot": 0, "key": 4}]), tube("21", gate=gate(key=4)), "")
    before = SORT.rules.start(decoded(level))
    news = SORT.controls.news(before, SORT.rules.play(before, [Move(0, 2, 1)]))
    assert DEFAULT_PALETTE.naming(news) == "tube 1 shows Red; key 4 is collected; tube 2 is open"


def key(slot, number):
    return [{"slot": slot, "key": number}]


@pytest.mark.parametrize(
    ("tubes", "severity", "text"),
    [
        (
            (tube("12", gate=gate(key=1)), "21"),
            "WARNING",
            "the key lock on tube 1 has no key: key 1 is not in the level",
        ),
        ((tube("12", gate=gate(key=1), keys=key(0, 1)), "21"), "WARNING", "key 1 is behind its own lock, in tube 1"),
        (
            (tube("12", gate=gate(key=1), keys=key(0, 2)), tube("21", gate=gate(key=2), keys=key(0, 1))),
            "WARNING",
            "the key lock on tube 1 never opens: key 1 is shut in tube 2",
        ),
        (
            (tube("12", gate=gate(color=3)), "21"),
            "WARNING",
            "the curtain on tube 1 waits for Yellow, which is not in the level",
        ),
        ((tube("12", gate=gate(color=1)), "21"), "WARNING", "the curtain on tube 1 waits for Red, and too little of"),
        ((tube("12", gate=gate("out", completed=1)), "21"), "WARNING", "the ice on tube 1 waits for 1 complete tube"),
        ((tube("12", gate=gate(key=1)), tube("21", keys=key(1, 1))), "WARNING", "the key lock on tube 1 is open from"),
        ((tube("12", keys=key(0, 5)), "21"), "WARNING", "key 5 has no lock"),
        ((tube("12", accepts=3), "21"), "WARNING", "tube 1 takes only Yellow, which is not in the level"),
        ((tube("12", hidden=[1]), "21"), "WARNING", "1 hidden unit is on top"),
        (("12", "21", tube(hidden=[0])), "WARNING", "tube 3 has a key or hiding in a slot with no unit"),
        ((tube("121", capacity=3), "21", tube(capacity=3), "2", "2", "2"), "WARNING", "Blue has 5"),
        ((tube("12", capacity=1), "21"), "INVALID", "tube 1 is overfull: it holds 2, with room for 1"),
        ((tube("12", capacity=0), "21"), "INVALID", "tube 1 has the capacity 0; it must be 1 to 65,535"),
        ((tube("12", accepts=0), "21"), "INVALID", "tube 1 has the one colour id 0"),
        ((tube("12", hidden=[2]), "21"), "INVALID", "tube 1 has the hidden slot 2; it must be 0 to 1"),
        ((tube("12", keys=key(-1, 1)), "21"), "INVALID", "tube 1 has a key in slot -1"),
        ((tube("12", gate=gate(moves=-1)), "21"), "INVALID", "tube 1 has a gate with the number -1"),
        ((tube("12", gate=gate(stars=3)), "21"), "UNSUPPORTED", 'tube 1 waits for "stars", but this version has no'),
        (
            (tube("12", gate=gate(completed=1, moves=3)), "21"),
            "UNSUPPORTED",
            'tube 1 waits for "moves", but a gate can',
        ),
    ],
)
def test_problems(tubes, severity, text):
    first = SORT.rules.problems(decoded(special(*tubes, "")), DEFAULT_PALETTE)[0]
    assert (first.severity, first.text[: len(text)]) == (Severity[severity], text)
    assert first.spots


def test_a_chain_of_locks_that_can_open_is_no_problem():
    locks = tube("12", gate=gate(key=1), keys=key(0, 2)), tube("21", gate=gate(key=2))
    assert SORT.rules.problems(decoded(special(*locks, tube("33", keys=key(0, 1)), "")), DEFAULT_PALETTE) == []
