"""Rinse levels for tests."""

from pourwright.core.game.registry import GAMES
from pourwright.core.rinse.level import RinseLevel

RINSE = GAMES["rinse"]


def wall(rows, tank=3):
    """The rows stand in one string, with spaces between them."""
    return RinseLevel(tuple(rows.split()), tank)


def noise(rng, widest=9, tallest=8, tank=9):
    """Anything at all, and seldom washable."""
    width, cells = rng.randint(1, widest), "." * rng.randint(3, 20) + "##129mmdttt" + "~" * rng.randint(0, 8)
    return RinseLevel(tuple("".join(rng.choices(cells, k=width)) for _ in range(rng.randint(1, tallest))), tank)


def sparse(rng):
    """Small, and washable about half the time."""
    width, cells = rng.randint(3, 5), "." * 44 + "###1234567mdtt~"
    rows = ("".join(rng.choices(cells, k=width)) for _ in range(rng.randint(2, 4)))
    return RinseLevel(("." * width, *rows), rng.choice((0, 2, 3, 4, 4)))


def plain(board):
    """As the oracle has it."""
    return board.rows, tuple(map(tuple, board.drops))


# It takes two pours. The canonical plan is (0, 2), and (1, 2) will do too.
LEDGES = wall("..... ..... ..... .2... .#26. .....", 2)
