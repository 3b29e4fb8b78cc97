"""Sort's six looks, and those that plug-ins add."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace

from ....core.plugins import PLUGINS, Offer
from ....core.show import Show
from ....core.sort.preview.balls import BallShow
from ....core.sort.preview.custom import Look as CustomLook
from ....core.sort.preview.liquid import LiquidShow
from ....core.sort.preview.particles import ParticleShow
from ....core.sort.preview.plugged import label_of, offered
from ....core.sort.preview.show import TubeShow
from ....core.style import Style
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


_BUILT_IN = {look.key: look for pair in zip(_three(False), _three(True), strict=True) for look in pair}


def _custom(name: str, offer: Offer) -> Look:
    kind: type[CustomLook] | None = offer.thing
    base = _BUILT_IN[(kind or CustomLook).base]

    def show(style: Style, background: Executor | None) -> Show:
        made = base.show(style, background)
        if kind and isinstance(made, TubeShow):
            made.direct(kind)
        else:
            made.stand_in = PLUGINS.why_missing("look", name, {name: offer})
        return made

    return replace(base, key=name, label=label_of(name, offer), show=show, base=base.key)


class _Catalogue(Mapping[str, Look]):
    """A plug-in's look stays the same object for as long as its class does."""

    def __init__(self) -> None:
        self._revision = -1
        self._made: dict[tuple[str, Offer], Look] = {}
        self._looks = _BUILT_IN

    def _current(self) -> dict[str, Look]:
        if self._revision != PLUGINS.revision:
            offers, revision = offered(CustomLook).items(), PLUGINS.revision
            self._made = {each: self._made.get(each) or _custom(*each) for each in offers}
            self._looks, self._revision = _BUILT_IN | {look.key: look for look in self._made.values()}, revision
        return self._looks

    def __getitem__(self, key: str) -> Look:
        return _BUILT_IN.get(key) or self._current()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())


LOOKS = _Catalogue()
