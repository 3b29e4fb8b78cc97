import random
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from boards import SORT, level

from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.editing import Spot
from pourwright.core.game.playthrough import Playthrough
from pourwright.core.pack.style import full_style
from pourwright.core.preview.fluid.simulation import Fluid
from pourwright.core.preview.playback import Playback
from pourwright.core.sort.level import Move
from pourwright.core.sort.preview.particles import ParticleShow

FRAME = 1 / 30
SMALL = level("1122", "2211", "", "", boosters=1)
PLAN = Move(0, 2, 2), Move(1, 0, 2), Move(1, 2, 2)


class Stalled(Executor):
    """A worker that does nothing until it is told to."""

    def __init__(self):
        self.jobs = []

    def submit(self, job, /, *args, **keys):
        self.jobs.append(job)
        return Future()

    def catch_up(self):
        while self.jobs:
            self.jobs.pop(0)()


@pytest.fixture
def simulated(monkeypatch):
    """The seconds of each order that reaches the simulation."""
    seconds, advance = [], Fluid.advance

    def counting(fluid, orders):
        seconds.append(orders.seconds)
        advance(fluid, orders)

    monkeypatch.setattr(Fluid, "advance", counting)
    return seconds


def start(puzzle=SMALL, background=None, **settings):
    show = ParticleShow(full_style(SORT.style_groups, settings), solid=False, background=background)
    return Playback(Playthrough(SORT, puzzle), show), show


def run(playback, seconds, after_frame=lambda: None):
    for _ in range(round(seconds / FRAME)):
        playback.advance(FRAME)
        after_frame()


def finish_moves(playback, after_frame=lambda: None):
    while playback.show.left is not None:
        run(playback, FRAME, after_frame)


def check_inside(show):
    xs, ys = np.concatenate(show.particles.tubes)[:, :2].T
    assert ((ys > 0) & (ys < show.vessel.height)).all()
    assert (abs(xs) < np.interp(ys, show.vessel.ys, show.vessel.right)).all()


def check_exact(playback):
    show, tubes = playback.show, playback.session.position.tubes
    particles = show.particles
    assert [len(held) for held in particles.tubes] == [len(tube.units) * particles.per_unit for tube in tubes]
    assert not particles.falling
    check_inside(show)


def check_falls_asleep(playback, after_frame=lambda: None):
    finish_moves(playback, after_frame)
    run(playback, 2, after_frame)
    check_exact(playback)
    assert not playback.animating


@pytest.mark.slow
def test_every_move_of_a_twelve_colour_solution_leaves_each_tube_exactly_its_particles():
    pack = read_pack(Path(__file__).parents[4] / "resources" / "packs" / "liquid.json").pack
    hardest = next(each for each in pack.levels if len(each.puzzle.counts()) == 12)
    playback, show = start(hardest.puzzle)
    assert hardest.solution
    for move in hardest.solution:
        playback.session.play(move)
        finish_moves(playback, lambda: check_inside(show))
        run(playback, 0.3)
        check_exact(playback)
    assert playback.won
    check_falls_asleep(playback)


@pytest.mark.parametrize("gesture", ["undo", "restart", "boost"])
def test_a_gesture_in_mid_pour_ends_exact(gesture):
    playback, show = start()
    playback.session.play(PLAN[0])
    run(playback, 1.4)
    assert show.particles and 2 in show.particles.falling
    getattr(playback.session, gesture)()
    check_falls_asleep(playback, lambda: check_inside(show))


def test_a_booster_tube_takes_liquid_and_goes_again():
    playback, _ = start()
    playback.session.boost()
    playback.session.play(Move(0, 4, 2))
    check_falls_asleep(playback)
    playback.session.undo()
    playback.session.undo()
    playback.session.play(PLAN[0])
    check_falls_asleep(playback)


def test_two_streams_fall_at_once():
    playback, show = start()
    playback.session.play(Move(0, 2, 2))
    playback.session.play(Move(1, 3, 2))
    run(playback, 1.4)
    assert show.particles and set(show.particles.falling) == {2, 3}
    check_falls_asleep(playback)


@pytest.mark.parametrize("seed", range(2))
def test_quick_fingers_end_exact(seed):
    rng, (playback, show) = random.Random(seed), start(level("1231", "2312", "3123", "", "", boosters=1))
    session = playback.session
    for _ in range(70):
        if rng.random() < 0.8:
            session.tap(Spot(rng.randrange(len(session.position.tubes)), 0))
        else:
            rng.choices([session.undo, session.boost, session.restart], [6, 2, 1])[0]()
        run(playback, rng.choice([0, FRAME, 0.2]), lambda: check_inside(show))
    check_falls_asleep(playback)


def test_a_colour_shows_only_where_its_particles_are():
    playback, show = start(level("2", ""))
    playback.session.play(Move(0, 1, 1))
    while show.left is not None:
        playback.advance(FRAME)
        particles = show.particles
        assert particles
        for index, held in enumerate(particles.tubes):
            assert show.layers_of(particles, index).colours == ((2,) if len(held) else ())


def test_another_thread_ends_exact_and_idle():
    with ThreadPoolExecutor(1) as background:
        playback, _ = start(background=background)
        for move in PLAN:
            playback.session.play(move)
        run(playback, 4)  # as fast as it can go, racing the worker
        check_falls_asleep(playback, lambda: background.submit(int).result())
        playback.advance(FRAME)
        assert not playback.animating


def test_sleeping_liquid_makes_no_work():
    worker = Stalled()
    playback, _ = start(background=worker)
    playback.session.play(PLAN[0])
    check_falls_asleep(playback, worker.catch_up)
    run(playback, 1)
    assert not worker.jobs


def test_a_stalled_worker_comes_back_to_the_present(simulated):
    worker = Stalled()
    playback, show = start(background=worker)
    for move in PLAN:
        playback.session.play(move)
    run(playback, 30)
    assert show.pending and show.particles is None
    worker.catch_up()
    assert sum(simulated) < 0.2
    check_exact(playback)
    assert not playback.animating


@pytest.mark.parametrize("frames_late", [8, 25])
def test_a_slow_worker_ends_exact(frames_late):
    worker = Stalled()
    playback, show = start(background=worker)
    for move in PLAN:
        playback.session.play(move)
    while show.left is not None:
        run(playback, frames_late * FRAME)
        worker.catch_up()
        check_inside(show)
    check_falls_asleep(playback, worker.catch_up)


def test_a_seek_shows_the_stream_and_never_the_board_before():
    worker = Stalled()
    playback, show = start(background=worker)
    worker.catch_up()
    playback.follow(PLAN)
    playback.seek(1.6)
    assert show.particles is None and playback.animating
    worker.catch_up()
    assert show.particles and list(show.particles.falling) == [0]
    assert not playback.animating


def test_a_fault_on_the_worker_is_raised_once_and_a_restart_recovers(monkeypatch):
    worker = Stalled()
    playback, show = start(background=worker)
    with monkeypatch.context() as patch:
        patch.setattr(Fluid, "advance", lambda *_: 1 / 0)
        run(playback, 0.2, worker.catch_up)
    with pytest.raises(ZeroDivisionError):
        _ = show.pending
    assert show.particles is None and not show.pending
    playback.session.restart()
    check_falls_asleep(playback, worker.catch_up)
