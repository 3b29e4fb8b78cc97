from pourwright.app.jobs import Jobs, Lane


def test_a_result_that_is_already_queued_is_dropped_once_its_job_is_retired(qtbot):
    jobs, heard = Jobs(), []
    lane = Lane(jobs)
    lane.start(lambda _: "old", heard.append)
    jobs.wait()
    lane.start(lambda _: "new", heard.append)
    qtbot.waitUntil(lambda: not lane.busy)
    assert heard == ["new"]
