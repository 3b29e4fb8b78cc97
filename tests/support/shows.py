"""Playing sort's shows in tests."""

import pytest
from boards import SORT, board

from pourwright.core.game.editing import Spot
from pourwright.core.game.playthrough import Playthrough
from pourwright.core.pack.style import full_style
from pourwright.core.preview.playback import Playback
from pourwright.core.sort.blockers.gates import (
    BAG,
    CARPET,
    CLAY,
    COLOUR_TAG,
    CRATE,
    ICE_BLOCK,
    PLASTER,
    Blocks,
    Gate,
    Trigger,
)
from pourwright.core.sort.level import Bomb, Key, Mode, Move, Place, SortLevel, Tube

# OPENER pours a hidden unit, uncovers another with its key, completes a short tube, and so opens four gates.
SPECIAL = SortLevel(
    4,
    Mode.RUN,
    (
        Tube((2, 3, 1, 1), hidden=(0, 1, 2), keys=(Key(1, 1),), gate=Gate(Blocks.IN)),
        Tube((4, 4), gate=Gate(Blocks.BOTH, Trigger.KEY, 1)),
        Tube(capacity=2),
        Tube((2, 3), gate=Gate(Blocks.BOTH, Trigger.MOVES, 3)),
        Tube((2, 3, 4), hidden=(0, 1), gate=Gate(Blocks.BOTH, Trigger.COLOUR, 1)),
        Tube((2, 3, 4), capacity=6, gate=Gate(Blocks.OUT, Trigger.COMPLETED, 1)),
        Tube(accepts=4, gate=Gate(Blocks.BOTH, Trigger.COMPLETED, 1)),
        Tube(tag=1),
    ),
    boosters=1,
    hidden_stops=False,
)
OPENER = Move(0, 2, 2)

# OPENS_ALL completes a tube and uncovers a key, and so opens each kind of gate and changes each bomb.
SHIPPING = SortLevel(
    4,
    Mode.RUN,
    (
        Tube((1, 1, 1)),
        Tube((2, 1), keys=(Key(0, 1),), bombs=(Bomb(0, 4),)),
        Tube((2, 3), bombs=(Bomb(0, 1),)),
        Tube((2, 3), gate=PLASTER.gate(1, (0,))),
        Tube((3, 2), gate=CLAY.gate(1, (0,))),
        Tube((3, 4), gate=COLOUR_TAG.gate(1)),
        Tube((4, 4), gate=BAG.gate(1), bombs=(Bomb(0, 9),)),
        Tube((3, 4), gate=ICE_BLOCK.gate(1, (0, 7))),
        *(Tube((5,), gate=CARPET.gate(number)) for number in (1, 2)),
        *(Tube((5,), gate=CRATE.gate(1)),) * 2,
    ),
    places=tuple(Place(index % 6, index // 6) for index in range(12)),
)
OPENS_ALL = Move(1, 0, 1)


def playing(kind, puzzle, plan=(), solid=False, look=None, **style):
    show = kind(full_style(SORT.style_groups, style), solid=solid)
    if look:
        show.use_custom_look(look)
    playback = Playback(Playthrough(SORT, puzzle), show)
    playback.follow(plan)
    return playback


def settle(playback, step=0.25):
    for _ in range(4000):
        if not playback.animating:
            return
        playback.advance(step)
    raise AssertionError("it never comes to rest")


def assert_shows_the_board(playback, lifts=True):
    show, held, position = playback.show, playback.session.held, playback.session.position
    assert tuple(tuple(tube.units) for tube in show.tubes) == board(position)
    assert not getattr(show, "moving", None)
    assert not getattr(show, "pours", None)
    assert not show.flights
    for index, (tube, real) in enumerate(zip(show.tubes, position.tubes, strict=True)):
        lifted = lifts and held is not None and held.column == index
        assert (tube.away, tube.passing, tube.rise) == (None, None, lifted)
        assert (tube.shake, tube.scale, tube.glow) == pytest.approx((0, 1, 0))
        assert tube.finished == position.is_complete(real)
        assert (tube.veils, tube.keys) == (dict.fromkeys(real.hidden, 1), dict.fromkeys(real.keys, 1))
        assert (tube.gate, tube.opening, tube.jolt, tube.accepts) == (real.gate, 0, 0, real.accepts)
        assert tube.bombs == {bomb.slot: (bomb.moves, 0, 0, 0) for bomb in real.bombs}
        assert show.spot_at(tube.x, tube.y + 1) == Spot(index, 0)


def fiddle(playback, rng):
    session, roll = playback.take_over(), rng.random()
    if roll < 0.78:
        tube = rng.choice(playback.show.tubes)  # the picture's, which may be gone from the board
        if spot := playback.show.spot_at(tube.x, tube.y + 1):
            session.tap(spot)
    elif roll < 0.96:
        rng.choice([session.undo, session.undo, session.undo, session.boost, session.let_go])()
    else:
        rng.choice([session.restart, lambda: playback.fit(rng.uniform(0.5, 2))])()
    playback.advance(rng.choice([0, 0, 0.02, 0.1, 0.3]))
