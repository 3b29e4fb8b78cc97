"""The registry of games."""

from .game import AnyGame
from .rinse.game import RinseGame
from .sort.game import SortGame

GAMES: dict[str, AnyGame] = {game.key: game for game in (SortGame(), RinseGame())}
DEFAULT_GAME = "sort"
