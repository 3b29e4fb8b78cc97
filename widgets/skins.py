"""The registry of looks."""

from .aequor.skin import AequorSkin
from .rinse.skin import RinseSkin
from .skin import Skin
from .sort.skin import SortSkin

SKINS: dict[str, Skin] = {"sort": SortSkin(), "rinse": RinseSkin(), "aequor": AequorSkin()}
