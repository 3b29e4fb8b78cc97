"""Putting play data on levels, and keeping it with them as they are copied and replaced."""

from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter

from ..players.audience import USUAL_AUDIENCE
from ..players.play_data import PlayData
from ..runtime.errors import Refusal
from .model import Level, Pack

MOST_STARTS = 10**15
MOST_BOARDS = 1000  # versions of one level that have data


def with_plays(level: Level, arriving: Iterable[PlayData], *, add: bool = False) -> Level:
    """Each replaces the totals for its board, or adds to them. Other boards' stay. Raises Refusal."""
    held = {data.board: data for data in level.plays}
    for data in arriving:
        old = held.get(data.board) if add else None
        new = held[data.board] = PlayData(data.board, *map(sum, zip(old[1:], data[1:], strict=True))) if old else data
        if max(new[1:]) > MOST_STARTS:
            raise Refusal(f"a level's totals would pass the limit of {MOST_STARTS:,}")
    if len(held) > MOST_BOARDS:
        raise Refusal(f"a level would have data for more than the limit of {MOST_BOARDS:,} boards")
    plays = tuple(held.values())
    return level if plays == level.plays else replace(level, plays=plays)


def as_copy(level: Level, level_id: str, original: Level) -> Level:
    """Under another id, and without the data that the original has, which would then count twice."""
    boards, totals = {data.board for data in original.plays}, {data[1:] for data in original.plays}
    own = (data for data in level.plays if data.board not in boards and data[1:] not in totals)  # one may be recoloured
    return replace(level, id=level_id, plays=tuple(own))


def has_plays(pack: Pack) -> bool:
    return any(map(attrgetter("plays"), pack.levels))


def keeps_simulations(pack: Pack) -> bool:
    """Any other pack is saved as it was before there were simulations."""
    return pack.audience.fitted or has_plays(pack)


def for_players(pack: Pack) -> Pack:
    """Without its play data, simulations and audience, none of which ships."""

    def cleared(board: Level) -> Level:
        return replace(board, plays=(), simulated=None) if board.plays or board.simulated else board

    return replace(pack, levels=tuple(level.with_each_board(cleared) for level in pack.levels), audience=USUAL_AUDIENCE)
