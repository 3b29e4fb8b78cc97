import pytest
from boards import EASY, SORT

from pourwright.core.pack.catalogue import Entry, LevelFilter, arranged, traits_of
from pourwright.core.pack.model import Level
from pourwright.core.pack.standing import Standing


@pytest.mark.parametrize(("order", "wanted"), [("score", []), ("target", ["a", "b"]), ("pass", ["a", "b"])])
def test_a_standing_is_worked_out_once_and_only_for_an_order_that_needs_it(order, wanted):
    asked = []

    def standing_of(level):
        asked.append(level.id)
        return Standing()

    levels = Level("a", EASY), Level("b", EASY)
    entries = [Entry(row, each, traits_of(SORT, each), None, None, standing_of) for row, each in enumerate(levels)]
    assert arranged(entries, LevelFilter(), order, descending=True, kept=()) == [0, 1]
    assert asked == wanted
