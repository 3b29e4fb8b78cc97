"""Edges in a picture, and the closed shapes among them that may be vessels."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Floats = NDArray[np.floating[Any]]

_THRESHOLDS = 2.0, 3.5, 6.0, 10.0, 16.0, 24.0  # of an edge, in steps of 255 a pixel
_NARROWEST = 12  # pixels
_LOWEST = 0.045  # of the picture's longer side
_ASPECTS = 1.25, 14.0
_FRAME_THRESHOLD = 6.0
_LEAST_FRAMED = 0.12  # of the picture
_BEZEL = 0.05  # of a frame's shorter side


class Edges(NamedTuple):
    strength: Floats
    direction: NDArray[np.complex64]  # twice the angle, so that both sides of a line agree. Faint ones are shorter


class Outline(NamedTuple):
    """A tall, solid shape that is its own mirror image."""

    x: int  # of its axis
    base: int
    halves: Floats  # half its width in each row, from the base up

    @property
    def width(self) -> float:
        return 2 * float(self.halves.max())

    @property
    def height(self) -> int:
        return len(self.halves)


def edges_of(pixels: Floats) -> Edges:
    down, across = np.gradient(ndimage.gaussian_filter(np.moveaxis(pixels, 2, 0), (0, 0.7, 0.7)), axis=(1, 2))
    xx, yy, xy = (across * across).mean(axis=0), (down * down).mean(axis=0), (across * down).mean(axis=0)
    energy = xx + yy
    noise = max(2.5, 3 * math.sqrt(np.median(energy[::3, ::3])))
    return Edges(np.sqrt(energy), ((xx - yy + 2j * xy) / (energy + noise**2)).astype(np.complex64))


def outline_groups(edges: Edges) -> list[list[Outline]]:
    """Outlines of one size, each in a place of its own. The group most like a board's vessels comes first."""
    found = [outline for threshold in _THRESHOLDS for outline in _outlines(edges.strength > threshold)]
    sizes = np.log([(each.width, each.height) for each in found]).reshape(-1, 2)
    groups = []
    for size in np.unique(sizes.round(2), axis=0):
        apart = (np.abs(sizes - size) / (0.12, 0.06)).max(axis=1)
        group: list[Outline] = []
        for each in (found[index] for index in np.argsort(apart)[: np.sum(apart <= 1)]):
            if not any(abs(each.x - o.x) < each.width / 2 and abs(each.base - o.base) < each.height for o in group):
                group.append(each)
        groups.append(group)
    return sorted(groups, key=_promise, reverse=True)


def _promise(group: list[Outline]) -> float:
    return (len(group) - 0.8) * group[0].height * math.sqrt(group[0].width)


def inside_frame(edges: Edges) -> Floats | None:
    """The left, top, right and bottom of what a phone's or a card's frame surrounds. It hides every outline in it."""
    enclosed, least = _enclosed(edges.strength > _FRAME_THRESHOLD), min(edges.strength.shape) // 8 | 1
    labels = _labelled(_opened(_opened(enclosed, least, axis=0), least, axis=1))
    sizes = np.bincount(labels.ravel())[1:]
    if sizes.max(initial=0) < _LEAST_FRAMED * labels.size:
        return None
    rows, columns = ndimage.find_objects(labels)[int(sizes.argmax())]
    bezel = _BEZEL * min(rows.stop - rows.start, columns.stop - columns.start)
    return np.array([columns.start + bezel, rows.start + bezel, columns.stop - bezel, rows.stop - bezel])


def _enclosed(edge: NDArray[np.bool_]) -> NDArray[np.bool_]:
    ground = _labelled(~np.pad(edge, 1))
    return (ground != ground[0, 0])[1:-1, 1:-1]


def _outlines(edge: NDArray[np.bool_]) -> Iterator[Outline]:
    solid = _opened(ndimage.minimum_filter(_enclosed(edge), 3), 5, axis=1)
    for shelf in (0.025, 0.06):  # whatever joins vessels and is no higher than this share of the picture falls away
        labels = _labelled(_opened(solid, int(shelf * max(edge.shape)) | 1, axis=0))
        for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
            width, height = columns.stop - columns.start, rows.stop - rows.start
            large = width >= _NARROWEST and height >= _LOWEST * max(edge.shape)
            if large and _ASPECTS[0] <= height / width <= _ASPECTS[1]:
                shape = labels[rows, columns] == number
                if (shape & shape[:, ::-1]).sum() > 0.86 * shape.sum() and shape.mean() > 0.45:
                    halves = (shape.sum(axis=1)[::-1] / 2).astype(np.float32)
                    yield Outline((columns.start + columns.stop) // 2, rows.stop, halves)


def _labelled(mask: NDArray[Any]) -> NDArray[np.int32]:
    ndimage.label(mask, output=(labels := np.empty(mask.shape, np.int32)))
    return labels


def _opened(mask: NDArray[Any], length: int, axis: int) -> NDArray[Any]:
    return ndimage.maximum_filter1d(ndimage.minimum_filter1d(mask, length, axis), length, axis)
