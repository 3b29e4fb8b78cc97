"""Reading boards from pictures: the six looks in every theme and vessel, and drawings in other styles."""

import io
import random
import statistics
import time
from collections import Counter
from itertools import product

from drawn_boards import STYLES, UNTUNED, board_for, drawing, encoded, random_board, without_board
from PIL import Image
from PySide6.QtWidgets import QApplication
from read_boards import rendered, wholly_right, wrong_units

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.pack.themes import THEMES
from pourwright.core.preview.shapes import SHAPES
from pourwright.core.sort.level import Mode
from pourwright.core.sort.screenshot.reading import read_board
from pourwright.widgets.preview.renderer import offscreen_renderer
from pourwright.widgets.registry import SKINS

FIRST_SEED = 50_000  # the reader was tuned on lower ones
SIZES = (360, 780), (540, 1170), (540, 960), (768, 1024), (1170, 540), (1080, 2340)
QUALITIES = None, 85, 50, 25
DRAWINGS = 16  # of each style


def in_looks(first_seed):
    """Each picture with the groups that it counts in, its board and its file."""
    cases = product(SKINS["sort"].looks, THEMES, SHAPES)
    with offscreen_renderer() as renderer:
        for seed, (look, theme, vessel) in enumerate(cases, first_seed):
            rng = random.Random(-seed)
            size, quality = rng.choice(SIZES), rng.choice(QUALITIES)
            level = random_board(seed, Mode.SINGLE if look.startswith("balls") else Mode.RUN)
            picture = rendered(renderer, level, look, size, {**theme.values, "vessel": vessel})
            groups = "Our looks", f"`{look}`", theme.label, SHAPES[vessel].label, *_file_groups(size, quality)
            yield groups, level, encoded(picture, quality)


def in_drawings(first_seed, styles=STYLES):
    for seed, (style, _) in enumerate(product(styles, range(DRAWINGS)), first_seed + 1000):
        rng, level = random.Random(-seed), board_for(style, seed)
        size, quality = rng.choice(SIZES), rng.choice(QUALITIES)
        groups = "Drawings, not tuned on" if style in UNTUNED else "Drawings", f"`{style}`"
        yield (*groups, *_file_groups(size, quality)), level, encoded(drawing(level, style, size, seed), quality)


def _file_groups(size, quality):
    return "{}×{}".format(*size), f"JPEG {quality}" if quality else "PNG"


def measure():
    QApplication.instance() or QApplication([])
    totals, seconds = {}, []
    for groups, level, file in (*in_looks(FIRST_SEED), *in_drawings(FIRST_SEED)):
        began = time.process_time()
        board = read_board(Image.open(io.BytesIO(file)), DEFAULT_PALETTE)
        seconds.append(time.process_time() - began)
        read, units = board and board.level(DEFAULT_PALETTE), level.counts().total()
        right = bool(read) and wholly_right(level, read)
        warned = not read or board.doubts or any(have % read.capacity for have in read.counts().values())
        wrong = min(units, len(wrong_units(level, read))) if read else units
        tally = Counter(boards=1, right=right, units=units, wrong=wrong, silent=not (right or warned))
        tally["needless"] = right and board.doubts > 0
        for group in ("All", *groups):
            totals.setdefault(group, Counter()).update(tally)
    yield "Pictures", "Boards wholly right | Units right | Wrong with no warning | Right with a doubt"
    for group, n in sorted(totals.items()):
        yield (
            group,
            f"{n['right']} of {n['boards']} | {1 - n['wrong'] / n['units']:.1%} | {n['silent']} | {n['needless']}",
        )
    empty = [without_board(style, seed=FIRST_SEED + seed) for style in STYLES for seed in range(2)]
    yield (
        "Boards found where there is none",
        f"{sum(bool(read_board(p, DEFAULT_PALETTE)) for p in empty)} of {len(empty)}",
    )
    yield "Processor time", f"median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s"
