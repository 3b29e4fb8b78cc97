"""Search for the default palette, and print its colours. The search is seeded, and takes about a minute.

Each name may take any colour in its own box of OKLCh. Annealing then picks one from each box, so that first of all
every pair clears the advised distance in all four visions, and then the first N lie far apart for every N, without
straying far from the colour that the name calls to mind.
"""

from itertools import combinations

import numpy as np
from coloraide import Color
from oracles.colour_oracle import ciede2000, labs, linear

# In the order of their ids: the typical colour, and the ranges of lightness, chroma and hue
NAMES = {
    "Red": ("#e5383b", (0.54, 0.66), (0.19, 1), (22, 31)),
    "Blue": ("#2f6fed", (0.50, 0.65), (0.18, 1), (253, 266)),
    "Yellow": ("#ffd93b", (0.86, 0.96), (0.16, 1), (90, 99)),
    "Green": ("#22a550", (0.54, 0.76), (0.15, 1), (142, 157)),
    "Purple": ("#7b2fbe", (0.41, 0.56), (0.18, 1), (297, 315)),
    "Orange": ("#ff8c1a", (0.69, 0.80), (0.16, 1), (48, 68)),
    "Sky": ("#6fd3ff", (0.72, 0.86), (0.10, 1), (222, 242)),
    "Pink": ("#ff9ec7", (0.72, 0.86), (0.10, 1), (343, 365)),
    "Lime": ("#b0e83c", (0.76, 0.93), (0.17, 1), (122, 140)),
    "Brown": ("#8a5a32", (0.40, 0.56), (0.07, 0.12), (48, 70)),
    "Teal": ("#0f8b8d", (0.48, 0.68), (0.08, 1), (182, 208)),
    "Grey": ("#98a0ab", (0.50, 0.80), (0, 0.02), (0, 360)),
    "Magenta": ("#e83fc6", (0.55, 0.70), (0.22, 1), (328, 348)),
    "Mint": ("#8ff5cf", (0.84, 0.95), (0.07, 0.15), (158, 180)),
    "Wine": ("#861e3f", (0.35, 0.46), (0.11, 1), (355, 378)),
    "Cream": ("#f7e6d0", (0.91, 0.985), (0.02, 0.07), (72, 105)),
}
CLEAR = 10.15  # a little over the advised distance
CLEAR_TO_MOST = 15  # with normal vision
CANDIDATES, RUNS, SWEEPS = 400, 6, 200
# What a unit of distance from the typical colour costs, and a unit less chroma, against one gained for one N
STRAYING, DULLING = 0.35, 0.15

_CONES = np.array([(0.41222, 0.53633, 0.05145), (0.2119, 0.6807, 0.1074), (0.0883, 0.28172, 0.62998)])
_OKLAB = np.array([(0.21045, 0.79362, -0.00407), (1.978, -2.42859, 0.45059), (0.0259, 0.78277, -0.80868)])


def boxes():
    """The colours that each name may take."""
    cube = np.stack(np.meshgrid(*[np.arange(0, 256, 3)] * 3), axis=-1).reshape(-1, 3)
    light, a, b = (np.cbrt(linear(cube) @ _CONES.T) @ _OKLAB.T).T
    chroma, hue = np.hypot(a, b), np.degrees(np.arctan2(b, a))
    for _, (l0, l1), (c0, c1), (h0, h1) in NAMES.values():
        yield cube[(l0 <= light) & (light <= l1) & (c0 <= chroma) & (chroma <= c1) & ((hue - h0) % 360 <= h1 - h0)]


def search():
    """First among a sample of each box, and then among the colours nearest to those found."""
    rng, allowed = np.random.default_rng(1), list(boxes())
    found = best_of([rng.permutation(box) for box in allowed], rng)
    for _ in range(2):
        gaps = (np.square(box - rgb).sum(axis=1) for box, rgb in zip(allowed, found, strict=True))
        found = best_of([box[gap.argsort(kind="stable")] for box, gap in zip(allowed, gaps, strict=True)], rng)
    return ["#" + bytes(rgb.tolist()).hex() for rgb in found]


def best_of(offers, rng):
    """One of the first colours on offer for each name."""
    count, rgbs = len(NAMES), np.array([np.resize(each, (CANDIDATES, 3)) for each in offers])
    seen = np.array([labs(each) for each in rgbs])
    typical = labs([tuple(bytes.fromhex(colour[1:])) for colour, *_ in NAMES.values()])
    strayed = STRAYING * ciede2000(seen[:, :, 0], typical[:, None, 0])
    strayed += DULLING * (np.hypot(*typical[:, 0, 1:].T)[:, None] - np.hypot(*seen[:, :, 0, 1:].T).T).clip(0)
    # By two names and a candidate of each: the distance in the worst vision, and how far the pair falls short.
    apart, short = np.zeros((2, count, count, CANDIDATES, CANDIDATES), np.float32)
    for one, other in combinations(range(count), 2):
        each = ciede2000(seen[one][:, None].astype(np.float32), seen[other][None].astype(np.float32))
        apart[one, other] = each.min(axis=2)
        short[one, other] = (CLEAR - apart[one, other]).clip(0) + (CLEAR_TO_MOST - each[..., 0]).clip(0)
        apart[other, one], short[other, one] = apart[one, other].T, short[one, other].T
    names = np.arange(count)
    earlier = names[:, None] > names

    def worths(picks, name, strictness):
        """Of the palette with each of this name's candidates."""
        pairs = names[:, None], names, picks[:, None], picks
        others = earlier & (names != name) & (names[:, None] != name)
        nearest = np.tile(np.where(others, apart[pairs], np.inf).min(axis=1)[:, None], CANDIDATES)
        own = apart[names, name, picks]
        nearest[name] = own[:name].min(axis=0, initial=np.inf)
        nearest[name + 1 :] = np.minimum(nearest[name + 1 :], own[name + 1 :])
        smallest = np.minimum.accumulate(nearest)[2:]  # of the first 3, 4, … colours
        missing = short[pairs][others].sum() + short[names, name, picks].sum(axis=0)
        astray = strayed[names, picks].sum() - strayed[name, picks[name]] + strayed[name]
        return smallest.sum(axis=0) - astray - strictness * missing

    def anneal():
        picks = rng.integers(CANDIDATES, size=count)
        for heat, strictness in zip(np.geomspace(6, 0.02, SWEEPS), np.geomspace(3, 60, SWEEPS), strict=True):
            for name in names:
                picks[name] = np.argmax(worths(picks, name, strictness) + heat * rng.gumbel(size=CANDIDATES))
        return worths(picks, 0, 60)[picks[0]], tuple(picks)

    _, picks = max(anneal() for _ in range(RUNS))
    return rgbs[names, picks]


if __name__ == "__main__":
    for name, colour in zip(NAMES, search(), strict=True):
        print(name, colour, Color(colour).convert("oklch").to_string(precision=3))
