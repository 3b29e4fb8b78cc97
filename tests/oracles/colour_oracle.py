"""Colour distances for whole arrays, from the published formulas. Only the simulations' matrices are coloraide's."""

import numpy as np
from coloraide.filters import cvd

VISIONS = "normal", "protanopia", "deuteranopia", "tritanopia"
_XYZ = np.array(
    [(0.4123908, 0.3575843, 0.1804808), (0.212639, 0.7151687, 0.0721923), (0.0193308, 0.1191948, 0.9505322)]
)


def linear(rgb):
    """From 0 to 255 along the last axis."""
    shares = np.asarray(rgb) / 255
    return np.where(shares > 0.04045, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92)


def labs(rgb):
    """(colours, 3) to (colours, visions, 3)"""
    light = linear(rgb)
    cones, (one, other, divide) = light @ np.transpose(cvd.LRGB_TO_LMS), map(np.array, cvd.BRETTEL_TRITAN)
    tritan = np.where((cones @ divide > 0)[:, None], cones @ other.T, cones @ one.T)
    seen = light, light @ np.transpose(cvd.VIENOT_PROTAN), light @ np.transpose(cvd.VIENOT_DEUTAN), tritan
    xyz = np.stack(seen, axis=1).clip(0, 1) @ _XYZ.T / _XYZ.sum(axis=1)
    x, y, z = np.moveaxis(np.where(xyz > 216 / 24389, np.cbrt(xyz), (24389 / 27 * xyz + 16) / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def ciede2000(one, other):
    (l1, a1, b1), (l2, a2, b2) = np.moveaxis(one, -1, 0), np.moveaxis(other, -1, 0)

    def vivid(chroma):
        return np.sqrt(chroma**7 / (chroma**7 + 25.0**7))

    def cos(degrees):
        return np.cos(np.radians(degrees))

    stretch = 1.5 - vivid((np.hypot(a1, b1) + np.hypot(a2, b2)) / 2) / 2
    c1, c2 = np.hypot(a1 * stretch, b1), np.hypot(a2 * stretch, b2)
    h1, h2 = np.degrees(np.arctan2(b1, a1 * stretch)), np.degrees(np.arctan2(b2, a2 * stretch))
    turn = (h2 - h1 + 180) % 360 - 180
    hue, chroma, off_grey = (h1 + turn / 2) % 360, (c1 + c2) / 2, ((l1 + l2) / 2 - 50) ** 2
    t = 1 - 0.17 * cos(hue - 30) + 0.24 * cos(2 * hue) + 0.32 * cos(3 * hue + 6) - 0.2 * cos(4 * hue - 63)
    in_light = (l2 - l1) / (1 + 0.015 * off_grey / np.sqrt(20 + off_grey))
    in_chroma = (c2 - c1) / (1 + 0.045 * chroma)
    in_hue = 2 * np.sqrt(c1 * c2) * np.sin(np.radians(turn / 2)) / (1 + 0.015 * chroma * t)
    rotation = -2 * vivid(chroma) * np.sin(np.radians(60 * np.exp(-(((hue - 275) / 25) ** 2))))
    return np.sqrt(in_light**2 + in_chroma**2 + in_hue**2 + rotation * in_chroma * in_hue)


def table(colours):
    """From "#rrggbb" to (colours, colours, visions)."""
    seen = labs([tuple(bytes.fromhex(colour[1:])) for colour in colours])
    return ciede2000(seen[:, None], seen[None])
