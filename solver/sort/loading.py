"""Loading sort's kernels, each part when it is first needed."""

from ...core.sort.level import SortLevel

MOST_TUBES, TALLEST = 63, 64  # for the fast search, whose sets of tubes are the bits of one word

_loaded: set[tuple[bool, bool]] = set()


def is_ordinary(position: SortLevel) -> bool:
    """Whether the standard kernels are all that it is likely to need."""
    return len(position.tubes) <= MOST_TUBES and position.capacity <= TALLEST and position.standard


def is_loaded(*, special: bool) -> bool:
    return (special, False) in _loaded


def load(*, special: bool, rating: bool = False) -> None:
    if (special, rating) in _loaded:
        return
    from ...core.kernels import loading

    if special:
        from .special import rating as rater
        from .special import solving
    else:
        from . import rating as rater
        from . import solving

    if rating:
        load(special=special)
    loading(rater.warm_up if rating else solving.warm_up)
    _loaded.add((special, rating))
