"""The keys of a pack and of a curve file. Each game declares those of its board and its move, in its codec."""

import base64
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from msgspec import UNSET, Meta, defstruct

from ...colour.palette import MAX_COLOUR, NUMBER
from ...curve.model import RATE_TOLERANCE, TOLERANCE
from ...curve.plan import ARRIVAL_KNOBS, plan_knobs
from ...game.editing import Knob
from ...game.registry import GAMES
from ...pack.assets import MAX_ASSET_BYTES, Asset
from ...pack.model import SpareKind
from ...pack.spares import MOST_SPARES
from ...pack.stars import StarRule
from ...pack.style import AddedKnob, OpenChoice, knobs_of
from .json_text import FORMAT
from .models import BadValue, JsonObject, Model, about, each, fields_of
from .player_models import AudienceModel, Plays

VERSION = 2  # the newest; see `versions.py`
SPARES = "pourwrightSpares"  # no studio has this key, so it needs no version, and its boards are spelt in the newest
MAX_LEVELS = 1_000_000
MAX_MOVES = 10_000_000
MAX_TIERS = 10_000

if TYPE_CHECKING:
    GameKey = str
else:
    GameKey = Literal[*GAMES]
Colour = Annotated[str, Meta(pattern="^#?([0-9a-fA-F]{3}){1,2}$", examples=["#e5383b"])]
Score = Annotated[float, Meta(ge=0, le=100)]
PassRate = Annotated[float, Meta(ge=0, le=1)]
_TOLERANCE = f"In points. By default {TOLERANCE.default:g} of score, or {RATE_TOLERANCE.default:g} of pass rate."
_SEATS = 'The id of the level in each slot, or "" for none. It takes the place of "firstLevel" and "emptySlots".'
_NOT_EMPTY = Meta(extra_json_schema={"minItems": 1})


class HeaderModel(Model, frozen=True):
    """Says how to read the rest. A bare level may have these too."""

    format: Annotated[str, Meta(extra_json_schema={"const": FORMAT})] = FORMAT
    version: Annotated[int, Meta(extra_json_schema={"minimum": 1, "maximum": VERSION})] = VERSION
    game: GameKey | None = None


class AssetModel(Model, frozen=True):
    """A copy of a file."""

    name: str
    base64: Annotated[str, Meta(extra_json_schema={"contentEncoding": "base64"})]

    def asset(self, place: str) -> Asset:
        if self.kept:
            raise BadValue(f'only "name" and "base64" belong here, not "{next(iter(self.kept))}"', place)
        try:
            data = base64.b64decode("".join(self.base64.split()), validate=True)
        except ValueError:
            raise BadValue('"base64" is damaged', place) from None
        if len(data) > MAX_ASSET_BYTES:
            raise BadValue(f"the file inside is larger than the limit of {MAX_ASSET_BYTES >> 20} MB", place)
        return Asset(self.name, data)

    @classmethod
    def dump(cls, source: Asset) -> dict[str, Any]:
        return super().dump(cls(source.name, base64.b64encode(source.data).decode()))


class SwatchModel(Model, frozen=True, kw_only=True):
    id: Annotated[int, Meta(ge=1, le=MAX_COLOUR, description="Defaults to the entry's place, from 1.")] | None = None
    name: str = ""
    color: Colour
    symbol: str = NUMBER
    image: AssetModel | None = None
    mesh: AssetModel | None = None


class DifficultyModel(Model, frozen=True):
    """The score, and the facts that it was made from."""

    score: Annotated[float, Meta(ge=-1e300, le=1e300, description="From 0 to 100.")] | None = None


class LevelModel(Model, frozen=True):
    id: Annotated[str, about("Survives editing and reordering.")] = ""
    name: str = ""
    notes: str = ""
    labels: tuple[str, ...] = ()
    pinned: bool = False
    difficulty: Annotated[JsonObject, Meta(extra_json_schema={"$ref": "#/$defs/difficulty"})] | None = None
    generator: Annotated[JsonObject, about("The seed, tier settings and slot that made the level.")] | None = None
    pourwright_plays: Plays = ()
    pourwright_simulation: Annotated[Any, Meta(extra_json_schema={"$ref": "#/$defs/simulation"})] = None


class CurveModel(Model, frozen=True):
    seed: int = 1
    first_level: Annotated[int, Meta(ge=1, le=10**9, description="The number of the level in the first slot.")] = 1
    empty_slots: Annotated[tuple[int, ...], about("Slots that have no level, from 1.")] = ()
    pourwright_seats: Annotated[tuple[str | None, ...], about(_SEATS)] = ()
    targets: Annotated[tuple[Score, ...], about("One score for each slot.")] = ()
    pass_rates: Annotated[tuple[PassRate, ...], about('One for each slot, in place of "targets".')] = ()
    tolerance: Annotated[float, Meta(ge=0, le=TOLERANCE.high, description=_TOLERANCE)] | None = None


class GameModels(NamedTuple):
    level: type[Any]
    spare: type[Any]
    curve: type[Any]
    generation: type[Any]  # the keys beside a curve that generating needs, in a pack or a curve file
    pack: type[Any]


@cache
def models_of(key: str) -> GameModels:
    """The models above, completed with a game's board, move and settings."""
    game = GAMES[key]

    def model(name: str, fields: Iterable[tuple[Any, ...]], base: type[Model] = Model) -> Any:
        return defstruct(f"{key}{name}Model", fields, bases=(base,), kw_only=True)

    def declared(other: type[Model]) -> list[tuple[Any, ...]]:
        return [(field.name, field.kind, field.default) for field in fields_of(other).values()]

    profile = [("rule_profile", Annotated[str, about("The name of its custom rules.")], "")] if game.profiles else []
    moves: Any = Annotated[
        tuple[game.codec.move_model, ...], each("move", MAX_MOVES, "Tubes and columns count from 0.")
    ]
    own = [("solution", moves | None, None), *declared(LevelModel)]
    results = [each for each in own if each[0] in ("solution", "difficulty", "generator", "pourwright_simulation")]
    spare = model("Spare", [("kind", SpareKind), *results], game.codec.board_model)
    spares: Any = Annotated[tuple[spare, ...], each("spare", MOST_SPARES, "Other boards, for later attempts.")]
    level = model("Level", [*profile, *own, ("pourwright_spares", spares, ())], game.codec.board_model)
    settings = [_setting(knob, required=knob.key == "levels") for knob in game.scoring.tier_knobs]
    tier = model("Tier", [*settings, ("stream", int | None, None)])
    teaching = game.scoring.teaching
    mechanic: Any = Literal[*(each.key for each in teaching.mechanics)] if teaching.mechanics else str
    arrival = model(
        "Mechanic", [("mechanic", mechanic), *(_setting(k, required=k.key == "level") for k in ARRIVAL_KNOBS)]
    )
    arrivals: Any = Annotated[tuple[arrival, ...], each("mechanic", len(teaching.mechanics))]
    plan = model("Plan", [*map(_setting, plan_knobs(teaching)), ("mechanics", arrivals, ())])
    tiers: Any = Annotated[tuple[tier, ...], each("tier", MAX_TIERS), _NOT_EMPTY]
    curve = model("Curve", [("tiers", tiers), ("plan", plan | None, None)], CurveModel)
    weights = model("Weights", map(_setting, game.scoring.all_weight_knobs))
    generation = [*profile, ("curve", curve | None, None), ("weights", weights | None, None)]
    generation.append(("pourwright_audience", AudienceModel | None, None))
    swatches: Any = Annotated[tuple[SwatchModel, ...], each("palette entry", MAX_COLOUR)]
    star_rule: Any = Annotated[StarRule, about("Multiples of par that earn three stars, and two.")]
    pack = [
        ("levels", Annotated[tuple[level, ...], each("level", MAX_LEVELS)]),
        ("name", str, ""),
        ("star_rule", star_rule | None, None),
        ("palette", swatches | None, None),
        ("preview", model("Preview", map(_setting, knobs_of(game.style_groups))) | None, None),
    ]
    owner = model("Generation", [("game", GameKey | None, None), *generation])
    return GameModels(level, spare, curve, owner, model("Pack", [*generation, *pack], HeaderModel))


def profile_of(model: Any) -> str:
    """The models of a game without rule profiles have no such field."""
    return getattr(model, "rule_profile", "").strip()


def _setting(knob: Knob, *, required: bool = False) -> tuple[Any, ...]:
    """A knob's field. It is UNSET where a file leaves it out."""
    limits, schema = dict[str, Any](), {} if knob.follows or knob.file else {"default": knob.default}
    kind: Any = type(knob.default)
    if knob.file:
        kind = AssetModel
    elif isinstance(knob, OpenChoice):  # any value is kept, and `check` reports one that is not text
        kind, schema = Any, schema | {"type": "string", "examples": [value for value, _ in knob.choices]}
    elif isinstance(knob, AddedKnob):  # likewise, so the schema only gives examples
        kind, schema = Any, schema | {"examples": [value for value, _ in knob.choices] or [knob.default]}
    elif knob.takes_several:  # one may stand alone, without a list
        one: Any = Literal[*dict(knob.choices)]
        kind, schema = tuple[one, ...] | one, {"default": list(knob.default)}
    elif knob.choices:
        kind = Literal[*dict(knob.choices)]
    elif knob.is_colour:
        kind = Colour
    elif kind is not bool:
        limits.update(ge=knob.low, le=knob.high)
    kind = Annotated[kind, Meta(title=knob.label, description=knob.hint or None, extra_json_schema=schema, **limits)]
    return (knob.key, kind) if required else (knob.key, kind, UNSET)
