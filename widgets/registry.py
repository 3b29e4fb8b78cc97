"""The registry of looks."""

from .aequor.skin import AequorSkin
from .board.skin import Skin
from .rinse.skin import RinseSkin
from .sort.skin import SortSkin

SKINS: dict[str, Skin] = {"sort": SortSkin(), "rinse": RinseSkin(), "aequor": AequorSkin()}
