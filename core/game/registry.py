"""The registry of games."""

from typing import Any

from ..pack.model import Pack
from ..pack.style import Style, full_style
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

_last_style: tuple[object, object, Style] | None = None


def game_of(pack: Pack) -> AnyGame:
    """The pack's game, under the pack's rules."""
    game = GAMES[pack.game]
    return game.profiles.under(pack.profile) if pack.profile and game.profiles else game


def style_of(pack: Pack) -> Style:
    """Every drawing of a board asks, so the last is kept. Edits leave a pack's `preview` the same object."""
    global _last_style
    groups, last = game_of(pack).style_groups, _last_style
    if last is None or last[0] is not groups or last[1] is not pack.preview:
        last = _last_style = groups, pack.preview, full_style(groups, pack.preview)
    return last[2]


def as_shown(pack: Pack, position: Any) -> Any:
    """A position as a skin should get it: arranged as the preview arranges it."""
    arranging = game_of(pack).arranging
    return arranging.as_shown(position, style_of(pack)) if arranging else position
