"""What plug-ins are written with."""

from ...core.motion import eases
from ...core.motion.timeline import Timeline, tween
from ...core.sort.board import Board
from ...core.sort.preview.custom import Layout, Look, MoveView, TubeView
from ...core.sort.profiles import Profile

__all__ = ["Board", "Layout", "Look", "MoveView", "Profile", "Timeline", "TubeView", "eases", "tween"]
