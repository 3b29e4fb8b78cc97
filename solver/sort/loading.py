"""Loading sort's kernels, each part when it is first needed."""

import threading
from collections.abc import Callable

from ...core.sort.level import SortLevel

MOST_TUBES, TALLEST = 63, 64  # for the fast search, whose sets of tubes are the bits of one word

_loaded: set[tuple[bool, bool]] = set()
_mystery_turn, _mystery_loaded = threading.Lock(), threading.Event()


def is_ordinary(position: SortLevel) -> bool:
    """Whether the standard kernels are all that it is likely to need."""
    return len(position.tubes) <= MOST_TUBES and position.capacity <= TALLEST and position.standard


def is_loaded(*, special: bool) -> bool:
    return (special, False) in _loaded


def load(*, special: bool, rating: bool = False) -> None:
    if (special, rating) in _loaded:
        return

    if special:
        from .rating import special_rating as rater
        from .special import solving
    else:
        from .rating import standard_rating as rater
        from .standard import solving

    if rating:
        load(special=special)
    (rater if rating else solving).warm_up()
    _loaded.add((special, rating))


def load_mystery(heed: Callable[[], None]) -> None:
    """Compiling can't be cancelled, but waiting for another thread to do it can: `heed` may raise."""
    from .hidden.games import warm_up

    while not _mystery_loaded.is_set():
        heed()
        if _mystery_turn.acquire(timeout=0.05):
            try:
                warm_up()
                _mystery_loaded.set()
            finally:
                _mystery_turn.release()
