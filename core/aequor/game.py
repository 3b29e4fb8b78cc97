"""Aequor, as the shell sees it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..colour.palette import Palette
from ..formats.json.reader import Reader
from ..game.editing import Part, Problem, Spot
from ..game.interface import Game, Gauge, PlayState, Tap
from ..runtime.rng import Rng
from ..runtime.words import count, numbered
from . import difficulty, edits, rules, tiers, tools
from .binary_codec import AequorExporting
from .level import MAX_SIDE, Chamber, Implement, Move, drawable
from .preview.settings import STYLE_GROUPS
from .problems import find_problems
from .random_chambers import sketch

_TOOLS = {tool.word: tool for tool in Implement}


class AequorGame(Game[Chamber, Chamber, Move]):
    def __init__(self) -> None:
        self.key = "aequor"
        self.label = "Aequor"
        self.move_noun = "move"
        self.tick_seconds = 0.13
        self.foresight = self.timed = True
        self.play_hint = "Click a column to use the tool in hand, or right-click for the other."
        self.hands = tools.HANDS
        self.fields = tools.FIELDS
        self.tools = tools.TOOLS
        self.secondary_tool = tools.ERASE
        self.commands = tools.COMMANDS
        self.shuffle_knobs = tiers.SHUFFLE_KNOBS
        self.weight_knobs = difficulty.WEIGHT_KNOBS
        self.tier_knobs = tiers.TIER_KNOBS
        self.default_tiers = tiers.DEFAULT_TIERS
        self.any_size = tiers.ANY_SIZE
        self.style_groups = STYLE_GROUPS
        self.exporting = AequorExporting()

    def decode(self, reader: Reader) -> Chamber:
        height, stone, water = reader.whole("height"), reader.wholes("stone"), reader.wholes("water")
        if (width := max(len(stone), len(water))) > MAX_SIDE:
            reader.fail(f"column {MAX_SIDE + 1}: it has {width:,} columns, more than the limit of {MAX_SIDE}")
        if height > MAX_SIDE:
            reader.fail(f'"height" is {height:,}, more than the limit of {MAX_SIDE}')
        seeds = tuple(Spot(*seed.own_wholes("column", "row")) for seed in reader.each("seeds", "seed", 10 * MAX_SIDE))
        return Chamber(height, stone, water, seeds, reader.whole("jars"), reader.whole("chisels"))

    def encode(self, puzzle: Chamber) -> dict[str, Any]:
        seeds = [list(seed) for seed in puzzle.seeds]
        budget = {"jars": puzzle.jars, "chisels": puzzle.chisels}
        return {"height": puzzle.height, **self.encode_position(puzzle), "seeds": seeds, **budget}

    def decode_move(self, reader: Reader) -> Move:
        return Move(_TOOLS[reader.choice("tool", _TOOLS)], reader.whole("column"))

    def encode_move(self, move: Move) -> dict[str, Any]:
        return {"tool": move.tool.word, "column": move.column}

    def encode_position(self, position: Chamber) -> dict[str, Any]:
        return {"stone": list(position.stone), "water": list(position.water)}

    def blank(self, like: Chamber | None = None) -> Chamber:
        if like is None:
            return edits.one_basin(*(field.knob.default for field in self.fields))
        shown = drawable(like)
        return edits.one_basin(shown.width, shown.height, max(like.jars, 0), max(like.chisels, 0))

    def shuffle(self, like: Chamber, knobs: Mapping[str, Any], rng: Rng) -> Chamber:
        return sketch(knobs, knobs["moves"], rng)

    def problems(self, puzzle: Chamber, palette: Palette) -> Sequence[Problem]:
        return find_problems(puzzle)

    def summary(self, puzzle: Chamber) -> str:
        return count(len(puzzle.seeds), "seed")

    def fingerprint(self, puzzle: Chamber) -> Hashable:
        """The height changes nothing in play. A mirror image does, because ties go to the left."""
        return replace(puzzle, height=0, seeds=tuple(sorted(puzzle.seeds)))

    def parts(self, facts: Mapping[str, Any]) -> Sequence[Part]:
        return difficulty.parts(facts)

    def tier_like(self, puzzle: Chamber, moves: int = 0) -> Mapping[str, Any]:
        return tiers.tier_like(puzzle, moves)

    def start(self, puzzle: Chamber) -> Chamber:
        return drawable(puzzle)

    def play(self, position: Chamber, moves: Sequence[Move]) -> Chamber:
        return rules.play(position, moves)

    def moves(self, position: Chamber) -> Sequence[Move]:
        every = (Move(tool, column) for tool in Implement for column in range(position.width))
        return [move for move in every if not rules.refusal(position, move)]

    def ticks(self, position: Chamber, move: Move) -> Sequence[Chamber]:
        return rules.ticks(position, move)

    def play_state(self, position: Chamber) -> PlayState:
        return rules.play_state(position)

    def tap(self, position: Chamber, held: Spot | None, spot: Spot, hand: int = 0) -> Tap[Move]:
        why = rules.refusal(position, move := Move(Implement(hand), spot.column))
        return Tap(refusal=why) if why else Tap(move=move)

    def hand_of(self, move: Move) -> int:
        return move.tool

    def why_stuck(self, position: Chamber) -> str:
        return "no tool that is left can be used" if position.left(Implement.CHISEL) > 0 else "every tool is spent"

    def gauges(self, position: Chamber) -> Sequence[Gauge]:
        lefts = ((f"{tool.word.title()}s", max(position.left(tool), 0), position.spent[tool]) for tool in Implement)
        return tuple(Gauge(label, left, left + spent) for label, left, spent in lefts)

    def points(self, position: Chamber, seconds: float) -> int:
        return rules.points(position, seconds)

    def describe_move(self, move: Move) -> str:
        return f"{move.tool.word}:{move.column + 1}"

    def name_move(self, move: Move) -> str:
        return f"the {move.tool.word} on column {move.column + 1}"

    def list_moves(self, moves: Sequence[Move]) -> str:
        columns = {tool: [move.column + 1 for move in moves if move.tool is tool] for tool in Implement}
        return "; ".join(f"{tool.word} on {numbered('column', found)}" for tool, found in columns.items() if found)

    def describe_position(self, position: Chamber) -> str:
        columns = (
            f"{stone}+{water}" if water else str(stone)
            for stone, water in zip(position.stone, position.water, strict=True)
        )
        return f"{' '.join(columns)}  seeds: {', '.join(map(position.bloom, position.seeds))}"
