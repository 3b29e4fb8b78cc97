"""What keeps a level from being released."""

from ..core.game import AnyGame, obstacle
from ..core.pack import Level
from ..core.palette import Palette
from ..core.verdict import Verdict
from ..core.verdict_text import headline
from . import analysis


def faults_of(game: AnyGame, level: Level, verdict: Verdict, palette: Palette) -> list[str]:
    """It does not look for duplicates. `verdict` must already count the stored solution as proof."""
    faults = [] if verdict.solvable else [f"{headline(game, verdict).lower()}: {verdict.reason}"]
    if level.solution and not obstacle(game, level.puzzle) and (fault := analysis.stored_fault(game, level)):
        faults.append(f"the stored solution does not win: {palette.naming(fault)}")
    return faults
