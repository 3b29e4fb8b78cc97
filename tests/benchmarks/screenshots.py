"""Reading boards from pictures: the six looks in every theme and vessel, and drawings in other styles."""

import io
import random
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, product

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

FIRST_SEED = 70_000  # the reader was tuned on lower ones
SIZES = (360, 780), (540, 1170), (540, 960), (768, 1024), (1170, 540), (1080, 2340)
QUALITIES = None, 85, 50, 25
DRAWINGS = 8  # of each style, and twice as many of those not tuned on


def in_looks(first_seed):
    """Each picture with the groups that it counts in, its board and its file."""
    pairs = [pair for pair in product(SKINS["sort"].looks, THEMES) for _ in range(2)]
    with offscreen_renderer() as renderer:
        for seed, ((look, theme), vessel) in enumerate(zip(pairs, cycle(SHAPES)), first_seed):
            rng = random.Random(-seed)
            size, quality = rng.choice(SIZES), rng.choice(QUALITIES)
            level = random_board(seed, Mode.SINGLE if look.startswith("balls") else Mode.RUN)
            picture = rendered(renderer, level, look, size, {**theme.values, "vessel": vessel})
            groups = "Our looks", f"`{look}`", theme.label, SHAPES[vessel].label, *_file_groups(size, quality)
            yield groups, level, encoded(picture, quality)


def in_drawings(first_seed):
    for seed, (style, _) in enumerate(product((*STYLES, *UNTUNED), range(DRAWINGS)), first_seed + 1000):
        rng, level = random.Random(-seed), board_for(style, seed)
        size, quality = rng.choice(SIZES), rng.choice(QUALITIES)
        groups = "Drawings, not tuned on" if style in UNTUNED else "Drawings", f"`{style}`"
        yield (*groups, *_file_groups(size, quality)), level, encoded(drawing(level, style, size, seed), quality)


def _file_groups(size, quality):
    return "{}×{}".format(*size), f"JPEG {quality}" if quality else "PNG"


def _read(groups, level, file):
    began = time.thread_time()
    board = read_board(Image.open(io.BytesIO(file)), DEFAULT_PALETTE)
    return groups, level, board, time.thread_time() - began


def measure():
    QApplication.instance() or QApplication([])
    totals, seconds = {}, []
    with ThreadPoolExecutor(3) as pool:
        results = [pool.submit(_read, *case) for cases in (in_looks, in_drawings) for case in cases(FIRST_SEED)]
    for groups, level, board, taken in (result.result() for result in results):
        seconds.append(taken)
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
    empty = [without_board(style, seed=FIRST_SEED + seed) for seed, style in enumerate(STYLES)]
    yield (
        "Boards found where there is none",
        f"{sum(bool(read_board(p, DEFAULT_PALETTE)) for p in empty)} of {len(empty)}",
    )
    yield "Processor time", f"median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s"
