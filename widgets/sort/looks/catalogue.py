"""Sort's six looks."""

from ....core.sort.preview.balls import BallShow
from ....core.sort.preview.liquid import LiquidShow
from ....core.sort.preview.particles import ParticleShow
from ....resources import FOLDER
from ...preview.look import Look
from .balls import BallPainter
from .liquid import LiquidPainter
from .particles import ParticlePainter


def _three(solid: bool) -> tuple[Look, Look, Look]:
    kind, balls, liquid = "3D" if solid else "2D", FOLDER / "packs" / "balls.json", FOLDER / "packs" / "liquid.json"
    return (
        Look(
            f"balls-{kind.lower()}",
            f"Balls {kind}",
            solid,
            balls,
            lambda style, _: BallShow(style, solid=solid),
            BallPainter.draw,
        ),
        Look(
            f"liquid-{kind.lower()}",
            f"Liquid {kind}",
            solid,
            liquid,
            lambda style, _: LiquidShow(style, solid=solid),
            LiquidPainter.draw,
        ),
        Look(
            f"particles-{kind.lower()}",
            f"Particles {kind}",
            solid,
            liquid,
            lambda style, background: ParticleShow(style, solid=solid, background=background),
            ParticlePainter.draw,
        ),
    )


LOOKS = {look.key: look for pair in zip(_three(False), _three(True), strict=True) for look in pair}
