"""Finding every vessel from the few whose outlines are closed.

The edges that those few share are the glass, since their contents and surroundings differ. Wherever the picture has the
same two walls and the same ends, there is a vessel, however faint, open or empty.
"""

from collections.abc import Sequence
from itertools import combinations
from statistics import median_high
from typing import Any, NamedTuple

import numpy as np
from scipy import fft, ndimage

from .outlines import Edges, Floats, Outline

_Field = Any  # a complex array of edges' directions; numpy's types lose its `real`

MOST_VESSELS = 120
_SURE, _IN_A_ROW = 0.62, 0.44  # the match that a vessel needs, as a share of the usual one


class Vessel(NamedTuple):
    x: int  # of its axis
    base: int
    height: int


class Glassware(NamedTuple):
    vessels: list[Vessel]
    halves: Floats  # half the usual one's width in each row, from the base up

    @property
    def width(self) -> float:
        return 2 * float(self.halves.max())


def find_vessels(edges: Edges, outlines: Sequence[Outline]) -> Glassware:
    closed = int(np.median([each.height for each in outlines]))
    halves = np.median([np.pad(each.halves, (0, closed), "edge")[:closed] for each in outlines], axis=0)
    width = 2 * float(halves.max())
    field = ndimage.gaussian_filter(edges.direction, max(0.8, 0.025 * width))
    places, margin = [(each.x, each.base) for each in outlines], max(3, round(0.12 * width))
    reach = round(width / 2) + margin
    glass: _Field = None
    for _ in (1, 2):  # the second time, with all that the first found
        cuts: _Field = np.array([_cut(field, x, base, reach, margin, closed + round(3 * width)) for x, base in places])
        glass = np.median(cuts.real, axis=0) + 1j * np.median(cuts.imag, axis=0)
        height = closed + _open_part(glass[margin + closed :], width)
        halves = np.pad(halves[:closed], (0, height - closed), constant_values=halves[closed - margin])
        glass = glass[: height + 2 * margin]
        places = _matches(_match(field, glass, halves, margin), places, width, height) or places
    vessels = [Vessel(x, base, _own_height(field, glass, margin, x, base, places)) for x, base in places]
    return Glassware(vessels, halves.astype(np.float32))


def _cut(field: _Field, x: int, base: int, reach: int, below: int, above: int) -> _Field:
    """Rows run upwards, from `below` under the base. Beyond the picture there is nothing."""
    rows, columns = base - np.arange(-below, above), x + np.arange(-reach, reach + 1)
    inside = ((rows >= 0) & (rows < len(field)))[:, None] & (columns >= 0) & (columns < field.shape[1])
    return field.take(rows, 0, mode="clip").take(columns, 1, mode="clip") * inside


def _open_part(above: _Field, width: float) -> int:
    """How far the glass goes on above the closed outline, as an open mouth does above the liquid."""
    middle = above.shape[1] // 2
    walls = np.minimum(above.real[:, :middle].max(axis=1), above.real[:, middle:].max(axis=1))
    goes_on = ndimage.maximum_filter1d(walls, max(1, round(0.1 * width))) > 0.25
    return int(np.argmin(goes_on)) if not goes_on.all() else 0


def _match(field: _Field, glass: _Field, halves: Floats, margin: int) -> Floats:
    """How well a vessel with its base at each pixel would fit. Both walls and the ends must all be there."""
    reach, width = glass.shape[1] // 2, 2 * halves.max()
    across, half = np.arange(-reach, reach + 1), np.pad(halves, margin, "edge")[:, None]
    up = np.arange(len(glass))[:, None] - margin
    near = np.abs(across) <= half + 0.06 * width
    wall = near & (np.abs(across) > 0.6 * half) & (glass.real > 0)
    ends = (np.abs(across) < 0.4 * width) & ((up < 0.4 * width) | (up > len(halves) - 0.3 * width))
    shape = [fft.next_fast_len(int(side)) for side in np.add(field.shape, glass.shape)]
    spectrum, fits = fft.fft2(field, shape), []
    for part in (wall & (across < 0), wall & (across > 0), ends):
        kernel = (np.conj(glass) * part)[:, ::-1].astype(np.complex64)
        whole: Any = fft.ifft2(spectrum * fft.fft2(kernel, shape))  # pyright: ignore[reportOperatorIssue]
        fits.append(whole.real[margin:, reach:][: len(field), : field.shape[1]].clip(0))
    return np.cbrt(fits[0] * fits[1] * fits[2])


def _matches(fit: Floats, known: Sequence[tuple[int, int]], width: float, height: int) -> list[tuple[int, int]]:
    best = ndimage.maximum_filter(fit, max(3, round(0.4 * width)))
    usual = np.median([best[min(base, len(fit) - 1), x] for x, base in known])
    bases, xs = np.nonzero((fit == best) & (fit > _IN_A_ROW * usual))
    # The gap between two vessels has two walls as well, so none may stand much closer than the known ones do.
    pitches = [abs(x - other) for (x, base), (other, level) in combinations(known, 2) if abs(base - level) < width / 2]
    closest = np.clip(0.7 * min(pitches, default=0), 0.85 * width, 1.35 * width)
    found: list[tuple[int, int]] = []
    for index in np.argsort(-fit[bases, xs])[: 20 * MOST_VESSELS]:
        x, base = int(xs[index]), int(bases[index])
        if any(abs(x - other) < closest and abs(base - level) < 0.95 * height for other, level in found):
            continue
        in_a_row = any(abs(base - level) < 0.15 * width and abs(x - other) < 2.6 * width for other, level in found)
        if in_a_row or fit[base, x] > _SURE * usual:
            found.append((x, base))
    return [_levelled(fit, place, found, width, height) for place in found[:MOST_VESSELS]]


def _levelled(
    fit: Floats, place: tuple[int, int], found: Sequence[tuple[int, int]], width: float, height: int
) -> tuple[int, int]:
    """A cork, or a taller vessel's mouth, can draw a match upwards. It goes back to its row if it fits there."""
    x, base = place
    level = median_high(other for _, other in found if abs(other - base) < 0.45 * height)
    return (x, level) if abs(level - base) > 0.1 * width and fit[level, x] > 0.7 * fit[base, x] else place


def _own_height(field: _Field, glass: _Field, margin: int, x: int, base: int, places: Sequence[tuple[int, int]]) -> int:
    """The usual height, unless its walls end somewhere else and its mouth is there too."""
    reach, usual = glass.shape[1] // 2, len(glass) - 2 * margin
    above = [base - level for other, level in places if abs(other - x) < reach and level < base]
    own = _cut(field, x, base, reach, margin, max(usual + margin, min([3 * usual, *above])))
    section = glass.real[margin + usual // 3 : margin + 2 * usual // 3].mean(axis=0).clip(0) ** 2
    walls = np.minimum(own.real[:, :reach] @ section[:reach], own.real[:, reach:] @ section[reach:])[margin:]
    present = ndimage.maximum_filter1d(walls, margin) > 0.2 * np.median(walls[reach : reach + usual // 3])
    end = reach + int(np.argmin(np.append(present[reach:], False)))

    def mouth_at(height: int) -> float:
        mouth = glass[-margin - reach :]
        rows = own[height + margin - reach :][: len(mouth)]
        return float(np.vdot(mouth[: len(rows)], rows).real / (np.vdot(mouth, mouth).real + 1e-6))

    best = max(range(max(reach, end - 2 * margin), end + margin), key=mouth_at)
    at_usual = max(map(mouth_at, range(max(reach, usual - margin), usual + margin)))
    return best if abs(best - usual) > reach and mouth_at(best) > max(0.7, 1.3 * at_usual) else usual
