"""A Rinse level's own keys in a file."""

from typing import Annotated, Any

from msgspec import Meta

from ..formats.json.models import BadValue, Model, about
from ..game.parts import Codec
from .level import MAX_SIDE, Board, RinseLevel

_ROWS = Meta(
    description="From the top: . air, # tile, 1-9 grime, m mud, d drain, t tray, ~ water.",
    extra_json_schema={"maxItems": MAX_SIDE, "items": {"maxLength": MAX_SIDE}},
)


class BoardModel(Model, frozen=True):
    rows: Annotated[tuple[str, ...], _ROWS]
    tank: Annotated[int, about("Pours allowed.")]


class RinseCodec(Codec[RinseLevel, Board, int]):
    board_model = BoardModel
    move_model = Annotated[int, Meta(title="a pour's column")]

    def decode(self, board: BoardModel) -> RinseLevel:
        beyond = f"more than the limit of {MAX_SIDE}"
        if len(board.rows) > MAX_SIDE:
            raise BadValue(f"row {MAX_SIDE + 1}: the board has {len(board.rows):,} rows, {beyond}")
        for number, row in enumerate(board.rows, 1):
            if len(row) > MAX_SIDE:
                raise BadValue(f"row {number}, column {MAX_SIDE + 1}: the row has {len(row):,} cells, {beyond}")
        return RinseLevel(board.rows, board.tank)

    def decode_move(self, move: int) -> int:
        return move

    def encode_move(self, move: int) -> int:
        return move

    def encode_position(self, position: Board) -> dict[str, Any]:
        return {"rows": list(position.rows), "drops": [list(drop) for drop in position.drops]}
