import random
from types import SimpleNamespace

import pytest

from pourwright.core.preview import eases
from pourwright.core.preview.timeline import Timeline, tween
from pourwright.core.preview.timeline_queue import TimelineQueue


def test_append_follows_join_accompanies_and_insert_goes_where_it_is_told():
    thing = SimpleNamespace(a=0, b=0, c=0, d=0)
    timeline = Timeline().append(1, eases.linear, tween(thing, "a", 10)).append(2, eases.linear, tween(thing, "b", 10))
    timeline.join(1, eases.in_quad, tween(thing, "c", 10)).insert(0.5, 4, eases.linear, tween(thing, "d", 8))
    timeline.advance(1.5)
    assert (timeline.duration, vars(thing)) == (4.5, {"a": 10, "b": 2.5, "c": 2.5, "d": 2})


def test_callbacks_come_once_and_in_order_however_time_is_sliced():
    rng = random.Random(1)
    for _ in range(200):
        heard, times, timeline = [], rng.sample(range(50), 8), Timeline()
        for at in times:
            timeline.call(lambda at=at, heard=heard: heard.append(at), at=at / 10)
        timeline.on_complete(lambda heard=heard: heard.append("end"))
        while not timeline.done:
            timeline.advance(rng.choice([0, 0.01, 0.3, 9]))
        timeline.advance(1)
        assert heard == [*sorted(times), "end"]


@pytest.mark.parametrize(("complete", "value", "ending"), [(True, 1, "complete"), (False, 0.25, "abort")])
def test_killing_ends_it_one_way_only(complete, value, ending):
    thing, heard = SimpleNamespace(x=0), []
    timeline = Timeline().append(1, eases.linear, tween(thing, "x", 1))
    timeline.on_complete(lambda: heard.append("complete")).on_abort(lambda: heard.append("abort"))
    timeline.advance(0.25)
    timeline.kill(complete=complete)
    timeline.kill()
    timeline.advance(1)
    assert (thing.x, heard) == (value, [ending])


@pytest.mark.parametrize(
    "name",
    ["linear", "in_quad", "out_quad", "out_cubic", "smooth", "out_back", "out_bounce", "shake", "pulse", "punch"],
)
def test_an_ease_starts_at_rest_and_ends_exactly(name):
    ease = getattr(eases, name)
    assert (ease(0), ease(1)) == (pytest.approx(0), 0 if name in ("shake", "pulse", "punch") else 1)


def test_cues_overlap_unless_they_claim_the_same_thing():
    entries, started = TimelineQueue(), []

    def add(name, claims):
        entries.add(claims, lambda: started.append(name) or Timeline().append(1, eases.linear, lambda _: None))

    for name, claims in (("a", [1, 2]), ("b", [2, 3]), ("c", [3]), ("d", [4]), ("all", None), ("e", [5])):
        add(name, claims)
    seen = []
    while entries:
        seen.append(" ".join(started))
        started.clear()
        entries.advance(1)
    assert seen == ["a d", "b", "c", "all", "e"]


def test_a_cue_that_raises_does_not_hold_up_the_next():
    entries, heard = TimelineQueue(), []
    entries.add([1], lambda: Timeline().call(lambda: 1 / 0, at=1).on_abort(lambda: heard.append("abort")))
    entries.add([1], lambda: Timeline().call(lambda: heard.append("next"), at=1))
    with pytest.raises(ZeroDivisionError):
        entries.advance(1)
    entries.finish()
    assert heard == ["abort", "next"]


def test_then_plays_another_timeline_after_all_that_is_there():
    seen = []
    second = Timeline().call(lambda: seen.append("second")).append(2, eases.linear, seen.append)
    whole = Timeline().append(1, eases.linear, lambda _: None).then(second.on_complete(lambda: seen.append("done")))
    whole.advance(0.5)
    assert (seen, whole.duration) == ([], 3)
    whole.advance(1.5)
    whole.advance(1)
    assert seen == ["second", 0, 0.5, 1, "done"]
