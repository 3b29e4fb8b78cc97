"""The registry of games."""

from ..pack.model import Pack
from ..runtime.lazy_registry import LazyRegistry
from .interface import AnyGame

GAMES = LazyRegistry[AnyGame](
    {
        "sort": "pourwright.core.sort.game:SORT",
        "rinse": "pourwright.core.rinse.game:RINSE",
        "aequor": "pourwright.core.aequor.game:AEQUOR",
    }
)
DEFAULT_GAME = "sort"


def game_of(pack: Pack) -> AnyGame:
    """The pack's game, under the pack's rules."""
    game = GAMES[pack.game]
    return game.profiles.under(pack.profile) if pack.profile and game.profiles else game
