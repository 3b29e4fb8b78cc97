"""Draws a screen into a texture, for the window or for an export."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl
import numpy as np
from PIL import Image

from ...core.colour.vision import Vision, VisionFilter, filter_for
from ...core.pack.style import Style, rgb
from ...core.preview.vessel import Floats
from ...core.runtime.errors import CannotShow
from .backdrops.catalogue import SCENERIES, scenery_picture
from .gl import Gl, RenderTexture, Shader
from .hud import Sprite
from .screen import Screen

PICTURE = Shader("flat", "picture")
_BACKDROP, _COPY = Shader("flat", "backdrop"), Shader("flat", "copy")
_VISION = Shader("flat", "vision")
_OF_BACKDROP = "backdropScene", "backdropScenery", "backdropTop", "backdropBottom", "backdropGlow", "accentColor"
_WHOLE: dict[str, Any] = {"matrix": np.eye(4), "box": (-1, -1, 1, 1)}
_UNFILTERED, _FILTERED = (moderngl.NEAREST, moderngl.NEAREST), (moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR)


def in_pixels(size: tuple[int, int]) -> Floats:
    """The matrix for drawing in pixels, from the top left."""
    return np.array([[2 / size[0], 0, 0, -1], [0, -2 / size[1], 0, 1], [0, 0, 1, 0], [0, 0, 0, 1]])


def clear_above(screen: Screen) -> float:
    """The pixels between the top of the picture and a board at rest, or the scenery that is built round it."""
    show, camera = screen.playback.show, screen.camera
    if screen.look.surroundings and screen.style["backdropScenery"]:
        return screen.hud.board_area.y
    return min(camera.pixel(side * show.extent[0], show.summit)[1] for side in (-0.5, 0.5))


class _Target:
    def __init__(self, gl: Gl, size: tuple[int, int], samples: int) -> None:
        self.size, self.samples = size, samples
        self.sheet, self.backdrop = gl.sheet(size, 4, "f1"), gl.sheet(size, 4, "f1")
        self.seen = gl.sheet(size, 4, "f1")  # the picture after a colour vision filter
        self._depth = gl.context.depth_renderbuffer(size, samples=samples)
        self._colour = [gl.context.renderbuffer(size, samples=samples)] if samples else []
        self.framebuffer = gl.context.framebuffer(self._colour or self.sheet.texture, self._depth)

    def release(self) -> None:
        for thing in (self.framebuffer, self.sheet, self.backdrop, self.seen, self._depth, *self._colour):
            thing.release()


class Renderer:
    def __init__(self, context: moderngl.Context, *, draft: bool = False) -> None:
        self.gl = Gl(context, draft)
        self._target: _Target | None = None
        self._backdrop_shows: object = None

    def image(self, screen: Screen, *, hud: bool = True, vision: Vision = Vision.NORMAL) -> Image.Image:
        drawn = self.draw(screen, hud=hud, lens=filter_for(vision))
        return Image.frombytes("RGB", drawn.texture.size, drawn.framebuffer.read(components=4), "raw", "RGBX", 0, -1)

    def draw(self, screen: Screen, *, hud: bool = True, lens: VisionFilter | None = None) -> RenderTexture:
        gl, size, style = self.gl, screen.hud.size, screen.style
        gl.begin_frame()
        # The flat looks' shaders smooth their own edges.
        samples = min(4, gl.context.max_samples) if screen.look.solid and not gl.draft else 0
        target = self._target_of(size, samples)
        backdrop = self._backdrop(screen, target)
        target.framebuffer.use()
        if screen.look.solid:  # for its depths
            target.framebuffer.clear()
        if samples:
            gl.context.disable(moderngl.BLEND)
            gl.square(_COPY, _WHOLE | {"picture": backdrop.texture})
            gl.context.enable(moderngl.BLEND)
        else:  # which software OpenGL does much faster
            gl.context.copy_framebuffer(target.sheet.framebuffer, backdrop.framebuffer)
        screen.look.painter(gl, screen.playback.show, screen.camera, screen.pack.palette).paint()
        if samples:
            gl.context.copy_framebuffer(target.sheet.framebuffer, target.framebuffer)
            target.sheet.framebuffer.use()
        for sprite in screen.hud.sprites(style, clear_above(screen)) if hud else ():
            self._sprite(sprite, screen.hud.point, size)
        return self._through(lens, target) if lens else target.sheet

    def release(self) -> None:
        self._release_target()
        self.gl.release()

    def _backdrop(self, screen: Screen, target: _Target) -> RenderTexture:
        style, show, build = screen.style, screen.playback.show, screen.look.surroundings
        opacity = min(4 * style["backdropScenery"], 1)
        around = build(show) if build and opacity else None
        shows = target, [style[key] for key in _OF_BACKDROP], around and (around, screen.camera)
        if self._backdrop_shows != shows:
            self._backdrop_shows = shows
            target.backdrop.framebuffer.use()
            self._draw_backdrop(style, target.size)
            if around:
                around.draw(self.gl, screen.camera, show.extent, screen.hud.board_area, opacity)
        return target.backdrop

    def _draw_backdrop(self, style: Style, size: tuple[int, int]) -> None:
        name, strength, top, bottom, glow, accent = (style[key] for key in _OF_BACKDROP)
        uniforms = _WHOLE | {"top": rgb(top), "bottom": rgb(bottom), "accent": rgb(accent), "glow": glow}
        uniforms |= {"scenery": strength, "shape": (size[0] / max(size), size[1] / max(size))}
        if strength and name in SCENERIES:
            picture = self.gl.texture(size, 4, "f1", scenery_picture(name, size, top, bottom).tobytes())
            self.gl.square(_BACKDROP.given(PAINTED=True), uniforms | {"picture": picture})
            picture.release()
        else:
            self.gl.square(_BACKDROP.given(PAINTED=False), uniforms)

    def _through(self, lens: VisionFilter, target: _Target) -> RenderTexture:
        target.seen.framebuffer.use()
        uniforms = {name: np.array(value) for name, value in lens._asdict().items()}
        self.gl.square(_VISION, _WHOLE | uniforms | {"picture": target.sheet.texture})
        return target.seen

    def _sprite(self, sprite: Sprite, point: float, size: tuple[int, int]) -> None:
        point = round(point, 2) or 0.01  # so that dragging a dock's edge does not paint hundreds
        picture = self.gl.picture((sprite.art, point), lambda: sprite.art.picture(point))
        # At its own size a sprite's texels lie on pixels, and software OpenGL is spared the filtering.
        picture.filter = _UNFILTERED if (sprite.scale, sprite.angle) == (1, 0) else _FILTERED
        (width, height), cos, sin = picture.size, math.cos(sprite.angle), math.sin(sprite.angle)
        place = np.eye(4)
        place[:2, :2] = np.array([[cos, -sin], [sin, cos]]) * sprite.scale
        place[:2, 3] = round(sprite.x) + width % 2 / 2, round(sprite.y) + height % 2 / 2  # texels on pixels
        box = -width / 2, height / 2, width / 2, -height / 2
        uniforms = {"matrix": in_pixels(size) @ place, "box": box, "picture": picture, "tint": sprite.tint}
        self.gl.square(PICTURE, uniforms)

    def _target_of(self, size: tuple[int, int], samples: int) -> _Target:
        if self._target is None or (self._target.size, self._target.samples) != (size, samples):
            self._release_target()
            self._target = _Target(self.gl, size, samples)
        return self._target

    def _release_target(self) -> None:
        if self._target:
            self._target.release()
            self._target = None


@contextmanager
def offscreen_renderer(*, draft: bool = False) -> Iterator[Renderer]:
    """A renderer that needs no display, for the calling thread alone. Fonts need a QApplication."""
    settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    if settings:  # the names without a version come only with development packages
        settings |= {"libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    try:
        context = moderngl.create_standalone_context(require=330, **settings)
    except Exception as error:  # the only kind that it raises
        raise CannotShow(f"drawing needs OpenGL 3.3, which can't be started here ({error})") from error
    try:
        with context:  # which leaves the thread with no context, as releasing alone would not
            yield Renderer(context, draft=draft)
    finally:
        context.release()
