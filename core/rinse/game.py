"""Rinse, as the shell sees it."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from ..colour.palette import Palette
from ..formats.json.reader import Reader
from ..game.editing import Part, Problem, Spot
from ..game.interface import Game, Gauge, PlayState, Tap
from ..runtime.errors import IllegalMove
from ..runtime.rng import Rng
from . import difficulty, edits, rules, tiers, tools
from .binary_codec import RinseExporting
from .level import LEFT, Board, RinseLevel
from .preview.settings import STYLE_GROUPS
from .problems import find_problems
from .reading import read_rows
from .ticks import PourTicks


class RinseGame(Game[RinseLevel, Board, int]):
    def __init__(self) -> None:
        self.key = "rinse"
        self.label = "Rinse"
        self.move_noun = "pour"
        self.tick_seconds = 0.075
        self.looks_ahead = True
        self.play_hint = "Aim at a column and click to pour."
        self.fields = tools.FIELDS
        self.tools = tools.TOOLS
        self.secondary_tool = tools.ERASE
        self.commands = tools.COMMANDS
        self.importers = tools.IMPORTERS
        self.materials = tools.MATERIALS
        self.shuffle_knobs = tiers.SHUFFLE_KNOBS
        self.weight_knobs = difficulty.WEIGHT_KNOBS
        self.tier_knobs = tiers.TIER_KNOBS
        self.default_tiers = tiers.DEFAULT_TIERS
        self.any_size = tiers.ANY_SIZE
        self.style_groups = STYLE_GROUPS
        self.exporting = RinseExporting()

    def decode(self, reader: Reader) -> RinseLevel:
        return RinseLevel(read_rows(reader), reader.whole("tank"))

    def encode(self, puzzle: RinseLevel) -> dict[str, Any]:
        return {"rows": list(puzzle.rows), "tank": puzzle.tank}

    def decode_move(self, reader: Reader) -> int:
        return reader.own_whole("a pour's column")

    def encode_move(self, move: int) -> int:
        return move

    def encode_position(self, position: Board) -> dict[str, Any]:
        return {"rows": list(position.rows), "drops": [list(drop) for drop in position.drops]}

    def blank(self, like: RinseLevel | None = None) -> RinseLevel:
        if like is None:
            return edits.empty(tools.WIDTH.default, tools.HEIGHT.default, tools.TANK.default)
        return edits.empty(like.width, like.height, max(like.tank, 0))

    def shuffle(self, like: RinseLevel, knobs: Mapping[str, Any], rng: Rng) -> RinseLevel:
        return tiers.shuffle(like, knobs, rng)

    def problems(self, puzzle: RinseLevel, palette: Palette) -> Sequence[Problem]:
        return find_problems(puzzle)

    def as_painted(self, puzzle: RinseLevel) -> Board:
        return rules.as_painted(puzzle)

    def summary(self, puzzle: RinseLevel) -> str:
        return f"{puzzle.width}×{puzzle.height}"

    def fingerprint(self, puzzle: RinseLevel) -> Hashable:
        """A mirror image is another puzzle, because a pour's first drop leans left."""
        return puzzle

    def parts(self, facts: Mapping[str, Any]) -> Sequence[Part]:
        return difficulty.parts(facts)

    def tier_like(self, puzzle: RinseLevel, moves: int = 0) -> Mapping[str, Any]:
        return tiers.tier_like(puzzle, moves)

    def start(self, puzzle: RinseLevel) -> Board:
        return rules.start(puzzle)

    def play(self, position: Board, moves: Sequence[int]) -> Board:
        return rules.play(position, moves)

    def moves(self, position: Board) -> Sequence[int]:
        return range(position.width)

    def ticks(self, position: Board, move: int) -> Sequence[Board]:
        return PourTicks(position, move)

    def play_state(self, position: Board) -> PlayState:
        return rules.play_state(position)

    def tap(self, position: Board, held: Spot | None, spot: Spot, hand: int = 0) -> Tap[int]:
        try:
            rules.check_pour(position, spot.column)
        except IllegalMove as refusal:
            return Tap(refusal=str(refusal))
        if not rules.landing(position, spot.column):  # legal, but no player means to waste a pour so
            return Tap(refusal="no water gets in there")
        return Tap(move=spot.column)

    def why_stuck(self, position: Board) -> str:
        return "the tank is empty" + (", and the water is dirty" if any(drop.load for drop in position.drops) else "")

    def gauges(self, position: Board) -> Sequence[Gauge]:
        return (Gauge("Tank", max(position.pours_left, 0), max(position.tank, 0)),)

    def describe_move(self, move: int) -> str:
        return f"↓{move + 1}"

    def name_move(self, move: int) -> str:
        return f"column {move + 1}"

    def describe_position(self, position: Board) -> str:
        drops = (f"({x + 1},{y + 1}){load}{'L' if lean == LEFT else 'R'}" for x, y, load, lean in position.drops)
        return "  ".join(filter(None, (" ".join(position.rows), " ".join(drops))))
