"""The registry of games."""

from .game import AnyGame
from .sort.game import SortGame

GAMES: dict[str, AnyGame] = {game.key: game for game in (SortGame(),)}
DEFAULT_GAME = "sort"
