"""Easing functions. Each takes the share of the time gone, and runs from 0 to 1 unless it says otherwise."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["in_quad", "linear", "out_back", "out_bounce", "out_cubic", "out_quad", "pulse", "punch", "shake", "smooth"]

Ease = Callable[[float], float]


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def linear(t: float) -> float:
    return t


def in_quad(t: float) -> float:
    return t * t


def out_quad(t: float) -> float:
    return t * (2 - t)


def out_cubic(t: float) -> float:
    return 1 - (1 - t) ** 3


def smooth(t: float) -> float:
    t = min(max(t, 0.0), 1.0)
    return t * t * (3 - 2 * t)


def ramp(gone: ArrayLike, takes: ArrayLike = 1.0) -> NDArray[np.float64]:
    """`smooth` of `gone / takes`, for arrays. `takes` may be 0."""
    share = np.clip(np.asarray(gone) / np.maximum(takes, 1e-9), 0, 1)
    return share * share * (3 - 2 * share)


def out_back(t: float) -> float:
    """Overshoots by a tenth."""
    return 1 + (t - 1) ** 2 * (2.7 * (t - 1) + 1.7)


def out_bounce(t: float) -> float:
    """A fall, and one small bounce."""
    return (t / 0.7) ** 2 if t < 0.7 else 1 - 2.4 * (t - 0.7) * (1 - t)


def shake(t: float) -> float:
    """From 0 back to 0, swinging three times to each side."""
    return math.sin(6 * math.pi * t) * (1 - t)


def pulse(t: float) -> float:
    """From 0 back to 0, rising to 1 twice."""
    return math.sin(2 * math.pi * t) ** 2 if t < 1 else 0.0


def punch(t: float) -> float:
    """From 0 back to 0: quickly to about 1, then a little below 0."""
    return 1.7 * math.sin(2 * math.pi * t) * (1 - t) ** 2
