"""The default palette's distances, and the thread CPU time of the colour check, separating and a simulated view."""

import random
import statistics
import time

from boards import SORT, deal
from palette_search import NAMES
from PySide6.QtWidgets import QApplication

from pourwright.core.colour.clashes import clashes, colours_of, rounded
from pourwright.core.colour.palette import DEFAULT_PALETTE, Palette, Swatch
from pourwright.core.colour.recolour import Recolourer
from pourwright.core.colour.vision import Vision, filter_for
from pourwright.core.pack.model import Level
from pourwright.widgets.board.canvas import Canvas
from pourwright.widgets.board.skin import Scene
from pourwright.widgets.common.vision import show_through
from pourwright.widgets.registry import SKINS


def timed(work):
    began = time.thread_time()
    result = work()
    return result, 1e3 * (time.thread_time() - began)


def palette_of(values):
    return Palette(tuple(Swatch(colour, "", value) for colour, value in enumerate(values, 1)))


def any_colours(rng):
    """3 to 12 of the palette's 16, so that few levels share a set."""
    size = rng.randint(3, 12)
    return SORT.colours.recoloured(deal(rng, size), dict(enumerate(rng.sample(range(1, 17), size), 1)))


def measure():
    rng, typical = random.Random(1), palette_of(colour for colour, *_ in NAMES.values())
    levels = [Level("a", any_colours(rng)) for _ in range(10_000)]
    _, ms = timed(lambda: [clashes(colours_of(SORT, level.puzzle), typical) for level in levels])
    yield "Checking 10,000 levels of 3 to 12 colours, any of 16", f"{ms:,.0f} ms"
    separator = Recolourer(SORT, typical)
    found, ms = timed(lambda: [separator.separate(level)[1] for level in levels])
    yield "Separating them", f"{ms:,.0f} ms, {sum(each.proved for each in found):,} proved"
    for swatches, size in ((16, 12), (32, 12), (64, 12), (128, 12), (128, 30)):
        palettes = [palette_of(f"#{rng.getrandbits(24):06x}" for _ in range(swatches)) for _ in range(5)]
        runs = [
            timed(lambda each=each, size=size: Recolourer(SORT, each).best_for(range(1, size + 1))) for each in palettes
        ]
        figure = (
            f"{statistics.median(ms for _, ms in runs):,.0f} ms, {sum(each.proved for each, _ in runs)} of 5 proved"
        )
        yield f"Separating {size} colours among {swatches} random swatches, median", figure
    for name, palette in (("the names' typical colours", typical), ("the default palette", DEFAULT_PALETTE)):
        smallest = (rounded(clashes(range(1, n + 1), palette, 200)[0].distance) for n in range(2, 17))
        yield f"Smallest distance among the first 2 to 16 of {name}", " ".join(map(str, smallest))
    _application = QApplication.instance() or QApplication([])
    canvas = Canvas()
    canvas.show_scene(SKINS["sort"], Scene(deal(rng, 12), DEFAULT_PALETTE, editing=True))
    for size in ((570, 410), (1500, 1000)):
        canvas.resize(*size)
        for vision in (Vision.NORMAL, Vision.DEUTERANOPIA, Vision.TRITANOPIA):
            show_through(canvas, filter_for(vision))
            ms = statistics.median(timed(canvas.grab)[1] for _ in range(21))
            yield f"Painting 12 colours at {size[0]}×{size[1]}, {vision}", f"{ms:.1f} ms"
