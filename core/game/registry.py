"""The registry of games."""

from ..aequor.game import AEQUOR
from ..pack.model import Pack
from ..rinse.game import RINSE
from ..sort.game import SORT
from .interface import AnyGame

GAMES: dict[str, AnyGame] = {game.key: game for game in (SORT, RINSE, AEQUOR)}
DEFAULT_GAME = "sort"


def game_of(pack: Pack) -> AnyGame:
    """The pack's game, under the pack's rules."""
    game = GAMES[pack.game]
    return game.profiles.under(pack.profile) if pack.profile and game.profiles else game
