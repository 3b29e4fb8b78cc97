"""Draws an Aequor show in a handful of passes. The shaders work in cell widths, from cell (0, 0), with y up."""

from typing import Any

import moderngl
import numpy as np

from ...core.aequor.level import ToolKind
from ...core.aequor.preview.animation import TRAIL, ToolPose
from ...core.aequor.preview.levels import beads_of
from ...core.aequor.preview.particles import PARTICLE_COLUMNS, ToolEffect
from ...core.aequor.preview.show import AequorShow, MovePreview
from ...core.aequor.preview.water import ACROSS, height_at
from ...core.colour.palette import Palette
from ...core.pack.style import rgb
from ...core.preview.camera import Camera
from ...core.preview.vessel import Floats
from ...resources import FOLDER
from ..preview.gl import Gl, Shader
from ..preview.look import PreviewLook
from ..preview.surroundings import Surroundings

_WALL, _POOL, _JAR, _CHISEL, _SLAB, _SURROUNDINGS = (
    Shader("flat", f"aequor_{name}") for name in ("wall", "pool", "jar", "chisel", "slab", "surroundings")
)
_STONE, _MEASURE, _MARK, _SEED, _PARTICLE = (
    Shader("aequor_box", f"aequor_{name}") for name in ("stone", "measure", "mark", "seed", "particle")
)
_COLOURS = ("stone", "wall", "lotus", "mark", "jar", "water")
_RADII = 0.2 + 0.1 * np.linspace(1, -1, TRAIL) ** 2  # along a measure's trail, so that a stream swells at each
_RIDE = 0.12  # how far its middle is above what it runs over
_EAVES = 0.15  # from the top row to the arcade, as in aequor_wall.frag
_BEAD = 0.2  # its radius
_BUBBLES = 3.0  # how far they rise from a drowned seed, at most
_DOTS = 0.5  # between the dots under a jar, in sizes of the tool


def _lasting(show: AequorShow) -> dict[str, Any]:
    """The uniforms that no move changes."""
    layout = show.layout
    sizes = {"chamber": (layout.columns, layout.rows * layout.tall), "tall": layout.tall, "tool": layout.tool}
    return {name: rgb(show.style[f"{name}Color"]) for name in _COLOURS} | sizes | {"bottom": layout.box[1]}


def _surroundings(show: AequorShow) -> Surroundings:
    return Surroundings(_SURROUNDINGS, _lasting(show), show.layout.corner)


class _Painter:
    def __init__(self, gl: Gl, show: AequorShow, camera: Camera, _palette: Palette) -> None:
        self.gl, self.style, self.layout = gl, show.style, show.layout
        self.scene, self.previews = show.scene, show.previews
        self.tall, self.pixel = self.layout.tall, 1 / max(camera.scale, 0.01)
        self.predicted = next((preview for preview in self.previews if preview.outcome), None)
        place = np.eye(4)
        place[:2, 3] = np.add(self.layout.corner, (show.shake, 0))
        self.uniforms: dict[str, Any] = _lasting(show) | {
            "matrix": camera.matrix @ place,
            "pixel": self.pixel,
            "shine": self.style["waterShine"],
            "flourish": self.scene.celebration,
            "line": self._line(),
            "columns": self._columns(),
        }

    def paint(self) -> None:
        (left, bottom, right, top), eaves = self.layout.box, self.layout.rows * self.tall + _EAVES
        for arcade, box in ((False, (left, bottom, right, eaves)), (True, (left, eaves, right, top))):
            self.gl.square(_WALL.given(ARCADE=arcade), self.uniforms | {"box": box})
        self._pool()
        self._measures()
        self._stone()
        for preview in self.previews:
            self._slab(preview)
        self._seeds()
        for pose in (self.scene.pose, *(preview.pose for preview in self.previews)):
            if pose and pose.opacity > 0:
                self._tool(pose)
        self._particles()

    def _line(self) -> moderngl.Texture:
        """A row for each column: the surface's height and slope, and the same for the surface to come."""
        coming = self.predicted and self.predicted.outcome
        lines = self.scene.line * self.tall, (coming or self.scene).line * self.tall
        planes = [plane for line in lines for plane in (line, np.gradient(line, ACROSS[1], axis=1))]
        return self.gl.table("aequor line", np.stack(planes, axis=-1).astype("f4"))

    def _columns(self) -> moderngl.Texture:
        """The top of each column's stone, of that to its left and to its right, and of its water."""
        stone = np.pad(self.scene.stone, 1)
        planes = stone[1:-1], stone[:-2], stone[2:], self.scene.levels
        return self.gl.table("aequor columns", (np.stack(planes, axis=-1)[None] * self.tall).astype("f4"))

    def _boxes(self, shader: Shader, boxes: tuple[Any, ...], *own: Any) -> None:
        """One rectangle for each element of the arrays, with up to twelve numbers of its own."""
        values = np.stack(np.broadcast_arrays(*boxes, *own, *[0] * (12 - len(own))), axis=1)
        self.gl.squares(shader, self.uniforms, values, "4f 4f 4f 4f", "a_box", "a_first", "a_second", "a_third")

    def _pool(self) -> None:
        coming = self.predicted and self.predicted.outcome
        scenes = (self.scene, coming) if coming else (self.scene,)
        if highest := max((scene.levels * (scene.levels > scene.stone)).max() for scene in scenes):
            box = 0, self.scene.stone.min() * self.tall - 0.2, self.layout.columns, (highest + 0.3) * self.tall
            predicted = self.predicted.pose.opacity if self.predicted else 0.0
            self.gl.square(_POOL, self.uniforms | {"box": box, "foreseen": predicted})

    def _measures(self) -> None:
        """A link between each two points of a trail. All the rims go first, so that the links join without seams."""
        radii = self.scene.sizes * _RADII
        points = self.scene.measures * (1, self.tall)
        points[..., 1] += _RIDE * (2.5 * self.scene.sizes - 1.5)
        seen = radii[:, :-1] + radii[:, 1:] > 0
        ahead, behind, thick, thin = points[:, :-1][seen], points[:, 1:][seen], radii[:, :-1][seen], radii[:, 1:][seen]
        reach = 1.6 * np.maximum(thick, thin)[:, None] + self.pixel
        box = *(np.minimum(ahead, behind) - reach).T, *(np.maximum(ahead, behind) + reach).T
        for rim in (True, False):
            self._boxes(_MEASURE.given(RIM=rim), box, *ahead.T, *behind.T, thick, thin)

    def _stone(self) -> None:
        x, top = np.arange(self.layout.columns), self.scene.stone * self.tall
        beside = np.pad(top, 1, constant_values=-1e3)
        box = x, self.layout.box[1], x + 1, top + 0.1 + self.pixel
        self._boxes(_STONE, box, x, top, beside[:-2], beside[2:], self.scene.cracks)

    def _slab(self, preview: MovePreview) -> None:
        if preview.slab:
            top = self.scene.stone[preview.slab.start] * self.tall
            slab = np.array([preview.slab.start, top - self.tall, preview.slab.stop, top])
            own = {"slab": slab, "opacity": preview.pose.opacity, "golden": float(preview.pose.golden)}
            self.gl.square(_SLAB, self.uniforms | own | {"box": slab + np.array([-1, -1, 1, 1]) / 2})

    def _seeds(self) -> None:
        column, row, opened, drowned, first, last = self.scene.seeds.T
        level, reach = (row + 1) * self.tall, 0.12 + 2 * self.pixel
        self._boxes(_MARK, (first, level - reach, last, level + reach), level, opened, drowned)
        self._beads()
        x, y = column + 0.5, (row + 0.5) * self.tall
        water = height_at(self.scene.line, x) * self.tall
        top = np.maximum(level + 1.4 * (opened > 0), np.minimum(water, y + _BUBBLES) * (drowned > 0))
        reach = np.where(opened > 0, 1.5, 0.8)
        self._boxes(_SEED, (x - reach, y - 1.5, x + reach, top + 0.3), x, y, opened, drowned, water)

    def _beads(self) -> None:
        x, _, plain, held = beads_of(self.scene.stone, self.scene.tops, self.scene.levels).T
        y, reach = height_at(self.scene.line, x) * self.tall, 1.3 * _BEAD + self.pixel
        self._boxes(_PARTICLE, (x - reach, y - reach, x + reach, y + reach), x, y, _BEAD, held, plain, ToolEffect.BEAD)

    def _tool(self, pose: ToolPose) -> None:
        """Draw a jar or chisel leaning to the right, or mirrored if there is more room on the left."""
        size, side = self.layout.tool, 1 if pose.x <= self.layout.columns / 2 else -1
        place = np.array([[side * size, 0, 0, pose.x], [0, size, 0, pose.y * self.tall], [0, 0, 1, 0], [0, 0, 0, 1]])
        own = {"matrix": self.uniforms["matrix"] @ place, "pixel": self.pixel / size, "side": side}
        own |= {"swing": pose.swing, "opacity": pose.opacity, "golden": float(pose.golden)}
        shader, box = (_JAR, (-1.5, -1, 2.5, 2.6)) if pose.tool is ToolKind.JAR else (_CHISEL, (-1, -0.4, 2.8, 4))
        self.gl.square(shader, self.uniforms | own | {"box": box})

    def _particles(self) -> None:
        flying = self.scene.particles if self.style["splashes"] else np.zeros((0, PARTICLE_COLUMNS))
        x, y, radius, *looks = np.vstack([flying, *map(self._dots, self.previews)]).T
        y, reach = y * self.tall, 1.3 * radius + self.pixel
        self._boxes(_PARTICLE, (x - reach, y - reach, x + reach, y + reach), x, y, radius, *looks)

    def _dots(self, preview: MovePreview) -> Floats:
        """A dotted line, as particles, from a jar down to where its measures would land."""
        pose, size = preview.pose, self.layout.tool
        heights = np.arange(self.scene.levels[preview.move.column] + 0.2, pose.y - 0.1, _DOTS * size / self.tall)
        kind = ToolEffect.GOLD_DOT if pose.golden else ToolEffect.DOT
        dots = [(pose.x, y, 0.09 * size, 0, pose.opacity, kind) for y in heights if not preview.slab]
        return np.array(dots, float).reshape(-1, PARTICLE_COLUMNS)


_DEMO = FOLDER / "packs" / "aequor.json"
LOOK = PreviewLook(
    "aequor-2d", "Aequor", False, _DEMO, lambda style, _: AequorShow(style), _Painter, surroundings=_surroundings
)
