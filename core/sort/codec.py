"""A sort level's own keys in a file."""

from dataclasses import fields
from functools import lru_cache
from typing import Annotated, Any, cast

from msgspec import defstruct, field
from msgspec.structs import asdict

from ..formats.json.models import BadValue, Model, about, as_object, convert, each, fields_of
from ..game.parts import Codec
from . import rules
from .blockers.gates import Blocks, Gate, Trigger
from .level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS, Key, Mode, Move, SortLevel, Tube

_SHORT = 8  # units. Plain tubes up to this size repeat so often in a large pack that it pays to share them


class KeyModel(Model, frozen=True):
    slot: int
    number: int = field(name="key")


class UntilModel(Model, frozen=True):
    """One trigger. Without it, the gate never opens."""

    completed: Annotated[int, about("This many tubes are complete.")] | None = None
    color: Annotated[int, about("A tube of this colour is complete.")] | None = None
    key: Annotated[int, about("This key has been collected.")] | None = None
    moves: Annotated[int, about("This many moves have been made.")] | None = None


class GateModel(Model, frozen=True):
    blocks: Blocks
    until: UntilModel | None = None

    def gate(self) -> Gate:
        until = self.until or UntilModel()
        given = {key: number for key, number in asdict(until).items() if number is not None}
        trigger = Trigger(next(iter(given))) if given else None
        number = given.pop(trigger) if trigger else 0
        return Gate(self.blocks, trigger, number, self.kept, given | until.kept)

    @classmethod
    def dump(cls, source: Gate) -> dict[str, Any]:
        until = ({source.trigger.value: source.number} if source.trigger else {}) | dict(source.unknown)
        return {"blocks": source.blocks.value, **({"until": until} if until else {}), **source.kept}


class PlainTubeModel(Model, frozen=True):
    units: Annotated[tuple[int, ...], about("Colour ids, from the bottom up.")] = field(name="elements")
    tag: Annotated[int, about("For custom rules to read.")] = 0


_NAMED_HERE = "units", "tag", "keys", "gate", "kept", "unread"
_AS_DECLARED: Any = [(each.name, each.type, each.default) for each in fields(Tube) if each.name not in _NAMED_HERE]
_Declared = cast(type[PlainTubeModel], defstruct("_Declared", _AS_DECLARED, bases=(PlainTubeModel,), frozen=True))


class TubeModel(_Declared, frozen=True):
    # Each field is read into, and written from, the `Tube` attribute of its name.
    keys: Annotated[tuple[KeyModel, ...], each("key", MAX_CAPACITY)] = ()
    gate: GateModel | None = None

    unread = ""  # set by `SortCodec.salvage`

    def tube(self) -> Tube:
        keys = tuple(Key(key.slot, key.number, key.kept) for key in self.keys)
        values = asdict(self) | {"keys": keys, "gate": self.gate and self.gate.gate()}
        return Tube(**values, kept=self.kept, unread=self.unread)

    @classmethod
    def counts_as_missing(cls, key: str, value: Any) -> bool:
        """Exporters write an empty value for whatever a tube lacks."""
        return value is None or (value in ([], {}) and key not in fields_of(PlainTubeModel))

    @classmethod
    def dump(cls, source: Tube) -> dict[str, Any]:
        if source.special or source.tag or source.kept:
            return super().dump(source)
        return {"elements": list(source.units)}  # the same, several times faster


class BoardModel(Model, frozen=True, kw_only=True):
    capacity: Annotated[int, about("Units in a full tube.")]
    mode: Annotated[Mode, about("One unit a move, or as much of the top run as fits.")]
    boosters: Annotated[int, about("Extra tubes allowed.")] = field(default=0, name="maxExtraLocations")
    hidden_stops: Annotated[bool, about("A pour stops at a hidden unit.")] = field(default=True, name="hiddenStopsPour")
    tubes: Annotated[tuple[TubeModel, ...], each("tube", MAX_TUBES)] = field(name="locations")

    always_written = ("maxExtraLocations",)


class PourModel(Model, frozen=True):
    source: int
    target: int
    quantity: int


class SortCodec(Codec[SortLevel, SortLevel, Move]):
    board_model = BoardModel
    move_model = PourModel

    def decode(self, board: BoardModel) -> SortLevel:
        if (units := sum([len(tube.units) for tube in board.tubes])) > MAX_UNITS:
            raise BadValue(f"it holds {units:,} units, more than the limit of {MAX_UNITS:,}")
        tubes = tuple(map(_decode_tube, board.tubes))
        return SortLevel(board.capacity, board.mode, tubes, board.boosters, board.hidden_stops)

    def salvage(self, level: dict[str, Any]) -> dict[str, Any]:
        """A tube whose special keys make no sense keeps them as unknown ones, and its level gets no verdict."""
        tubes = level.get("locations")
        return level | {"locations": list(map(_salvage_tube, tubes))} if isinstance(tubes, list) else level

    @staticmethod
    @lru_cache(maxsize=2**12)  # a pack's solutions are made of the same few hundred moves
    def decode_move(move: PourModel) -> Move:  # pyright: ignore[reportIncompatibleMethodOverride]
        return Move(move.source, move.target, move.quantity)

    def decode_intent(self, value: Any, position: SortLevel) -> Move:
        if as_object(value).get("quantity") is not None:
            return super().decode_intent(value, position)
        source, target, _ = super().decode_intent(value | {"quantity": 0}, position)
        return Move(source, target, rules.judge(position, source, target)[0])

    def encode_move(self, move: Move) -> dict[str, int]:
        return move._asdict()

    def encode_position(self, position: SortLevel) -> dict[str, Any]:
        """Beside the units, what is still hidden and shut, where anything is."""
        found: dict[str, Any] = {"tubes": [list(tube.units) for tube in position.tubes]}
        if any(tube.hidden for tube in position.tubes):
            found["hidden"] = [sorted(set(tube.hidden)) for tube in position.tubes]
        if shut := [index for index, tube in enumerate(position.tubes) if tube.gate]:
            found["shut"] = shut
        return found


_shared_tube = lru_cache(maxsize=2**16)(TubeModel.tube)


def _decode_tube(model: TubeModel) -> Tube:
    """Models compare equal whatever unknown keys they keep, so one that could hold any is not shared."""
    return model.tube() if model.kept or model.keys or model.gate or len(model.units) > _SHORT else _shared_tube(model)


def _salvage_tube(value: Any) -> Any:
    try:
        return convert(value, TubeModel)
    except BadValue as error:
        unread = str(error)
    try:
        plain = convert(value, PlainTubeModel)
    except BadValue:
        return value  # converting the level will refuse it, and name its place
    tube = TubeModel(plain.units, plain.tag).keeping(plain.kept)
    vars(tube)["unread"] = unread
    return tube
