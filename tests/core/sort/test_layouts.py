"""Arranging tubes. What the product finds by searching is checked by trying every pair of rectangles."""

import random
from dataclasses import replace
from itertools import combinations, product

import pytest
from boards import SORT, level
from shows import playing

from pourwright.core.game.editing import Spot
from pourwright.core.pack.style import full_style
from pourwright.core.runtime.errors import Refusal
from pourwright.core.sort.arrangement import overlaps, places_of
from pourwright.core.sort.blockers.gates import CARPET, PLASTER
from pourwright.core.sort.blockers.goals import target_for
from pourwright.core.sort.blockers.groups import group_gates
from pourwright.core.sort.edits import add_tube
from pourwright.core.sort.layout import moving
from pourwright.core.sort.layout.presets import PRESETS
from pourwright.core.sort.layout.stepping import stepped
from pourwright.core.sort.level import Place, Tube
from pourwright.core.sort.preview.balls import BallShow
from pourwright.core.sort.preview.liquid import LiquidShow

PART, STYLE = SORT.arranging, full_style(SORT.style_groups, {})
PHONE = 351, 529


def empty(tubes, tall=0, **rules):
    plain = level(*[""] * tubes, **rules)
    return plain.with_tubes([*plain.tubes, *[target_for(Tube(), 1, 4 * plain.capacity)] * tall])


def at(*places, **rules):
    return replace(empty(len(places), **rules), places=tuple(Place(*place) for place in places))


def scattered(rng, most=14):
    cells = rng.sample(list(product(range(12), range(4))), rng.randint(1, most))
    return at(*[(x * 1.5 + rng.choice([0, 0.5]), y * 1.25 + rng.choice([0, 0.25])) for x, y in cells])


def touching(puzzle):
    return [pair for pair in combinations(PART.boxes(puzzle), 2) if pair[0].grown(-1e-6, -1e-6).touches(pair[1])]


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_keeps_tubes_and_extra_tubes_apart(key):
    for tubes, (capacity, tall) in product(range(1, 25), [(2, 0), (4, 0), (12, 0), (4, 1)]):
        puzzle = empty(tubes, tall, capacity=capacity, boosters=2)
        arranged = PART.with_layout(puzzle, PART.preset(puzzle, key))
        assert len(arranged.places) == tubes + tall
        assert not touching(PART.with_all_marks(arranged)), (tubes, capacity, tall)
        assert not touching(add_tube(arranged, Spot(0, 0))[0]), (tubes, capacity, tall)


def test_overlaps_are_the_pairs_whose_glass_touches():
    rng = random.Random(5)
    for _ in range(40):
        puzzle = replace(empty(10, 2), places=tuple(Place(rng.uniform(-3, 3), rng.uniform(0, 4)) for _ in range(12)))
        boxes = PART.boxes(puzzle)
        wanted = [(one, other) for one, other in combinations(range(12), 2) if boxes[one].touches(boxes[other])]
        assert sorted(overlaps(puzzle, puzzle.places)) == wanted


def test_usual_boards_suit_the_usual_phone():
    for key, tubes in product(PRESETS, range(1, 15)):
        fit = PART.fit(PART.with_layout(empty(tubes), PART.preset(empty(tubes), key)), STYLE, PHONE)
        assert (fit.outside, fit.small) == (None, None), (key, tubes)


@pytest.mark.parametrize("kind", [BallShow, LiquidShow])
def test_the_preview_is_the_arrangement_stretched_and_centred(kind):
    rng = random.Random(1)
    for puzzle in [*(scattered(rng) for _ in range(20)), empty(14), empty(13, 1)]:
        playback = playing(kind, puzzle)
        playback.fit(rng.uniform(0.3, 3))
        tubes, places = playback.show.tubes, places_of(puzzle)
        pairs = list(combinations(zip(tubes, places, strict=True), 2))
        assert all(a.x - b.x == pytest.approx(playback.show.pitch * (p.x - q.x)) for (a, p), (b, q) in pairs)
        assert len({round((a.y - b.y) / (q.y - p.y), 6) for (a, p), (b, q) in pairs if p.y != q.y}) <= 1
        assert all(abs(a.x - b.x) >= 1 or a.top <= b.y or b.top <= a.y for (a, _), (b, _) in pairs)
        assert min(tube.x for tube in tubes) == pytest.approx(-max(tube.x for tube in tubes))


@pytest.mark.parametrize("kind", [BallShow, LiquidShow])
def test_a_tall_tube_takes_no_more_room_than_the_rows_beside_it(kind):
    boards = empty(13, 1), empty(21)  # both have three rows of up to 7
    show, plain = (playing(kind, each, fitToCamera=False).show for each in boards)
    assert (show.width, show.height <= plain.height + 0.5) == (plain.width, True)


def test_an_extra_tube_appears_at_its_mark_and_the_others_keep_their_places():
    playback = playing(
        BallShow,
        replace(level("1212", "2121", boosters=2), places=(Place(0, 0), Place(4, 0)), extra_places=(Place(1, 0),)),
        fitToCamera=False,
    )
    for wanted in ([0, 6, 1.5], [0, 6, 1.5, 7.5]):
        playback.session.boost()
        playback.show.finish()
        assert [tube.x - playback.show.tubes[0].x for tube in playback.show.tubes] == pytest.approx(wanted)


def test_arrow_keys_reach_every_tube_and_go_to_the_one_that_is_seen_there():
    rng = random.Random(2)
    shaped = [PART.with_layout(each, PART.preset(each, key)) for key in PRESETS for each in (empty(14), empty(9, 1))]
    for puzzle in [*shaped, at((0, 0), (0, 0), (0, 0)), *(scattered(rng) for _ in range(15))]:
        seen, waiting = set(), [Spot(0, 0)]
        while waiting:
            if (spot := waiting.pop()) not in seen:
                seen.add(spot)
                waiting += [stepped(puzzle, spot, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        assert {spot.column for spot in seen} == set(range(len(puzzle.tubes)))
    puzzle = at((2, 0), (0, 1), (0, 0), (1, 0))
    assert [stepped(puzzle, Spot(tube, 1), 1, 0).column for tube in (2, 3, 0, 1)] == [3, 0, 1, 2]
    assert (stepped(puzzle, Spot(1, 3), 0, 1), stepped(puzzle, Spot(2, 0), 0, -1)) == (Spot(2, 0), Spot(1, 3))


def test_the_safe_area_holds_the_most_tubes_and_the_figure_is_the_least_distance():
    rng = random.Random(3)
    for _ in range(60):
        puzzle = scattered(rng)
        fit, boxes = PART.fit(puzzle, STYLE, PHONE), PART.boxes(puzzle)

        def held(left, top, fit=fit, boxes=boxes):
            right, bottom = left + fit.safe.width + 1e-6, top + fit.safe.height + 1e-6
            return {
                i
                for i, b in enumerate(boxes)
                if left - 1e-6 <= b.left < b.right <= right and top - 1e-6 <= b.top < b.bottom <= bottom
            }

        inside = held(fit.safe.left, fit.safe.top)
        assert len(inside) == max(len(held(a.left, b.top)) for a, b in product(boxes, repeat=2))
        assert {spot.column for spot in (fit.outside.spots if fit.outside else ())} == set(range(len(boxes))) - inside
    row = at(*[(x, 0) for x in range(10)])  # 9 pitches of 1.5 widths, a tube and the preview's 0.3
    assert (
        PART.fit(row, STYLE, PHONE).small.text
        == f"tubes 1–10 are too small to tap: {int(351 / 14.8 * 1.5)} pt, where 44 is advised"
    )
    crowded = PART.fit(at((0, 0), (0.7, 0), (3, 0), (7, 0), (7, 1)), STYLE, PHONE)
    assert (crowded.outside, crowded.small.text[:44]) == (None, "tubes 1–2 are too small to tap: 31 pt, where")


@pytest.mark.parametrize(
    ("command", "chosen", "wanted"),
    [
        (moving.align_bases, {0, 1}, [(0, 0.5), (1, 0.5), (5, 0), (2, 2)]),
        (moving.align_column, {0, 3}, [(1, 0), (1, 0.5), (5, 0), (1, 2)]),
        (moving.space_evenly, {0, 1, 2}, [(0, 0), (2.5, 0.5), (5, 0), (2, 2)]),
        (moving.mirror_sideways, (), [(5, 0), (4, 0.5), (0, 0), (3, 2)]),
        (moving.mirror_upright, (), [(0, 2), (1, 1.5), (5, 2), (2, 0)]),
        (moving.centre, {3}, [(0, 0), (1, 0.5), (5, 0), (2.5, 2)]),
        (moving.centre, (), [(-2.5, 0), (0, 0.5), (2.5, 0), (0, 2)]),
    ],
)
def test_a_command_moves_the_chosen_tubes(command, chosen, wanted):
    assert list(command(at((0, 0), (1, 0.5), (5, 0), (2, 2)), chosen).places) == wanted


def test_mirroring_twice_changes_nothing_and_once_makes_no_overlap():
    rng = random.Random(4)
    for puzzle in [PART.laid_out(empty(13, 1), STYLE), *(scattered(rng) for _ in range(10))]:
        for mirror in (moving.mirror_sideways, moving.mirror_upright):
            assert (touching(mirror(puzzle, ())), mirror(mirror(puzzle, ()), ())) == ([], puzzle)


def test_a_group_moves_as_one_and_plaster_watches_its_new_neighbours():
    gates = group_gates(CARPET, [0, 1], 1) | {3: PLASTER.gate(1, (2,))}
    puzzle = at((0, 0), (1, 0), (0, 1), (1, 1)).with_tubes([Tube(gate=gates.get(index)) for index in range(4)])
    moved = PART.moved(puzzle, [1], (2, 1))
    assert (moved.places[:2], moved.tubes[3].gate.watched) == (((2, 1), (3, 1)), (0, 2))


@pytest.mark.parametrize(
    ("breaks", "words"),
    [
        ("5+5+5", "hold 15 tubes, but the level has 14"),
        *[(bad, r"such as 7\+7") for bad in ("", "14+", "0+14", "²", "9" * 5000)],
    ],
)
def test_rows_that_do_not_add_up_are_refused(breaks, words):
    with pytest.raises(Refusal, match=words):
        PART.rows(empty(14), breaks)
