"""A sort level's own keys in a file."""

from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any

from ..formats.json.reader import Reader
from ..runtime.errors import FileError
from .blockers.gates import Blocks, Gate, Trigger
from .level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS, Key, Mode, Move, SortLevel, Tube

_MODES = [mode.value for mode in Mode]
_BLOCKS = [blocks.value for blocks in Blocks]
_SHORT = 8  # units

_shared_move = lru_cache(maxsize=2**12)(Move._make)
_shared_tube = lru_cache(maxsize=2**16)(Tube)


def decode(reader: Reader) -> SortLevel:
    capacity, mode = reader.whole("capacity"), Mode(reader.choice("mode", _MODES))
    places = reader.each("locations", "tube", MAX_TUBES)
    tubes = _plain_tubes(reader.value["locations"]) or tuple(map(_decode_tube, places))
    if (units := sum(len(tube.units) for tube in tubes)) > MAX_UNITS:
        reader.fail(f"it holds {units:,} units, more than the limit of {MAX_UNITS:,}")
    return SortLevel(capacity, mode, tubes, reader.whole("maxExtraLocations", 0), reader.flag("hiddenStopsPour", True))


def _plain_columns(values: list[Any], keys: tuple[str, ...], kind: type) -> list[Any] | None:
    """The values under these keys, if every item is an object with just those, and all are of this type.

    A catalogue has hundreds of thousands of tubes and moves, so these checks run a list at a time.
    """
    if {*map(type, values)} != {dict} or {*map(len, values)} != {len(keys)}:
        return None
    try:
        found = list(map(itemgetter(*keys), values))
    except KeyError:
        return None
    return found if {*map(type, chain.from_iterable(found) if len(keys) > 1 else found)} == {kind} else None


def _plain_tubes(values: list[Any]) -> tuple[Tube, ...]:
    found = _plain_columns(values, ("elements",), list)
    if found is None or not {*map(type, chain.from_iterable(found))} <= {int}:
        return ()
    return tuple(_shared_tube(tuple(units)) if len(units) <= _SHORT else Tube(tuple(units)) for units in found)


def decode_plain_moves(values: list[Any]) -> tuple[Move, ...] | None:
    found = _plain_columns(values, Move._fields, int)
    return None if found is None else tuple(map(_shared_move, found))


def _decode_tube(reader: Reader) -> Tube:
    units, tag = reader.wholes("elements"), reader.whole("tag", 0)
    if not reader.ours:
        return _special_tube(reader, units, tag)
    # Releases that had no special tubes saved whatever stood under their keys, and those files must still open.
    kept = reader.rest()
    try:
        return _special_tube(Reader(kept, ""), units, tag)
    except FileError as error:
        return Tube(units, tag, kept, unread=str(error))


def _special_tube(reader: Reader, units: tuple[int, ...], tag: int) -> Tube:
    capacity, accepts = (reader.whole(key) if _given(reader, key) else None for key in ("capacity", "accepts"))
    hidden = reader.wholes("hidden") if _given(reader, "hidden") else ()
    listed = reader.each("keys", "key", MAX_CAPACITY) if _given(reader, "keys") else ()
    keys = tuple(Key(key.whole("slot"), key.whole("key"), key.rest()) for key in listed)
    gate = _decode_gate(inner) if _given(reader, "gate") and (inner := reader.child("gate")) else None
    return Tube(units, tag, reader.rest(), capacity, accepts, hidden, keys, gate)


def _given(reader: Reader, key: str) -> bool:
    """Exporters write an empty value for whatever a tube lacks."""
    return reader.has(key) and reader.value[key] not in ([], {})


def _decode_gate(reader: Reader) -> Gate:
    blocks, until = Blocks(reader.choice("blocks", _BLOCKS)), reader.child("until")
    if until is None:
        return Gate(blocks, kept=reader.rest())
    given = [(trigger, number) for trigger in Trigger if (number := until.whole(trigger, None)) is not None]
    trigger, number = given[0] if given else (None, 0)
    return Gate(blocks, trigger, number, reader.rest(), {key.value: each for key, each in given[1:]} | until.rest())


def encode(level: SortLevel) -> dict[str, Any]:
    return {
        "capacity": level.capacity,
        "mode": level.mode.value,
        "maxExtraLocations": level.boosters,
        **({} if level.hidden_stops else {"hiddenStopsPour": False}),
        "locations": [_encode_tube(tube) for tube in level.tubes],
    }


def _encode_tube(tube: Tube) -> dict[str, Any]:
    found: dict[str, Any] = {"elements": list(tube.units), **({"tag": tube.tag} if tube.tag else {})}
    if tube.special:
        keys = [{"slot": key.slot, "key": key.number, **key.kept} for key in tube.keys]
        special = {
            "capacity": tube.capacity,
            "accepts": tube.accepts,
            "hidden": list(tube.hidden) or None,
            "keys": keys or None,
            "gate": tube.gate and _encode_gate(tube.gate),
        }
        found |= {key: value for key, value in special.items() if value is not None}
    return found | dict(tube.kept)


def _encode_gate(gate: Gate) -> dict[str, Any]:
    until = ({gate.trigger.value: gate.number} if gate.trigger else {}) | dict(gate.unknown)
    return {"blocks": gate.blocks.value, **({"until": until} if until else {}), **gate.kept}


def encode_position(position: SortLevel) -> dict[str, Any]:
    """Beside the units, what is still hidden and shut, where anything is."""
    found: dict[str, Any] = {"tubes": [list(tube.units) for tube in position.tubes]}
    if any(tube.hidden for tube in position.tubes):
        found["hidden"] = [sorted(set(tube.hidden)) for tube in position.tubes]
    if shut := [index for index, tube in enumerate(position.tubes) if tube.gate]:
        found["shut"] = shut
    return found
