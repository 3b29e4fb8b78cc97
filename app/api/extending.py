"""What plug-ins are written with."""

from ...core.formats.plugin_formats import FileFormat
from ...core.preview import eases
from ...core.preview.timeline import Timeline, tween
from ...core.sort.preview.custom import Look, MoveView, TubeView
from ...core.sort.preview.layouts import Layout
from ...core.sort.profiles import Profile
from ...core.sort.rule_board import Board

__all__ = ["Board", "FileFormat", "Layout", "Look", "MoveView", "Profile", "Timeline", "TubeView", "eases", "tween"]
