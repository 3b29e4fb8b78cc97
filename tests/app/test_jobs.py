import threading
import weakref
from collections import Counter
from functools import partial

from pourwright.app.jobs import Jobs, JobSlot
from pourwright.solver.search.budget import Cancelled


def test_a_result_that_is_already_queued_is_dropped_once_its_job_is_retired(qtbot):
    jobs, heard = Jobs(), []
    slot = JobSlot(jobs)
    slot.start(lambda _: "old", heard.append)
    jobs.wait()
    slot.start(lambda _: "new", heard.append)
    qtbot.waitUntil(lambda: not slot.busy)
    assert heard == ["new"]


def test_work_that_raises_in_a_pool_lets_go_of_its_memory_at_once(qtbot):
    def work():
        held.append(weakref.ref(memory := set()))
        raise Cancelled(len(memory))

    held, jobs = [], Jobs()
    future = jobs.batch_pool().submit(work)
    assert (type(future.exception()), held[0]()) == (Cancelled, None)
    jobs.close()


def test_a_hold_stops_every_job_but_the_first_and_puts_off_what_can_wait(qtbot, monkeypatch):
    monkeypatch.setattr("pourwright.app.jobs._LONGEST_HOLD", 60)
    jobs, heard = Jobs(), []
    first, others = JobSlot(jobs), [JobSlot(jobs, batch=number % 2) for number in range(20)]
    jobs.hold()
    for slot in others:  # more than their pools have threads
        slot.start(lambda _: heard.append("other"), lambda _: None)
    put_off = partial(heard.append, "put off")
    jobs.after_hold(put_off)
    jobs.after_hold(put_off)
    first.start_first(lambda _: "first", heard.append, None, patience=60)
    assert (heard, first.busy) == (["first"], False)
    jobs.release(0)
    qtbot.waitUntil(lambda: not any(slot.busy for slot in others))
    assert Counter(heard) == {"first": 1, "put off": 1, "other": 20}


def test_a_hold_ends_by_itself_and_a_slow_first_job_is_delivered_later(qtbot):
    jobs, heard, finish = Jobs(), [], threading.Event()
    jobs.hold()
    JobSlot(jobs).start_first(lambda _: finish.wait(60) and "first", heard.append, None, patience=0.001)
    JobSlot(jobs, batch=True).start(lambda _: "batch", heard.append)
    qtbot.waitUntil(lambda: heard == ["batch"])
    finish.set()
    qtbot.waitUntil(lambda: heard == ["batch", "first"])
