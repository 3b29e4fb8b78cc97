"""An Aequor chamber's own keys in a file."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from ..formats.json.models import BadValue, Model, each
from ..game.editing import Spot
from ..game.parts import Codec
from .level import MAX_SIDE, Chamber, Move, ToolKind

_Columns = Annotated[tuple[int, ...], Meta(extra_json_schema={"maxItems": MAX_SIDE})]


class ChamberModel(Model, frozen=True):
    height: Annotated[int, Meta(extra_json_schema={"maximum": MAX_SIDE})]
    stone: Annotated[_Columns, Meta(description="Cells of stone in each column.")]
    water: Annotated[_Columns, Meta(description="Measures of water on that stone.")]
    seeds: Annotated[tuple[Spot, ...], each("seed", 10 * MAX_SIDE, "Each is [column, row], with row 0 at the bottom.")]
    jars: int
    chisels: int


class ToolUseModel(Model, frozen=True):
    tool: Literal["jar", "chisel"]
    column: int


class AequorCodec(Codec[Chamber, Chamber, Move]):
    board_model = ChamberModel
    move_model = ToolUseModel

    def decode(self, board: ChamberModel) -> Chamber:
        if (width := max(len(board.stone), len(board.water))) > MAX_SIDE:
            raise BadValue(f"column {MAX_SIDE + 1}: it has {width:,} columns, more than the limit of {MAX_SIDE}")
        if board.height > MAX_SIDE:
            raise BadValue(f'"height" is {board.height:,}, more than the limit of {MAX_SIDE}')
        return Chamber(board.height, board.stone, board.water, board.seeds, board.jars, board.chisels)

    def decode_move(self, move: ToolUseModel) -> Move:
        return Move(ToolKind[move.tool.upper()], move.column)

    def encode_move(self, move: Move) -> dict[str, Any]:
        return {"tool": move.tool.word, "column": move.column}

    def encode_position(self, position: Chamber) -> dict[str, Any]:
        return {"stone": list(position.stone), "water": list(position.water)}
