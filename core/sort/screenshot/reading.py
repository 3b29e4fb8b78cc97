"""From a picture to a board."""

import math
from collections.abc import Callable
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.optimize import linear_sum_assignment

from ...colour.palette import Palette
from ..level import Mode
from .board import HIDDEN, Box, SeenBoard, SeenTube, Unit, in_order
from .colours import Grouping, group_colours
from .contents import Contents, ways_to_read
from .outlines import Floats, edges_of, inside_frame, outline_groups
from .strips import WIDTH, Strips, apart, cut_strips, lab_of
from .vessels import Glassware, find_vessels

_PIXELS = 500_000  # a picture is read at about this size
_MOST_ENLARGED = 2.5
_TRIES = 3  # kinds of shape that are taken for the vessels, until one holds a board
_MOST_FOR_AN_OUTLINE = 7  # vessels. A shape that matches far more often than it is closed is none
_MOST_GLASS = 400  # the vessels' heights together, in widths
_MOST_SWATCHES = 256
_MOST_FRAMES = 2  # one inside the other


class _Way(NamedTuple):
    """One way to read the vessels."""

    contents: Contents
    taller: NDArray[np.int_]  # by vessel, the slots that it has more than the usual one
    shown: NDArray[np.bool_]  # by vessel and slot, whether a colour shows
    grouping: Grouping
    score: float


def read_board(
    picture: Image.Image,
    palette: Palette,
    within: tuple[float, ...] | None = None,
    check_cancelled: Callable[[], None] = lambda: None,
    frames: int = _MOST_FRAMES,
) -> SeenBoard | None:
    """`picture` is RGB. None if it shows no board, or none `within` that box of it."""
    area = Box(*within or (0, 0, *picture.size))
    scale = min(_MOST_ENLARGED, math.sqrt(_PIXELS / max(1, area.width * area.height)))
    size = round(area.width * scale), round(area.height * scale)
    if min(size) < 32:
        return None
    pixels = np.asarray(picture.resize(size, Image.Resampling.BICUBIC, area, reducing_gap=2), np.float32)
    edges, tried = edges_of(pixels), set()
    for outlines in outline_groups(edges):
        check_cancelled()
        if len(tried) == _TRIES:
            break
        if (kind := (round(3 * math.log(outlines[0].width)), round(3 * math.log(outlines[0].height)))) in tried:
            continue
        tried.add(kind)
        if not 2 <= len((glassware := find_vessels(edges, outlines)).vessels) <= _MOST_FOR_AN_OUTLINE * len(outlines):
            continue
        if sum(vessel.height for vessel in glassware.vessels) > _MOST_GLASS * glassware.width:
            continue
        strips = cut_strips(pixels, glassware)
        ways = [way for score, contents in ways_to_read(strips) if (way := _way(strips, contents, score))]
        if ways:
            return _board(glassware, strips, max(ways, key=lambda way: way.score), palette, area, scale)
    if frames and (box := inside_frame(edges)) is not None:
        return read_board(picture, palette, tuple((box / scale + area[:2] * 2).tolist()), check_cancelled, frames - 1)
    return None


def _way(strips: Strips, contents: Contents, score: float) -> _Way | None:
    fills, lines, usual = np.array(contents.fills), np.array(contents.lines), np.median(strips.heights)
    taller = np.round((np.array(strips.heights) - usual) / np.median(np.diff(lines))).astype(int)
    least, hidden = max(2, int((fills - taller).max())), int(contents.hidden.sum())
    capacities = range(least, max(least, int(np.sum(lines[1:] < usual))) + 1)
    shown = (np.arange(len(lines) - 1) < fills[:, None]) & ~contents.hidden
    grouping = group_colours(contents.lab[shown], np.nonzero(shown)[1], hidden, capacities)
    way = _Way(contents, taller, shown, grouping, score - 6 * grouping.misfits / max(1, fills.sum()))
    return way if fills.max() > 1 and shown.any() and _plausible(way) else None


def _board(glassware: Glassware, strips: Strips, way: _Way, palette: Palette, area: Box, scale: float) -> SeenBoard:
    contents, taller, shown, grouping, _ = way
    fills, lines = contents.fills, np.array(contents.lines)
    colours, doubtful = np.full(shown.shape, HIDDEN), contents.unsure.copy()
    looks = [np.median(contents.rgb[shown][grouping.groups == group], axis=0) for group in np.unique(grouping.groups)]
    colours[shown] = np.array(_swatches(np.array(looks), palette))[grouping.groups]
    doubtful[shown] |= grouping.doubtful
    tubes, half = [], glassware.width / 2
    for index, ((x, base, height), fill) in enumerate(zip(glassware.vessels, fills, strict=True)):
        corners = np.array([x - half, base - height, x + half, base]) / scale + area[:2] * 2
        units = tuple(map(Unit, colours[index, :fill].tolist(), doubtful[index, :fill].tolist()))
        more = bool(doubtful[index, fill : grouping.capacity + taller[index]][:1].any())
        tubes.append(SeenTube(Box(*corners.tolist()), units, int(taller[index]), more))
    mode = Mode.SINGLE if contents.balls else Mode.RUN
    return SeenBoard(in_order(tubes), grouping.capacity, mode, tuple((lines * strips.scale / scale).tolist()))


def _plausible(way: _Way) -> bool:
    """Letters, buttons and photographs have rows of like shapes too. A board's hold a few plain colours, mixed."""
    contents, sizes, capacity = way.contents, np.bincount(way.grouping.groups), way.grouping.capacity
    groups = np.zeros(way.shown.shape, int)
    groups[way.shown] = way.grouping.groups
    hidden, thin = int(contents.hidden.sum()), np.median(np.diff(contents.lines)) < 0.45 * WIDTH
    return (
        bool(hidden or np.any((groups[:, 1:] != groups[:, :-1]) & way.shown[:, 1:]))
        and len({row[shown].tobytes() for row, shown in zip(groups, way.shown, strict=True) if shown.any()}) > 1
        and (hidden > 1 or sizes.mean() >= 1.8)
        and sizes.max() < 3.5 * capacity
        and sum(contents.fills) > 0.3 * capacity * len(contents.fills)
        and contents.plainness > 0.4
        and way.score > (1.5 if thin else -0.5)
    )


def _swatches(looks: Floats, palette: Palette) -> list[int]:
    """A swatch of its own for each colour, as near as can be. A palette that is too short gets unlisted ids."""
    ids = [swatch.id for swatch in palette.swatches[:_MOST_SWATCHES]]
    ids += islice((colour for colour in count(1) if not palette.lists(colour)), max(0, len(looks) - len(ids)))
    offered = lab_of([list(bytes.fromhex(palette[colour].colour[1:])) for colour in ids])
    weights = np.array([2.2, 1, 1], np.float32)  # a dark green should stay dark
    _, chosen = linear_sum_assignment(apart(lab_of(looks)[:, None] * weights, offered * weights))
    return [ids[index] for index in chosen]
