"""How many pours a board needs at least.

All grime leaves in drops. Scrubbing a tile takes a load to 3 at most, and only breaking mud takes it higher, to 5
at most. So a drop leaves with no more than 3, or than its present load, plus 2 if it has yet to break mud. The
standing drops and the mud therefore account for a fixed amount, and each pour's four drops for 12 of the rest.
"""

from ...core.rinse.flow import FALLING_CAPACITY, MUD, MUD_GRIME, POUR, WET, Planes
from ...core.runtime.kernels import helper


@helper
def _count(cells: int) -> int:
    total = 0
    while cells:
        cells &= cells - 1
        total += 1
    return total


@helper
def grime_and_bound(planes: Planes) -> tuple[int, int]:
    grime = accounted = 0
    for y in range(1, len(planes) - 1):
        wet, lumps = planes[y, WET], _count(planes[y, MUD])
        grime += MUD_GRIME * lumps
        for plane in range(4):
            grime += _count(planes[y, plane]) << plane
        heavy = wet & planes[y, 2]  # loads of 4 and 5
        accounted += 2 * lumps + FALLING_CAPACITY * _count(wet) + _count(heavy) + _count(heavy & planes[y, 0])
    each = POUR * FALLING_CAPACITY
    return grime, max(1, (grime - accounted + each - 1) // each) if grime else 0
