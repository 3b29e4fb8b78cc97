"""A sort level's own keys in a file."""

from contextlib import suppress
from dataclasses import fields
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, cast

from msgspec import Meta, defstruct, field, structs
from msgspec.structs import asdict

from ..formats.json.models import BadValue, Model, about, as_object, convert, each, fields_of
from ..formats.json.versions import Renaming
from ..game.arranging import FARTHEST
from ..game.parts import Codec
from ..runtime.remembered import Remembered
from . import rules
from .blockers.gates import Blocks, Gate, Trigger
from .level import MAX_CAPACITY, MAX_TUBES, MAX_UNITS, Bomb, Key, Mode, Move, Place, SortLevel, Stars, Tube

_SHORT = 8  # units. Plain tubes up to this size repeat so often in a large pack that it pays to share them

# The keys that version 2 added, as `bare_key` spells them
NEW_LEVEL_KEYS, NEW_TUBE_KEYS = frozenset(["goal", "movelimit", "stars", "extraat"]), frozenset(["at", "bombs"])
_GATE_KEYS, _UNTIL_KEYS = frozenset(["except", "covers"]), frozenset(["tubes", "need", "colors"])
NEW_TIER_KEYS = frozenset([
    "layouts", "sparemoves", "targettubes", "targetheight", "claytubes", "plasters", "colortags", "bags", "bombs",
    "iceblocks", "iceneedsall", "carpets", "crates", "groupsize",
])  # fmt: skip

_Indexes = Annotated[tuple[int, ...], Meta(max_length=MAX_TUBES, description="Tubes, from 0.")]


class PlaceModel(NamedTuple):
    x: Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST, description="Tube pitches to the right.")]
    y: Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST, description="Rows downward.")]


class BombModel(Model, frozen=True):
    """Once this many moves have been made with it live, no move is legal."""

    slot: int
    moves: int


class KeyModel(Model, frozen=True):
    slot: int
    number: int = field(name="key")


class UntilModel(Model, frozen=True):
    """One trigger. Without it, the gate never opens."""

    completed: Annotated[int, about("This many tubes are complete.")] | None = None
    color: Annotated[int, about("A tube of this colour is complete.")] | None = None
    key: Annotated[int, about("This key has been collected.")] | None = None
    moves: Annotated[int, about("This many moves have been made.")] | None = None
    tubes: _Indexes | None = None
    need: Annotated[int, about("This many of `tubes` are complete. 1 if it is left out.")] | None = None
    colors: Annotated[int, about("Complete tubes show this many different colours.")] | None = None


class GateModel(Model, frozen=True):
    blocks: Blocks
    passes: Annotated[int, about("A colour that passes while it is shut.")] | None = field(default=None, name="except")
    covers: Annotated[bool, about("While it is shut, the player sees none of the units.")] = False
    until: UntilModel | None = None

    def gate(self) -> Gate:
        until = self.until or UntilModel()
        given = {key: value for key, value in asdict(until).items() if value is not None}
        trigger, watched = next((trigger for trigger in Trigger if trigger in given), None), ()
        number = given.pop(trigger) if trigger else 0
        if trigger is Trigger.TUBES:
            watched, number = until.tubes or (), given.pop("need", 1)
        return Gate(self.blocks, trigger, number, self.kept, given | until.kept, watched, self.passes, self.covers)

    @classmethod
    def dump(cls, source: Gate) -> dict[str, Any]:
        until: dict[str, Any] = {source.trigger.value: source.number} if source.trigger else {}
        if source.trigger is Trigger.TUBES:
            until = {"tubes": list(source.watched)} | ({} if source.number == 1 else {"need": source.number})
        until |= source.unknown
        optional = {"except": source.passes, "covers": source.covers or None, "until": until or None}
        given = {key: value for key, value in optional.items() if value is not None}
        return {"blocks": source.blocks.value, **given, **source.kept}


class PlainTubeModel(Model, frozen=True):
    units: Annotated[tuple[int, ...], about("Colour ids, from the bottom up.")] = field(name="elements")
    tag: Annotated[int, about("For custom rules to read.")] = 0


_NAMED_HERE = "units", "tag", "keys", "bombs", "gate", "kept", "unread"
_AS_DECLARED: Any = [(each.name, each.type, each.default) for each in fields(Tube) if each.name not in _NAMED_HERE]
_Declared = cast(type[PlainTubeModel], defstruct("_Declared", _AS_DECLARED, bases=(PlainTubeModel,), frozen=True))


class _SpecialModel(_Declared, frozen=True):
    # Each field is read into, and written from, the `Tube` attribute of its name.
    keys: Annotated[tuple[KeyModel, ...], each("key", MAX_CAPACITY)] = ()
    bombs: Annotated[tuple[BombModel, ...], each("bomb", MAX_CAPACITY)] = ()
    gate: GateModel | None = None


class TubeModel(_SpecialModel, frozen=True):
    at: Annotated[PlaceModel, about("Where its base stands. Either every tube has this, or none.")] | None = None

    unread = ""  # set by `SortCodec.salvage`

    def tube(self) -> Tube:
        keys = tuple(Key(key.slot, key.number, key.kept) for key in self.keys)
        bombs = tuple(Bomb(bomb.slot, bomb.moves, bomb.kept) for bomb in self.bombs)
        values = asdict(self) | {"keys": keys, "bombs": bombs, "gate": self.gate and self.gate.gate()}
        del values["at"]  # the level holds the layout
        return Tube(**values, kept=self.kept, unread=self.unread)

    @classmethod
    def counts_as_missing(cls, key: str, value: Any) -> bool:
        """Exporters write an empty value for whatever a tube lacks."""
        return value is None or (value in ([], {}) and key not in fields_of(PlainTubeModel))

    @classmethod
    def dump(cls, source: Tube) -> dict[str, Any]:
        if source.special or source.tag or source.kept:
            return _SpecialModel.dump(source)
        return {"elements": list(source.units)}  # the same, several times faster


class BoardModel(Model, frozen=True, kw_only=True):
    capacity: Annotated[int, about("Units in a full tube.")]
    mode: Annotated[Mode, about("One unit a move, or as much of the top run as fits.")]
    boosters: Annotated[int, about("Extra tubes allowed.")] = field(default=0, name="maxExtraLocations")
    hidden_stops: Annotated[bool, about("A pour stops at a hidden unit.")] = field(default=True, name="hiddenStopsPour")
    tubes: Annotated[tuple[TubeModel, ...], each("tube", MAX_TUBES)] = field(name="locations")
    extra_places: Annotated[tuple[PlaceModel, ...], each("extra place", MAX_TUBES, "For extra tubes.")] = field(
        default=(), name="extraAt"
    )
    goal: _Indexes = ()
    move_limit: Annotated[int, about("After this many moves, no move is legal.")] | None = None
    stars: Annotated[Stars, about("The most moves that earn three stars, and two.")] | None = None

    always_written = ("maxExtraLocations",)


class PourModel(Model, frozen=True):
    source: int
    target: int
    quantity: int


class SortCodec(Codec[SortLevel, SortLevel, Move]):
    board_model = BoardModel
    move_model = PourModel
    added_keys = NEW_LEVEL_KEYS

    def decode(self, board: BoardModel) -> SortLevel:
        if (units := sum([len(tube.units) for tube in board.tubes])) > MAX_UNITS:
            raise BadValue(f"it holds {units:,} units, more than the limit of {MAX_UNITS:,}")
        tubes = tuple(map(_decode_tube, board.tubes))
        places = tuple([tube.at and Place(*tube.at) for tube in board.tubes])
        return SortLevel(
            board.capacity,
            board.mode,
            tubes,
            board.boosters,
            board.hidden_stops,
            goal=board.goal,
            move_limit=board.move_limit,
            stars=board.stars,
            places=places if any(places) else (),
            extra_places=tuple(Place(*place) for place in board.extra_places),
        )

    def encode(self, puzzle: SortLevel) -> dict[str, Any]:
        board = BoardModel.dump(puzzle)
        for tube, place in zip(board["locations"], puzzle.places, strict=False):
            if place:
                tube["at"] = _dump_place(place)
        if puzzle.extra_places:
            board["extraAt"] = list(map(_dump_place, puzzle.extra_places))
        return board

    def renamed(self, level: dict[str, Any], renaming: Renaming) -> dict[str, Any]:
        level = renaming(level, NEW_LEVEL_KEYS)
        if isinstance(tubes := level.get("locations"), list):
            level["locations"] = [_renamed_tube(tube, renaming) for tube in tubes]
        return level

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
        """Beside the units, what is still hidden, shut, covered and live, where anything is."""
        found: dict[str, Any] = {"tubes": [list(tube.units) for tube in position.tubes]}
        if any(tube.hidden for tube in position.tubes):
            found["hidden"] = [sorted(set(tube.hidden)) for tube in position.tubes]
        if shut := [index for index, tube in enumerate(position.tubes) if tube.gate]:
            found["shut"] = shut
        if covered := [index for index, tube in enumerate(position.tubes) if tube.covered]:
            found["covered"] = covered
        if any(tube.bombs for tube in position.tubes):
            found["bombs"] = [[{"slot": b.slot, "moves": b.moves} for b in tube.bombs] for tube in position.tubes]
        if position.move_limit is not None:
            found["movesLeft"] = position.move_limit
        return found


def _dump_place(place: Place) -> list[float]:
    return [int(part) if part == int(part) else part for part in place]


def _renamed_tube(tube: Any, renaming: Renaming) -> Any:
    """Whatever is no plain object stays as it is, for `convert` to refuse."""
    if type(tube) is not dict or (len(tube) == 1 and "elements" in tube):
        return tube
    tube = renaming(tube, NEW_TUBE_KEYS)
    if type(gate := tube.get("gate")) is dict:
        gate = tube["gate"] = renaming(gate, _GATE_KEYS)
        if type(gate.get("until")) is dict:
            gate["until"] = renaming(gate["until"], _UNTIL_KEYS)
    return tube


_shared_tubes = Remembered(TubeModel.tube, 2**16)
_plain_tubes = Remembered[tuple[int, ...], Tube](lambda units: TubeModel(units).tube(), 2**16)
_PLAIN = structs.astuple(TubeModel(()))[1:]


def _decode_tube(model: TubeModel) -> Tube:
    """Models compare equal whatever unknown keys they keep, so one that could hold any is not shared."""
    if model.kept or len(model.units) > _SHORT:
        return model.tube()
    if structs.astuple(model)[1:] == _PLAIN:
        return _plain_tubes[model.units]
    if model.keys or model.bombs or model.gate:
        return model.tube()
    return _shared_tubes[structs.replace(model, at=None) if model.at else model]


def _salvage_tube(value: Any) -> Any:
    try:
        return convert(value, TubeModel)
    except BadValue as error:
        unread = str(error)
    try:
        plain = convert(value, PlainTubeModel)
    except BadValue:
        return value  # converting the level will refuse it, and name its place
    kept, at = dict(plain.kept), None
    with suppress(BadValue):  # its place may be sound
        at = convert(kept.get("at"), PlaceModel)
        del kept["at"]
    tube = TubeModel(plain.units, plain.tag, at=at).keeping(kept)
    vars(tube)["unread"] = unread
    return tube
