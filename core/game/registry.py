"""The registry of games."""

from ..aequor.game import AequorGame
from ..pack.model import Pack
from ..rinse.game import RinseGame
from ..sort.game import SortGame
from .interface import AnyGame

GAMES: dict[str, AnyGame] = {game.key: game for game in (SortGame(), RinseGame(), AequorGame())}
DEFAULT_GAME = "sort"


def game_of(pack: Pack) -> AnyGame:
    """The pack's game, under the pack's rules."""
    return GAMES[pack.game].under(pack.profile)
