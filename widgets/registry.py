"""The registry of looks."""

from operator import call

from ..core.runtime.lazy_registry import LazyRegistry
from .board.skin import Skin

SKINS = LazyRegistry[Skin](
    {
        "sort": "pourwright.widgets.sort.skin:SortSkin",
        "rinse": "pourwright.widgets.rinse.skin:RinseSkin",
        "aequor": "pourwright.widgets.aequor.skin:AequorSkin",
    },
    call,
)
