import weakref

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
