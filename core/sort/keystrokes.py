"""Typing a sort level, tube after tube: from the bottom up or, in reverse, from the top down."""

from dataclasses import replace

from ..game.editing import Spot, Typed, Typing
from .blockers.renumbering import with_added, with_order
from .gaps import unit_at, with_slots
from .level import GAP, MAX_CAPACITY, MAX_TUBES, SortLevel, Tube

State = Typed[SortLevel]


def _fresh(like: SortLevel) -> SortLevel:
    return SortLevel(like.capacity, like.mode, (Tube(),), like.boosters, like.hidden_stops)


def _tube(level: SortLevel, column: int) -> Tube:
    """The one after the last is added only once something is typed in it."""
    return level.tubes[column] if column < len(level.tubes) else Tube()


def _slots(level: SortLevel, column: int) -> int:
    return max(1, min(level.capacity_of(_tube(level, column)), MAX_CAPACITY))


def _at_start_of(state: State, column: int) -> State:
    return state._replace(caret=Spot(column, _slots(state.puzzle, column) - 1 if state.reverse else 0))


def _with_tube(state: State, tube: Tube) -> State:
    level, column = state.puzzle, state.caret.column
    return state._replace(
        puzzle=level.with_tube(column, tube) if column < len(level.tubes) else with_added(level, tube)
    )


def _enter(state: State) -> State:
    level, (column, slot), _ = state
    column = min(column, len(level.tubes))
    if not _tube(level, column).units:
        return _at_start_of(state, column)
    return state._replace(caret=Spot(column, min(slot, _slots(level, column) - 1)))


def _put(state: State, colour: int) -> State:
    level, (column, slot), reverse = state
    if column >= MAX_TUBES:
        return state
    state = _with_tube(state, with_slots(_tube(level, column), {slot: colour}))
    slot += -1 if reverse else 1
    return state._replace(caret=Spot(column, slot)) if 0 <= slot < _slots(level, column) else _next_tube(state)


def _next_tube(state: State) -> State:
    return _at_start_of(state, state.caret.column + 1)


def _end_tube(state: State) -> State:
    """It keeps what came before the caret. Units that were typed from the top drop to the bottom."""
    level, (column, slot), reverse = state
    if column >= MAX_TUBES:
        return state
    tube = _tube(level, column)
    kept = tube.keeping(range(slot + 1, len(tube.units)) if reverse else range(min(slot, len(tube.units))))
    return _next_tube(_with_tube(state, with_slots(kept, {})))


def _previous(state: State) -> Spot | None:
    """The slot before the caret. From the start of a tube, that is the last one typed in the tube before."""
    level, (column, slot), reverse = state
    if 0 <= (before := slot + (1 if reverse else -1)) < _slots(level, column):
        return Spot(column, before)
    if column == 0:
        return None
    return Spot(column - 1, 0 if reverse else max(0, len(level.tubes[column - 1].units) - 1))


def _hide_last(state: State) -> State:
    level, spot = state.puzzle, _previous(state)
    if spot is None or not unit_at(tube := _tube(level, spot.column), spot.row):
        return state
    hidden = tuple(sorted(set(tube.hidden) ^ {spot.row}))
    return state._replace(puzzle=level.with_tube(spot.column, replace(tube, hidden=hidden)))


def _back(state: State) -> State:
    level, spot = state.puzzle, _previous(state)
    if spot is None or spot.column >= len(level.tubes):
        return state
    tube = level.tubes[spot.column]
    if tube.units:
        return state._replace(puzzle=level.with_tube(spot.column, with_slots(tube, {spot.row: GAP})), caret=spot)
    if 0 < spot.column == len(level.tubes) - 1 and tube == Tube():
        state = state._replace(puzzle=with_order(level, range(spot.column)))
    return _at_start_of(state, spot.column)


TYPING: Typing[SortLevel] = Typing(
    hint="1–9, then A, B, C… put a unit, and a full tube moves on. Space ends a tube early, or adds an empty one. "
    "? hides the last unit.",
    reverse_label="Type each tube top first",
    reverse_hint="As you would read a picture. The units of a tube that ends early drop to its bottom.",
    fresh=_fresh,
    enter=_enter,
    put=_put,
    keys={" ": _end_tube, "?": _hide_last},
    back=_back,
)
