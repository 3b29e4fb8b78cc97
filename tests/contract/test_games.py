"""What the shell relies on, for every registered game."""

import json

import pytest

from pourwright.core.formats.json.pack_reading import decode_pack, read_pack
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.game.editing import Spot
from pourwright.core.game.registry import GAMES
from pourwright.core.game.rules import PlayState
from pourwright.core.game.session import Session
from pourwright.core.pack.model import Level, Pack
from pourwright.core.pack.style import BACKDROP, PADDING, knobs_of
from pourwright.core.players.audience import Player
from pourwright.core.runtime.rng import Rng
from pourwright.solver.analysis import solve
from pourwright.solver.generate.generating import shuffle_winnable
from pourwright.solver.hints import HintFinder
from pourwright.solver.registry import STRATEGIES, strategy_of
from pourwright.solver.search.budget import Budget, Cancelled, Meter, OutOfBudget, unwatched
from pourwright.widgets.registry import SKINS

CARELESS = Player(1, 1.0)


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def knobs(game):
    return {knob.key: knob.default for knob in game.editing.shuffle_knobs}


@pytest.fixture
def demo(game):
    return read_pack(SKINS[game.key].usual_look(game.editing.blank()).demo).pack.levels


def test_the_three_registries_name_the_same_games():
    assert GAMES.keys() == STRATEGIES.keys() == SKINS.keys()


def test_a_shuffle_depends_only_on_its_seed(game, knobs):
    first, again, other = (game.editing.shuffle(game.editing.blank(), knobs, Rng(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_shuffled_level_is_solved_saved_reopened_and_won_by_hints(game, knobs):
    puzzle = shuffle_winnable(game, game.editing.blank(), knobs, 7, unwatched)
    pack = Pack(game.key, (Level("a", puzzle, solution=solve(game, puzzle, Budget()).plan),))
    assert decode_pack(json.loads(encode_pack(pack)), "f").pack == pack
    session = Session(game, puzzle)
    guide = HintFinder(session, pack.levels[0].solution)
    for _ in pack.levels[0].solution:
        session.play(guide.known().move)
    assert session.play_state is PlayState.WON


def test_every_look_has_a_demo_and_the_settings_that_the_shell_reads(game):
    looks, keys = SKINS[game.key].looks, [knob.key for knob in knobs_of(game.style_groups)]
    assert len(keys) == len(set(keys))
    assert {PADDING.key, *(knob.key for knob in BACKDROP.knobs)} <= set(keys)
    assert {key for group in game.style_groups for key in group.looks} <= looks.keys()
    assert SKINS[game.key].usual_look(game.editing.blank()) in looks.values()
    assert {read_pack(look.demo).pack.game for look in looks.values()} == {game.key}


def test_every_field_reads_back_what_was_put(game, demo):
    """One that is optional is tried on a board that a tool or a command has made it apply to."""
    spot, sample = Spot(0, 0), demo[0].puzzle
    sections = game.editing.menu.sections.values() if game.editing.menu else ()
    commands = [command for section in sections for command in section]
    commands += game.editing.commands if commands else []
    puzzles = [game.editing.blank(), *(command.apply(sample, spot)[0] for command in commands)]
    puzzles += [tool.apply(sample, [spot], 1) for tool in game.editing.tools] if commands else []
    puzzles += [game.samples.puzzle(Rng(seed)) for seed in range(60)]
    for field in game.editing.fields:
        knob = field.knob
        value = knob.choices[-1][0] if knob.choices else knob.default + 1
        puzzle = next(each for each in puzzles if field.get(each, spot) is not None)
        assert field.get(field.put(puzzle, spot, value), spot) == value


def simulated(game, level, player=CARELESS, seed=0, meter=None):
    return strategy_of(game).play_games(level.puzzle, player, 60, seed, meter or Meter(Budget()))


def test_simulated_players_keep_to_the_rules(game, demo):
    won = lost = 0
    for level in demo[::5]:
        games = simulated(game, level)
        assert all(moves >= len(level.solution) for moves in games.winning_moves)
        assert bool(games.lost) == (len(games.winning_moves) < 60)
        for moves in games.lost[:5]:
            assert game.rules.play_state(game.rules.play(game.rules.start(level.puzzle), moves)) is not PlayState.WON
        won, lost = won + len(games.winning_moves), lost + len(games.lost)
    assert min(won, lost) > 20


def test_simulated_games_depend_only_on_their_seed(game, demo):
    first, again, other = (simulated(game, demo[20], seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_foresight_and_care_each_win_more_games(game, demo):
    def wins(*skill):
        return sum(len(simulated(game, level, Player(*skill)).winning_moves) for level in demo[1:20:2])

    assert wins(1, 0.3) < wins(3, 0.3) > wins(3, 10.0)


def test_simulating_can_be_cancelled_and_runs_out_of_budget(game, demo):
    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        simulated(game, demo[20], meter=Meter(Budget(), cancel))
    with pytest.raises(OutOfBudget):
        simulated(game, demo[20], meter=Meter(Budget(work=100_000)))
