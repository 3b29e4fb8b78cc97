"""What plug-ins are written with."""

from ...core.sort.board import Board
from ...core.sort.profiles import Profile

__all__ = ["Board", "Profile"]
