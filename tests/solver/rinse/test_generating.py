from dataclasses import replace
from statistics import mean

import pytest
from oracles import rinse_oracle as oracle
from walls import RINSE

from pourwright.core.curve.model import make_curve
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.pack import batch_insert
from pourwright.core.pack.model import Level, Pack
from pourwright.core.rinse.assembly import with_mud_and_drains
from pourwright.core.rinse.edits import settled, with_cells
from pourwright.core.rinse.level import cells_of
from pourwright.core.rinse.problems import sealed_grime, trays
from pourwright.core.rinse.structures import STRUCTURES, shelves
from pourwright.core.rinse.things import THINGS
from pourwright.core.runtime.rng import Rng
from pourwright.resources import FOLDER
from pourwright.solver.analysis import solve
from pourwright.solver.generate.generating import GenerationRequest, generate
from pourwright.solver.search.budget import Budget

SHIPPED = read_pack(FOLDER / "packs" / "rinse.json").pack
PIECES = "mud", "baths", "drains", "plugs", "pools", "trays"


def made(curve, jobs=2):
    return list(generate(GenerationRequest(RINSE, list(curve.slots()), curve.seed, {}), jobs))


def tier(**settings):
    return make_curve(RINSE.scoring.tier_knobs, [{"levels": 3, "width": 7, "height": 8} | settings])


@pytest.mark.slow
def test_the_shipped_pack_is_what_the_default_curve_makes():
    curve = make_curve(RINSE.scoring.tier_knobs, RINSE.scoring.default_tiers)
    assert (SHIPPED.curve.unseated(), [each.level for each in made(curve)]) == (curve, list(SHIPPED.levels))


def test_the_shipped_pack_rises_and_brings_in_one_piece_at_a_time():
    lengths = [len(level.solution) for level in SHIPPED.levels]
    first, second, third = (mean(lengths[start : start + 10]) for start in (0, 10, 20))
    assert (len(lengths), first < second < third, third >= 5) == (30, True, True)
    assert not any("flag" in level.origin for level in SHIPPED.levels)
    kinds = [RINSE.scoring.tier_like(level.puzzle, 0) for level in SHIPPED.levels[:21]]
    pieces = ["".join(key for key in PIECES if kind.get(key)) for kind in kinds]
    assert pieces == [piece for piece in ("", *PIECES) for _ in range(3)]


def test_the_shipped_pack_spreads_different_things_along_the_curve_and_is_dirty():
    names = [level.name for level in SHIPPED.levels]
    assert all(set(names[row : row + 2]) != {""} for row in range(29))
    assert len(set(names) & THINGS.keys()) == len(list(filter(None, names))) == 20
    cells = "".join(row for level in SHIPPED.levels for row in level.puzzle.rows)
    assert sum(map(str.isdigit, cells)) > cells.count("#")


@pytest.mark.parametrize("build", [*STRUCTURES, shelves])
def test_a_structure_has_just_its_pieces_with_open_air_above_and_its_water_at_rest(build):
    rng, built = Rng(1), 0
    for _ in range(150):
        counts = {key: int(not rng.below(3)) for key in PIECES}
        assembly = build(rng.between(3, 14), rng.between(4, 14), counts, rng)
        if assembly := assembly and with_mud_and_drains(assembly, counts, rng):
            rows, built = assembly.level.rows, built + 1
            cells = "".join(rows)
            found = len(trays(rows)), cells.count("m"), cells.count("d"), "~" in cells
            assert found == (counts["trays"], counts["mud"] + counts["plugs"], counts["drains"], counts["pools"]), rows
            assert not rows[0].strip(".") and settled(assembly.level) == assembly.level, rows
    assert built > 40


def assert_plans_wash_and_depend_on_every_lump_tray_drain_and_pool(levels):
    for level in levels:
        puzzle, plan = level.puzzle, level.solution
        assert oracle.grime(oracle.play(oracle.load(puzzle.rows), plan)) == 0
        lacks = [([lump], ".") for lump in cells_of(puzzle.rows, "m")]
        for kind, instead in ("d#", "~."):
            lacks += [(cells, instead)] if (cells := list(cells_of(puzzle.rows, kind))) else []
        for piece, instead in lacks + [(tray, instead) for tray in trays(puzzle.rows) for instead in ".#"]:
            other = with_cells(puzzle, ((cell, instead) for cell in piece))
            other = with_cells(other, ((cell, "#") for cell in sealed_grime(other.rows)))
            fails = oracle.grime(oracle.play(oracle.load(other.rows), plan))
            assert fails or solve(RINSE, replace(other, tank=len(plan) - 1), Budget()).solvable


def test_shipped_plans_wash_by_the_oracle_and_depend_on_their_pieces():
    assert_plans_wash_and_depend_on_every_lump_tray_drain_and_pool(SHIPPED.levels)


def test_knobs_shape_the_levels_the_same_on_any_number_of_threads():
    curve = tier(poursFrom=2, poursTo=4, slack=2, trays=1, mud=1)
    levels = [each.level for each in made(curve)]
    assert levels == [each.level for each in made(curve, jobs=1)]
    assert [(len(level.solution), level.puzzle.tank) for level in levels] == [(2, 4), (3, 5), (4, 6)]
    for level in levels:
        rows = level.puzzle.rows
        assert (len(rows[0]), len(rows), len(trays(rows)), "".join(rows).count("m"), rows[0]) == (7, 8, 1, 1, "." * 7)
        assert level.difficulty["orderRate"] > 0


@pytest.mark.parametrize(
    ("settings", "targets"), [({}, (19, 40, 55, 68)), ({"trays": 1, "slack": 1}, (30, 38, 46, 54))]
)
def test_own_targets_are_hit_by_boards_that_need_their_tank_and_pieces_on_any_number_of_threads(settings, targets):
    curve = replace(tier(levels=4, poursFrom=1, poursTo=5, **settings), targets=targets)
    levels = [each.level for each in made(curve)]
    assert [level.score for level in levels] == pytest.approx(targets, abs=2)
    assert levels == [each.level for each in made(curve, jobs=1)]
    assert {level.puzzle.tank - len(level.solution) for level in levels} == {settings.get("slack", 0)}
    assert_plans_wash_and_depend_on_every_lump_tray_drain_and_pool(levels)


def test_targets_are_hit_under_weights_that_the_forecast_does_not_know():
    curve = replace(tier(poursFrom=1, poursTo=5), targets=(30, 50, 70))
    weights = {"optimalLength": 0.2, "orderRate": 0, "randomFailRate": 0.1, "greedyFailRate": 0.1}
    results = generate(GenerationRequest(RINSE, list(curve.slots()), 1, weights), 1)
    assert [each.level.score for each in results] == pytest.approx(curve.targets, abs=2)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"silhouettes": 100, "width": 5, "height": 5}, "no silhouette fits"),
        ({"baths": 4, "width": 4, "height": 5}, "fewer pieces (baths)"),
        ({"poursFrom": 2, "poursTo": 2, "minScore": 90, "maxAttempts": 5}, "too easy; ask for more pours"),
    ],
)
def test_what_cannot_be_made_names_the_knob_to_turn(settings, advice):
    assert advice in made(tier(levels=1, **settings))[0].trouble


def test_a_level_with_a_generous_tank_is_re_rolled_with_as_much_to_spare():
    old = Level("a", replace(SHIPPED.levels[9].puzzle, tank=9))
    (placement,) = batch_insert.re_rolling(RINSE, Pack("rinse", (old,)), [0], [(28, 3)]).placements
    ((new, trouble),) = generate(GenerationRequest(RINSE, [placement.slot], 1, {}), 1)
    assert (new.puzzle.tank - len(new.solution), trouble) == (6, "")


def test_a_things_name_is_not_a_designers_work_and_goes_with_a_re_roll():
    thing = next(level for level in SHIPPED.levels if level.name)
    renamed = replace(thing, name="Finale")
    assert (batch_insert.holds_work(SHIPPED, thing), batch_insert.holds_work(SHIPPED, renamed)) == (False, True)
    for old, name in ((thing, ""), (renamed, "Finale")):
        pack = Pack("rinse", (old,))
        batch = batch_insert.re_rolling(RINSE, pack, [0], [(None, 0)])
        assert batch_insert.insert(pack, batch, [SHIPPED.levels[1]], lambda puzzle: puzzle).pack.levels[0].name == name
