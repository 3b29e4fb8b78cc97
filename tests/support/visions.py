"""Pictures against coloraide's own simulation."""

import numpy as np
from coloraide import Color

DEFICIENT = {"protanopia": "protan", "deuteranopia": "deutan", "tritanopia": "tritan"}
CLASHING = [{"name": "Red", "color": "#e5383b"}, {"name": "Green", "color": "#22a550"}]
CLASHING += [{"name": "Blue", "color": "#2f6fed"}, {"name": "Lime", "color": "#b0e83c"}]


def worst_error(plain, seen, vision, most=40):
    """In steps of 255, over a sample of the plain picture's different colours."""
    plain, seen = (np.asarray(each, int)[..., :3].reshape(-1, 3) for each in (plain, seen))
    places = np.unique(plain @ (65536, 256, 1), return_index=True)[1]
    places = np.random.default_rng(0).permutation(places)[:most]
    wanted = [Color("srgb", plain[i] / 255).filter(DEFICIENT[vision], out_space="srgb").clip().coords() for i in places]
    assert np.abs(plain[places] - seen[places]).max() > 10, "the picture has too little colour to tell"
    return np.abs(255 * np.array(wanted) - seen[places]).max()
