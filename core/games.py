"""The registry of games."""

from .aequor.game import AequorGame
from .game import AnyGame
from .rinse.game import RinseGame
from .sort.game import SortGame

GAMES: dict[str, AnyGame] = {game.key: game for game in (SortGame(), RinseGame(), AequorGame())}
DEFAULT_GAME = "sort"
