import random
from dataclasses import replace

from boards import EASY, SORT, board, deal, level
from oracles import sort_oracle as oracle


def disguised(puzzle, rng):
    colours = list(puzzle.counts())
    names = dict(zip(colours, rng.sample(range(1, 9999), len(colours)), strict=True))
    tubes = [tube.holding(tuple(names[unit] for unit in tube.units)) for tube in puzzle.tubes]
    rng.shuffle(tubes)
    return replace(puzzle, tubes=tuple(tubes))


def test_agrees_with_trying_every_renaming():
    rng, answers = random.Random(2), []
    for _ in range(600):
        capacity, colours = rng.choice([(2, 4), (2, 5), (3, 3), (4, 2)])
        one, other = (deal(rng, colours, 1, capacity) for _ in range(2))
        answers.append(oracle.same_puzzle(board(one), board(other)))
        assert SORT.rules.same_puzzle(one, other) == answers[-1]
    assert 30 < sum(answers) < 570


def test_a_disguised_level_is_recognised():
    rng = random.Random(3)
    for colours, capacity in [(3, 4), (14, 4), (40, 2), (300, 2)]:
        puzzle = deal(rng, colours, 2, capacity)
        other = disguised(puzzle, rng)
        assert SORT.rules.fingerprint(puzzle) == SORT.rules.fingerprint(other)
        assert SORT.rules.same_puzzle(puzzle, other)


def test_boards_that_look_alike_everywhere_are_told_apart_among_many_equal_tubes():
    finished = [(colour, colour) for colour in range(10, 200)]
    one_ring = level("12", "23", "34", "45", "56", "61", *finished, capacity=2)
    two_rings = level("12", "23", "31", "45", "56", "64", *finished, capacity=2)
    assert not SORT.rules.same_puzzle(one_ring, two_rings)


def test_mode_empty_tubes_and_tags_count_but_the_booster_allowance_does_not():
    assert SORT.rules.same_puzzle(EASY, level("1212", "2121", "", ""))
    assert not SORT.rules.same_puzzle(EASY, level("1212", "2121", "", "", mode="single"))
    assert not SORT.rules.same_puzzle(EASY, level("1212", "2121", ""))
    assert not SORT.rules.same_puzzle(EASY, EASY.with_tube(0, replace(EASY.tubes[0], tag=5)))
