"""Simulated players keep to the rules, and know only what is on the screen."""

import random
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest
from boards import NEEDS_BOOSTER, SORT, STUCK, deal, ragged
from oracles import special_oracle as oracle
from specials import decoded, gate, mixed, shipping, special, tube

from pourwright.core.game.interface import obstacle
from pourwright.core.players.audience import USUAL_AUDIENCE, Player
from pourwright.core.players.estimate import Estimate
from pourwright.solver.analysis import solve_and_rate
from pourwright.solver.players.simulating import simulate
from pourwright.solver.registry import strategy_of
from pourwright.solver.search.budget import Budget, Cancelled, Meter, Sampling
from pourwright.solver.sort.players.games import play_any_games
from pourwright.solver.sort.players.standard_board import fits
from pourwright.solver.sort.players.standard_games import play_standard_games

CASUAL = Player(2, 0.3, 0.5, 0.3)


def play(puzzle, player=CASUAL, games=20, seed=0):
    return strategy_of(SORT).play_games(puzzle, player, games, seed, Meter(Budget()))


def estimate(puzzle, games=200):
    verdict = solve_and_rate(SORT, puzzle, Budget(), Sampling(playouts=10))
    return Estimate(USUAL_AUDIENCE, simulate(SORT, puzzle, verdict, USUAL_AUDIENCE, games=games))


def veiled(puzzle):
    return puzzle.with_tubes([replace(each, hidden=tuple(range(len(each.units) - 1))) for each in puzzle.tubes])


def test_games_keep_to_every_blocker_and_no_win_beats_breadth_first_search():
    rng, seen = random.Random("players"), Counter()
    for number in range(200):
        level = (shipping if number % 2 else mixed)(rng)
        level.pop("moveLimit", None)
        if obstacle(SORT, puzzle := decoded(level)):
            continue
        games, best = play(puzzle, Player(rng.randint(1, 4), rng.choice([0.1, 2.0]))), oracle.best(level)
        assert not games.winning_moves or (best[0] == 0 and min(games.winning_moves) >= best[1]), level
        assert not games.boosted_moves or (level["maxExtraLocations"] and best), level
        assert len(games.lost) == 20 - len(games.winning_moves)
        rules = oracle.Puzzle(level)
        for moves in set(games.lost):
            state = rules.start()
            for move in moves:
                assert tuple(move) in rules.moves(state), level
                state = rules.pour(state, *move)
                assert not rules.won(state), level
        seen.update(
            won=bool(games.winning_moves), lost=bool(games.lost), missed=best is not None and not games.winning_moves
        )
    assert min(seen["won"], seen["lost"]) > 30
    assert seen["missed"] < seen["won"] / 2


@pytest.mark.parametrize("how", ["hidden", "covered"])
def test_colours_that_do_not_show_do_not_sway_a_move(how):
    """With one empty tube every game is lost, and so is kept to be compared."""
    rng, compared = random.Random(how), 0
    for _ in range(15):
        level = SORT.codec.encode(deal(rng, 9, empty=1))
        tubes = level["locations"]
        for each in tubes[:9] if how == "hidden" else tubes[:3]:
            each |= {"hidden": [0, 1, 2]} if how == "hidden" else {"gate": gate(colors=1) | {"covers": True}}
        before = play(decoded(level), Player(4, 0.2))
        secret = [(each, slot) for each in tubes for slot in each.get("hidden", range(4 if "gate" in each else 0))]
        colours = rng.sample([each["elements"][slot] for each, slot in secret], len(secret))
        for (each, slot), colour in zip(secret, colours, strict=True):
            each["elements"][slot] = colour
        after = play(decoded(level), Player(4, 0.2))
        if len(before.lost) == len(after.lost) == 20:
            compared += 1
            assert [moves[0][:2] for moves in before.lost] == [moves[0][:2] for moves in after.lost]
    assert compared > 10


def test_foresight_helps_and_error_and_hiding_hurt():
    rng = random.Random(2)
    puzzles = [deal(rng, 8) for _ in range(12)]

    def wins(player, change=lambda puzzle: puzzle):
        return mean(len(play(change(puzzle), player, 40).winning_moves) / 40 for puzzle in puzzles)

    assert max(wins(Player(4, 3.0, 0.5)), wins(Player(1, 0.2, 0.5))) < wins(Player(4, 0.2, 0.5)) - 0.1
    assert wins(Player(4, 0.2, 0.5), veiled) < wins(Player(4, 0.2, 0.5)) - 0.05


def test_a_seed_gives_the_same_games_and_another_gives_others():
    puzzle = deal(random.Random(1), 9)
    assert play(puzzle, seed=5) == play(puzzle, seed=5) != play(puzzle, seed=6)


def test_a_move_limit_costs_the_wins_that_are_longer():
    puzzle = deal(random.Random(3), 6, boosters=1)
    free = estimate(puzzle)
    limited = estimate(replace(puzzle, move_limit=free.moves.median))
    assert free.pass_rate / 2 <= limited.pass_rate == free.pass_rate_within(free.moves.median) < free.pass_rate
    assert limited.moves.high <= free.moves.median
    assert free.pass_rate_within(free.limit_keeping(0.9)) >= 0.9 * free.pass_rate


def test_an_extra_tube_is_counted_apart():
    assert (estimate(STUCK).pass_rate, estimate(STUCK).with_booster) == (0, None)
    assert (estimate(NEEDS_BOOSTER).pass_rate, estimate(NEEDS_BOOSTER).with_booster) == (0, 1)


def test_games_on_a_standard_level_go_tap_for_tap_as_under_the_shared_rules():
    rng, seen = random.Random("standard players"), Counter()
    for number in range(160):
        rules = {"boosters": rng.randint(0, 1), "mode": rng.choice(["run", "single"])}
        size = (28, 2, 4) if number < 4 else (rng.randint(2, 10), rng.randint(1, 3), rng.choice([1, 3, 4, 5, 16]))
        puzzle = ragged(rng, **rules) if number % 2 else deal(rng, *size, **rules)
        player = Player(rng.randint(1, 4), rng.choice([0, 0.3, 2.0]), rng.random(), rng.random(), rng.random())
        assert fits(puzzle)
        games = play_standard_games(puzzle, player, 35, number, Meter(Budget()))
        assert games == play_any_games(puzzle, player, 35, number, Meter(Budget())), (puzzle, player)
        seen.update(won=bool(games.winning_moves), lost=bool(games.lost), boosted=bool(games.boosted_moves))
    assert min(seen.values()) > 15


def test_players_wait_for_a_cork_and_dig_for_a_bomb():
    assert estimate(decoded(special("12", tube("21", gate=gate(moves=20)), "", ""))).pass_rate > 0.9
    bomb = tube("1234", bombs=[{"slot": 1, "moves": 2}])
    assert estimate(decoded(special(bomb, "2143", "3412", "4321", "", "", "", capacity=4))).pass_rate > 0.7


def test_a_simulation_can_be_cancelled():
    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        strategy_of(SORT).play_games(deal(random.Random(1), 12), CASUAL, 10**6, 0, Meter(Budget(), cancel))
