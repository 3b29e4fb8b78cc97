"""A thin layer over one OpenGL context. Everything that it caches can be rebuilt from ordinary memory."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

import moderngl
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from ...resources import FOLDER

T = TypeVar("T")

_KEPT_UNUSED = 600  # frames
_SQUARE = np.array([(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)], "f4")


class Shader(NamedTuple):
    """Files under `resources/shaders`, and the numbers that they are compiled with."""

    vertex: str
    fragment: str
    defines: tuple[tuple[str, int], ...] = ()

    def given(self, **defines: int) -> "Shader":
        return self._replace(defines=self.defines + tuple(defines.items()))


class Vertices(NamedTuple):
    buffer: moderngl.Buffer
    layout: str
    names: tuple[str, ...]

    def release(self) -> None:
        self.buffer.release()


class RenderTexture(NamedTuple):
    """A texture that can be drawn on."""

    texture: moderngl.Texture
    framebuffer: moderngl.Framebuffer

    def release(self) -> None:
        self.framebuffer.release()
        self.texture.release()


class Gl:
    """A context, with the programs, textures and buffers that have been made in it."""

    def __init__(self, context: moderngl.Context, draft: bool) -> None:
        self.context = context
        self.draft = draft  # leave out what software OpenGL is slowest at
        self._frame = 0
        self._programs: dict[Shader, _Program] = {}
        self._kept: dict[Hashable, tuple[Any, int]] = {}

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """Cache a GPU object, and release it when it has long gone unused."""
        thing = self._kept[key][0] if key in self._kept else make()
        self._kept[key] = thing, self._frame
        return thing

    def begin_frame(self) -> None:
        self._frame += 1
        if self._frame % 60 == 0:
            self._release([key for key, (_, used) in self._kept.items() if self._frame - used > _KEPT_UNUSED])
        self.context.enable_only(moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

    def release(self) -> None:
        self._release(list(self._kept))
        for program in self._programs.values():
            program.program.release()
        self._programs.clear()

    def _release(self, keys: list[Hashable]) -> None:
        for key in keys:
            self._kept.pop(key)[0].release()

    def picture(self, key: Hashable, make: Callable[[], Image.Image]) -> moderngl.Texture:
        def upload() -> moderngl.Texture:
            image = make().convert("RGBa")  # multiplied by its opacity, so that edges filter cleanly
            texture = self.texture(image.size, 4, "f1", image.tobytes())
            texture.build_mipmaps()
            return texture

        return self.keep(key, upload)

    def texture(self, size: tuple[int, int], channels: int, kind: str, data: bytes | None = None) -> moderngl.Texture:
        texture = self.context.texture(size, channels, data, dtype=kind)
        texture.repeat_x = texture.repeat_y = False
        return texture

    def table(self, name: str, values: np.ndarray) -> moderngl.Texture:
        """This frame's (rows, columns, 4) values, for a shader to look up. They are bytes or 32-bit floats."""
        size = values.shape[1], values.shape[0]
        texture = self.keep((name, size), lambda: self.texture(size, 4, f"f{values.itemsize}"))
        texture.write(values.tobytes())
        return texture

    def sheet(self, size: tuple[int, int], channels: int, kind: str) -> RenderTexture:
        texture = self.texture(size, channels, kind)
        return RenderTexture(texture, self.context.framebuffer(texture))

    def snapshot(self, size: tuple[int, int]) -> moderngl.Texture:
        """A copy of what has been drawn so far, in a picture of this size."""
        if "snapshot" in self._kept and self._kept["snapshot"][0].texture.size != size:
            self._release(["snapshot"])
        sheet, drawn = self.keep("snapshot", lambda: self.sheet(size, 4, "f1")), self.context.fbo
        self.context.copy_framebuffer(sheet.framebuffer, drawn)
        drawn.use()
        return sheet.texture

    def mesh(self, key: Hashable, make: Callable[[], tuple[ArrayLike, ArrayLike]]) -> Vertices:
        """`make` gives the corners of triangles, and their normals."""

        def upload() -> Vertices:
            data = np.concatenate(make(), axis=-1).astype("f4")
            return Vertices(self.context.buffer(data.tobytes()), "3f 3f", ("a_position", "a_normal"))

        return self.keep(key, upload)

    @contextmanager
    def adding_up(self, sheet: RenderTexture) -> Iterator[None]:
        """Clear the texture, and draw on it with additive blending within the block."""
        before: Any = self.context.fbo
        sheet.framebuffer.use()
        sheet.framebuffer.clear()
        self.context.blend_func = moderngl.ONE, moderngl.ONE
        yield
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        before.use()

    def square(self, shader: Shader, uniforms: Mapping[str, Any]) -> None:
        """A unit square, which the vertex shader puts in its place."""
        self._array(shader, uniforms, self._corners()).render(vertices=6)

    def squares(self, shader: Shader, uniforms: Mapping[str, Any], rows: np.ndarray, layout: str, *names: str) -> None:
        """Draw an instanced square for each row, which `layout` splits into the attributes with these names."""
        if len(rows):
            each = self._streamed(rows, f"{layout}/i", names)
            self._array(shader, uniforms, self._corners(), each).render(vertices=6, instances=len(rows))

    def triangles(self, shader: Shader, uniforms: Mapping[str, Any], mesh: Vertices, only: str = "") -> None:
        """Draw a mesh: `only` its "front" or "back" faces, the "nearest" by a depth test, or the "nearest front"."""
        context = self.context
        context.cull_face = "front" if only == "back" else "back"
        extra = moderngl.DEPTH_TEST * ("nearest" in only) | moderngl.CULL_FACE * only.endswith(("front", "back"))
        context.enable_only(moderngl.BLEND | extra)
        self._array(shader, uniforms, mesh).render(vertices=mesh.buffer.size // 24)
        context.enable_only(moderngl.BLEND)

    def strip(self, shader: Shader, uniforms: Mapping[str, Any], rows: np.ndarray, layout: str, *names: str) -> None:
        """A strip of triangles with a vertex for each row."""
        vertices = self._streamed(rows, layout, names)
        self._array(shader, uniforms, vertices).render(moderngl.TRIANGLE_STRIP, vertices=len(rows))

    def _corners(self) -> Vertices:
        return self.keep("square", lambda: Vertices(self.context.buffer(_SQUARE.tobytes()), "2f", ("a_corner",)))

    def _streamed(self, rows: np.ndarray, layout: str, names: tuple[str, ...]) -> Vertices:
        """Vertices for the next draw alone."""
        vertices = self.keep(names, lambda: Vertices(self.context.buffer(reserve=16, dynamic=True), layout, names))
        raw = np.asarray(rows, "f4").tobytes()
        vertices.buffer.orphan(len(raw))
        vertices.buffer.write(raw)
        return vertices

    def _array(self, shader: Shader, uniforms: Mapping[str, Any], *sources: Vertices) -> moderngl.VertexArray:
        shader = shader.given(DRAFT=self.draft)
        if shader not in self._programs:
            self._programs[shader] = _Program(self.context, shader)
        program = self._programs[shader]
        program.set(uniforms)
        content = [(source.buffer, source.layout, *source.names) for source in sources]
        key = (shader, *(source.buffer for source in sources))
        return self.keep(key, lambda: self.context.vertex_array(program.program, content, skip_errors=True))


class _Program:
    def __init__(self, context: moderngl.Context, shader: Shader) -> None:
        head = "#version 330 core\n" + "".join(f"#define {name} {int(value)}\n" for name, value in shader.defines)
        fragment = head + _source("common.glsl") + _source(f"{shader.fragment}.frag")
        self.program = context.program(head + _source(f"{shader.vertex}.vert"), fragment)
        members = ((name, self.program[name]) for name in self.program)
        self._uniforms = {name[2:]: member for name, member in members if isinstance(member, moderngl.Uniform)}
        self._sent: dict[str, Any] = {}  # most stay the same from one draw to the next

    def set(self, values: Mapping[str, Any]) -> None:
        """Set uniforms by name, without the `u_`. Drivers drop unused ones differently, so any may be missing."""
        slot = 0
        for name, uniform in self._uniforms.items():
            value = values.get(name)
            if isinstance(value, moderngl.Texture):
                value.use(slot)
                value, slot = slot, slot + 1
            elif isinstance(value, np.ndarray):
                value = np.asarray(value.T if uniform.dimension > 4 else value, "f4").tobytes()
            elif isinstance(value, list):  # which could be changed after it is sent
                value = tuple(value)
            if value is None or value == self._sent.get(name):
                continue
            self._sent[name] = value
            if isinstance(value, bytes):
                uniform.write(value)
            else:
                uniform.value = value


@cache
def _source(name: str) -> str:
    text = (FOLDER / "shaders" / name).read_text("utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1]), text)
