"""Sort's six looks, and those that plug-ins add."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from ....core.pack.style import Style
from ....core.preview.show import Show
from ....core.runtime.plugins import PLUGINS, Offer
from ....core.sort.preview.balls import BallShow
from ....core.sort.preview.custom import Look
from ....core.sort.preview.liquid import LiquidShow
from ....core.sort.preview.particles import ParticleShow
from ....core.sort.preview.plugin_lookup import label_of, plugin_classes
from ....core.sort.preview.show import TubeShow
from ....resources import FOLDER
from ...preview.look import Painter, PreviewLook
from .balls import BallPainter
from .liquid import LiquidPainter
from .particles import ParticlePainter


def _pair(name: str, demo: str, show: Callable[..., Show], painter: Callable[..., Painter]) -> Iterator[PreviewLook]:
    """A look in 2D and in 3D."""
    for solid, ending in ((False, "2D"), (True, "3D")):
        key, label = f"{name}-{ending}".lower(), f"{name} {ending}"
        yield PreviewLook(key, label, solid, FOLDER / "packs" / demo, partial(show, solid=solid), painter)


def _particle_show(style: Style, background: Executor | None, solid: bool) -> Show:
    return ParticleShow(style, solid=solid, background=background)


_SIX = (
    *_pair("Balls", "balls.json", lambda style, _, solid: BallShow(style, solid=solid), BallPainter),
    *_pair("Liquid", "liquid.json", lambda style, _, solid: LiquidShow(style, solid=solid), LiquidPainter),
    *_pair("Particles", "liquid.json", _particle_show, ParticlePainter),
)
_BUILT_IN = {look.key: look for look in _SIX}


def _custom(name: str, offer: Offer) -> PreviewLook:
    kind: type[Look] | None = offer.thing
    base = _BUILT_IN[(kind or Look).base]

    def show(style: Style, background: Executor | None) -> Show:
        made = base.show(style, background)
        if kind and isinstance(made, TubeShow):
            made.use_custom_look(kind)
        else:
            made.fallback_reason = PLUGINS.why_missing("look", name, {name: offer})
        return made

    return replace(base, key=name, label=label_of(name, offer), show=show, base=base.key)


class _Catalogue(Mapping[str, PreviewLook]):
    """The built-in and plug-in looks, by key. A plug-in's stays the same object for as long as its class does."""

    def __init__(self) -> None:
        self._revision = -1
        self._made: dict[tuple[str, Offer], PreviewLook] = {}
        self._looks = _BUILT_IN

    def _current(self) -> dict[str, PreviewLook]:
        if self._revision != PLUGINS.revision:
            offers, revision = plugin_classes(Look).items(), PLUGINS.revision
            self._made = {each: self._made.get(each) or _custom(*each) for each in offers}
            self._looks, self._revision = _BUILT_IN | {look.key: look for look in self._made.values()}, revision
        return self._looks

    def __getitem__(self, key: str) -> PreviewLook:
        return _BUILT_IN.get(key) or self._current()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())


LOOKS = _Catalogue()
