import numpy as np
import pytest
from visions import DEFICIENT, worst_error

from pourwright.core.colour.vision import Vision, filter_for
from pourwright.core.formats.importers.importing import import_path
from pourwright.resources import FOLDER
from pourwright.widgets.common.vision import through
from pourwright.widgets.preview.exports import PictureSettings
from pourwright.widgets.preview.renderer import offscreen_renderer
from pourwright.widgets.registry import SKINS


@pytest.mark.parametrize("vision", DEFICIENT)
def test_any_pixel_is_as_coloraide_simulates_it(vision):
    pixels = np.random.default_rng(1).integers(2**32, size=500, dtype=np.uint32).repeat(2)
    plain, seen = (each.view(np.uint8).reshape(-1, 4) for each in (pixels, through(filter_for(Vision(vision)), pixels)))
    assert worst_error(plain[:, 2::-1], seen[:, 2::-1], vision, most=500) < 0.7
    assert (plain[:, 3] == seen[:, 3]).all()


@pytest.mark.parametrize("demo", ["liquid", "rinse", "aequor"])
def test_every_look_is_as_coloraide_simulates_it(qapp, demo):
    pack = import_path(FOLDER / "packs" / f"{demo}.json").pack
    with offscreen_renderer(draft=True) as renderer:
        for look in SKINS[pack.game].looks:
            screen = PictureSettings(pack, "png", (90, 160), look).screen(0)
            plain = renderer.image(screen)
            for vision in DEFICIENT:
                assert worst_error(plain, renderer.image(screen, vision=Vision(vision)), vision) < 1
            assert renderer.image(screen) == plain
