"""The registry of looks."""

from .skin import Skin
from .sort.skin import SortSkin

SKINS: dict[str, Skin] = {"sort": SortSkin()}
