"""A sort level's own keys in a file."""

from typing import Any

from ..formats.reader import Reader
from .gates import Blocks, Gate, Trigger
from .level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS, Key, Mode, SortLevel, Tube

_MODES = [mode.value for mode in Mode]
_BLOCKS = [blocks.value for blocks in Blocks]


def decode(reader: Reader) -> SortLevel:
    capacity, mode = reader.whole("capacity"), Mode(reader.choice("mode", _MODES))
    tubes = tuple(map(_decode_tube, reader.each("locations", "tube", MAX_TUBES)))
    if (units := sum(len(tube.units) for tube in tubes)) > MAX_UNITS:
        reader.fail(f"it holds {units:,} units, more than the limit of {MAX_UNITS:,}")
    return SortLevel(capacity, mode, tubes, reader.whole("maxExtraLocations", 0), reader.flag("hiddenStopsPour", True))


def _decode_tube(reader: Reader) -> Tube:
    units = reader.wholes("elements")
    if len(reader.value) == 1:
        return Tube(units)
    tag = reader.whole("tag", 0)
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
