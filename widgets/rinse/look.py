"""Draws a Rinse show in a handful of passes. The shaders work in cells, from the board's top left."""

import math
from typing import Any

import moderngl
import numpy as np
from PIL import Image, ImageFilter

from ...core.colour.palette import Palette
from ...core.pack.style import rgb
from ...core.preview import eases
from ...core.preview.camera import Camera
from ...core.preview.vessel import Floats
from ...core.rinse.level import DRAIN, MUD, TILES, TRAY
from ...core.rinse.preview import water
from ...core.rinse.preview.particles import PARTICLE_COLUMNS, PourEffect
from ...core.rinse.preview.show import AimLine, RinseShow
from ...resources import FOLDER
from ..preview.gl import Gl, Shader
from ..preview.hud_art import Title
from ..preview.look import PreviewLook
from ..preview.surroundings import Surroundings

_WALL, _WATER, _NOZZLE = (Shader("flat", f"rinse_{name}") for name in ("wall", "water", "nozzle"))
_TILE, _MUD, _TRAY, _DRAIN = (Shader("rinse_cell", f"rinse_{name}") for name in ("tile", "mud", "tray", "drain"))
_BLOB, _PARTICLE = Shader("rinse_blob", "rinse_blob"), Shader("rinse_particle", "rinse_particle")

_COLOURS = ("wall", "tile", "grime", "tray", "nozzle", "water")
_AROUND = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))  # in the order of the shader's bits
_SPILL = 1.6, 1.5, 1.6, 2.8  # cells around the board that water is drawn in: left, above, right, below
_TEXELS, _DRAFT_TEXELS = 28, 14  # to a cell of the water's field, at most
_LEGIBLE = 13  # pixels to a cell, from which grime counts are shown
_DOTS = 0.42  # between an aim line's dots, in sizes of the nozzle
_NOISE = 256  # texels each way
_WAVES = (11, 26, 60, 16)  # across it, for each channel
_DIGIT = 96  # texels each way


class _Painter:
    def __init__(self, gl: Gl, show: RinseShow, camera: Camera, _palette: Palette) -> None:
        self.gl, self.show, self.scene, self.scale = gl, show, show.scene, max(camera.scale, 0.01)
        style, (left, top) = show.style, show.corner
        self.height, self.width = self.scene.cells.shape
        self.tiles, self.mud, self.trays, self.drains = (
            np.isin(self.scene.cells, list(kinds.encode())) for kinds in (TILES, MUD, TRAY, DRAIN)
        )
        self.uniforms: dict[str, Any] = {name: rgb(style[f"{name}Color"]) for name in _COLOURS} | {
            "matrix": camera.matrix @ np.array([[1, 0, 0, left], [0, -1, 0, top], [0, 0, 1, 0], [0, 0, 0, 1]]),
            "pixel": 1 / self.scale,
            "board": (self.width, self.height),
            "noise": _noise(gl),
            "solids": self._solids(),
            "rounding": style["tileRounding"],
        }

    def paint(self) -> None:
        """Draw the scene. The water's field comes first, because switching render targets later would stall."""
        show, field = self.show, self._field()
        self._wall()
        self._cells(_DRAIN, self.drains)
        if field:
            self.gl.square(_WATER, self.uniforms | field)
        gleam = show.gleam.share * (self.width + self.height + 8) - 4
        counts = show.style["grimeCounts"] and self.scale >= _LEGIBLE
        self._cells(_TILE, self.tiles, digits=_digits(self.gl), counts=float(counts), gleam=gleam)
        self._cells(_TRAY, self.trays)
        self._cells(_MUD, self.mud & (self.scene.amounts > 0))
        self._particles()
        self._nozzle()

    def _solids(self) -> moderngl.Texture:
        """The terrain as a texture, with a border of air: red is solid, green holds water up, blue is a shut tray."""
        amounts = np.minimum(self.scene.amounts, 1)
        solid, shut = self.tiles + self.mud * amounts, self.trays * (1 - amounts)
        planes = np.zeros((self.height + 2, self.width + 2, 4), "u1")
        planes[1:-1, 1:-1] = np.stack([solid, solid + shut, shut, solid + self.drains], axis=-1) * 255
        return self.gl.table("rinse solids", planes)

    def _field(self) -> dict[str, Any]:
        """Sums up the blobs, and gives what the water's shader needs; nothing if the board is dry."""
        gl, blobs, style = self.gl, self.scene.blobs, self.show.style
        if not len(blobs):
            return {}
        low, high = -np.array(_SPILL[:2]), np.add((self.width, self.height), _SPILL[2:])
        texels = min(max(math.ceil(self.scale / (3 if gl.draft else 2)), 3), _DRAFT_TEXELS if gl.draft else _TEXELS)
        size = math.ceil((high[0] - low[0]) * texels), math.ceil((high[1] - low[1]) * texels)
        sheet = gl.keep(("rinse field", size), lambda: gl.sheet(size, 4, "f4"))
        whole = {"field_box": (*low, *(low + np.divide(size, texels)))}
        with gl.adding_up(sheet):
            uniforms = self.uniforms | whole | {"stretch": style["dropStretch"]}
            gl.squares(_BLOB, uniforms, blobs, "2f 3f 4f 1f", "a_middle", "a_seen", "a_state", "a_bare")
        places = blobs[:, (water.X, water.Y)]
        box = *np.maximum(places.min(axis=0) - 1.1, low), *np.minimum(places.max(axis=0) + 1.1, high)
        looks = {"opacity": style["waterOpacity"], "shine": style["waterShine"]}
        return whole | looks | {"field": sheet.texture, "texel": 1 / texels, "box": box}

    def _wall(self) -> None:
        show, size = self.show, self.show.nozzle.size
        pulse = 0.55 + 0.45 * eases.pulse(show.pulse.share)
        hint = (0.0, 0.0) if show.hinted is None else (show.hinted + 0.5, pulse)
        box = -0.5 * size, -1.6 * size, self.width + 0.5 * size, self.height + 0.5 * size
        own = {"box": box, "size": size, "hint": hint, "opacity": show.style["wallOpacity"]}
        self.gl.square(_WALL, self.uniforms | own)

    def _cells(self, shader: Shader, which: np.ndarray, **own: Any) -> None:
        y, x = np.nonzero(which)
        joining = np.pad(self.tiles | self.drains, 1)
        joins = sum(joining[y + 1 + down, x + 1 + across] * 2**bit for bit, (across, down) in enumerate(_AROUND))
        cells = np.stack([x, y, self.scene.amounts[y, x], joins], axis=1)
        self.gl.squares(shader, self.uniforms | own, cells, "4f", "a_cell")

    def _particles(self) -> None:
        flying = self.scene.particles if self.show.style["splashes"] else np.zeros((0, PARTICLE_COLUMNS))
        particles = np.vstack([flying, *(self._dots(line) for line in self.show.aim_lines)])
        self.gl.squares(_PARTICLE, self.uniforms, particles, "4f 2f", "a_particle", "a_look")

    def _dots(self, line: AimLine) -> Floats:
        """An aim line as particles. The shader draws a hint's in gold, flagged by their angle."""
        size, x = self.show.nozzle.size, line.column + 0.5
        heights = np.arange(0.1 * size, line.landing - 0.3 * size, _DOTS * size)
        dots = [(x, y, 0.085 * size, line.hinted, line.opacity, PourEffect.DOT) for y in heights]
        if line.landing < self.height:
            dots.append((x, line.landing, 0.4 * size, line.hinted, line.opacity, PourEffect.RING))
        return np.array(dots, float).reshape(-1, PARTICLE_COLUMNS)

    def _nozzle(self) -> None:
        """Draw the nozzle, which swings from the rail at the origin of its frame."""
        x, size, tilt, gush, dry = self.show.nozzle
        cos, sin = size * math.cos(tilt), size * math.sin(tilt)
        place = np.array([[cos, -sin, 0, x], [sin, cos, 0, -1.25 * size], [0, 0, 1, 0], [0, 0, 0, 1]])
        own = {"matrix": self.uniforms["matrix"] @ place, "pixel": 1 / (self.scale * size), "gush": gush}
        self.gl.square(_NOZZLE, self.uniforms | own | {"box": (-0.7, -0.4, 0.7, 1.2), "dry": float(dry)})


def _surroundings(show: RinseShow) -> Surroundings:
    colours = {name: rgb(show.style[f"{name}Color"]) for name in _COLOURS}
    sizes = {"board": (show.position.width, show.position.height), "size": show.nozzle.size}
    return Surroundings(Shader("flat", "rinse_surroundings"), colours | sizes, show.corner, -1)


def _noise(gl: Gl) -> moderngl.Texture:
    """Tiling noise. Each channel takes all values equally often, so that a threshold is a share of the area."""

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


def _digits(gl: Gl) -> moderngl.Texture:
    """0 to 9 in a row: the figure in red, and the figure with its outline in green."""

    def make() -> Image.Image:
        ink = Image.new("L", (10 * _DIGIT, _DIGIT))
        for digit in range(10):
            figure = Title((64, 64), str(digit), "black").picture(_DIGIT / 64).getchannel("A")
            figure = figure.crop(figure.getbbox())
            ink.paste(figure, (digit * _DIGIT + (_DIGIT - figure.width) // 2, (_DIGIT - figure.height) // 2))
        outline = ink.filter(ImageFilter.GaussianBlur(4)).point([min(7 * value, 255) for value in range(256)])
        return Image.merge("RGBA", (ink, outline, ink, Image.new("L", ink.size, 255)))

    return gl.picture("rinse digits", make)


_DEMO = FOLDER / "packs" / "rinse.json"
LOOK = PreviewLook(
    "rinse-2d", "Rinse", False, _DEMO, lambda style, _: RinseShow(style), _Painter, surroundings=_surroundings
)
