"""The two pictures that Rinse's shaders read: noise, and the digits."""

import moderngl
import numpy as np
from PIL import Image, ImageFilter

from ..preview.gl import Gl
from ..preview.hud_art import Title

_NOISE = 256  # texels each way
_WAVES = (11, 26, 60, 16)  # across it, for each channel
_DIGIT = 96  # texels each way


def noise(gl: Gl) -> moderngl.Texture:
    """It repeats, and each channel takes all values equally often, so that a threshold is a share of the area."""

    def make() -> moderngl.Texture:
        waves = np.fft.fftfreq(_NOISE, 1 / _NOISE)
        pitch = np.hypot(waves[:, None], waves)[..., None]
        white = np.fft.fft2(np.random.RandomState(1).rand(_NOISE, _NOISE, 4), axes=(0, 1))
        soft = np.fft.ifft2(white * np.exp(-((pitch / _WAVES) ** 2)), axes=(0, 1)).real.reshape(-1, 4)
        ranks = soft.argsort(axis=0).argsort(axis=0) * 256 // len(soft)
        texture = gl.texture((_NOISE, _NOISE), 4, "f1", ranks.astype("u1").tobytes())
        texture.repeat_x = texture.repeat_y = True
        return texture

    return gl.keep("rinse noise", make)


def digits(gl: Gl) -> moderngl.Texture:
    """0 to 9 in a row: the figure in red, and the figure with its outline in green."""

    def make() -> Image.Image:
        ink = Image.new("L", (10 * _DIGIT, _DIGIT))
        for digit in range(10):
            figure = Title((64, 64), str(digit), True).picture(_DIGIT / 64).getchannel("A")
            figure = figure.crop(figure.getbbox())
            ink.paste(figure, (digit * _DIGIT + (_DIGIT - figure.width) // 2, (_DIGIT - figure.height) // 2))
        outline = ink.filter(ImageFilter.GaussianBlur(4)).point([min(7 * value, 255) for value in range(256)])
        return Image.merge("RGBA", (ink, outline, ink, Image.new("L", ink.size, 255)))

    return gl.picture("rinse digits", make)
