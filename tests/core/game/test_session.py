from boards import NEEDS_BOOSTER, SORT, TINY, digits, level

from pourwright.core.game.editing import Spot
from pourwright.core.game.session import Session


def listen(puzzle):
    session, heard = Session(SORT, puzzle), []
    session.listeners.append(lambda event: heard.append(event.kind.name))
    return session, heard


def tap(session, *tubes):
    for tube in tubes:
        session.tap(Spot(tube, 0))


def test_a_second_tap_on_a_tube_puts_it_down():
    session, heard = listen(TINY)
    tap(session, 0, 0)
    assert (session.held, heard) == (None, ["SELECTED", "SELECTED"])


def test_a_tap_that_cannot_pour_picks_up_that_tube_instead():
    session, _ = listen(TINY)
    tap(session, 0, 1)
    assert (session.held.column, session.moves) == (1, ())


def test_an_empty_tube_refuses():
    session, heard = listen(TINY)
    tap(session, 2)
    assert (session.held, heard) == (None, ["REFUSED"])


def test_a_win_is_announced_and_ends_the_taps():
    session, heard = listen(TINY)
    tap(session, 0, 2, 1, 0, 1, 2, 0)
    assert heard[-2:] == ["MOVED", "WON"]
    assert (len(session.moves), session.held) == (3, None)


def test_stuck_is_announced_and_undo_leads_out():
    session, heard = listen(level("12", "32", "31", "", capacity=2))
    tap(session, 2, 3)
    assert heard[-1] == "STUCK"
    assert session.undo()
    assert digits(session.position) == ["12", "32", "31", ""]
    assert not session.undo()


def test_a_booster_is_no_move_and_comes_back_with_undo_or_restart():
    session, _ = listen(NEEDS_BOOSTER)
    assert session.boost()
    assert not session.boost()
    assert (len(session.position.tubes), session.moves) == (3, ())
    session.undo()
    assert session.boost()
    tap(session, 0, 2)
    session.restart()
    assert (session.position, session.can_undo) == (NEEDS_BOOSTER, False)
