"""The glass of a tube, behind its contents and over them."""

import math

import moderngl
import numpy as np

from ....core.pack.assets import Asset
from ....core.preview.artwork import Mesh, meshed_vessel
from ....core.preview.vessel import BASE, Vessel
from ...preview.gl import Gl, Shader
from . import meshes
from .framing import Uniforms

_FLAT, _SOLID = Shader("flat", "glass_flat"), Shader("solid", "glass_solid")
_MARGIN = 0.4  # around the inside of a vessel, for its wall and halo
_TEXELS = 64  # to a tube's width, in its field of distances


def box_round(vessel: Vessel, margin: float) -> tuple[float, float, float, float]:
    return float(vessel.left.min()) - margin, -margin, float(vessel.right.max()) + margin, vessel.height + margin


def shape_of(gl: Gl, vessel: Vessel) -> Uniforms:
    """The uniforms that tell a shader of a vessel's outline."""
    return {
        "vessel": gl.keep(vessel, lambda: _distances(gl, vessel)),
        "vessel_box": box_round(vessel, _MARGIN),
        "height": vessel.height,
        "mouth": vessel.walls(vessel.height),
    }


def draw_flat(gl: Gl, vessel: Vessel, uniforms: Uniforms, *, front: bool) -> None:
    """A draft has no far wall, unless the tube glows."""
    if front or uniforms["glow"] or not gl.draft:
        gl.square(
            _FLAT.given(FRONT=front),
            uniforms | {"box": box_round(vessel, _MARGIN if uniforms["glow"] and not front else 0.19)},
        )


def draw_solid(gl: Gl, vessel: Vessel, asset: Asset | None, uniforms: Uniforms, *, front: bool) -> None:
    """The far half of the rim is drawn behind whatever passes through the mouth."""
    shader, draft = _SOLID.given(FRONT=front), gl.draft
    if asset:
        own = gl.mesh(("glass", vessel, asset), lambda: _fitted(asset, vessel))
        gl.triangles(shader.given(RIM=False, OWN_MESH=True), uniforms, own, "front" if front else "back")
        return
    turned = towards_eye(uniforms)
    if front:
        wall = gl.mesh(("glass", vessel, draft), lambda: meshes.glass(vessel, draft))
        gl.triangles(shader.given(RIM=False), turned, wall, "front")
    else:  # a sheet costs software OpenGL far less than a mesh
        draw_flat(gl, vessel, turned, front=False)
    bead = gl.mesh(("rim", vessel, draft, front), lambda: meshes.rim(vessel, draft, near=front))
    gl.triangles(_SOLID.given(RIM=True), turned, bead, "front")


def towards_eye(uniforms: Uniforms) -> Uniforms:
    """A tube's frame, turned about its axis until its z points towards the eye."""
    x, y, z = uniforms["eye"]
    far = max(math.hypot(x, z), 1e-6)
    turn = np.array([[z / far, 0, x / far, 0], [0, 1, 0, 0], [-x / far, 0, z / far, 0], [0, 0, 0, 1]])
    turned = {"matrix": uniforms["matrix"] @ turn, "facing": uniforms["facing"] @ turn[:3, :3], "eye": (0, y, far)}
    return uniforms | turned


def _fitted(asset: Asset, vessel: Vessel) -> Mesh:
    own, mesh = meshed_vessel(asset)  # a stack of balls, or its own capacity, sets a tube's height
    stretch = (1, (vessel.height + BASE) / (own.height + BASE), 1)
    return Mesh((mesh.corners + np.array([0, BASE, 0])) * stretch - (0, BASE, 0), mesh.normals / stretch)


def _distances(gl: Gl, vessel: Vessel) -> moderngl.Texture:
    left, bottom, right, top = box_round(vessel, _MARGIN)
    columns, rows = round((right - left) * _TEXELS), round((top - bottom) * _TEXELS)
    xs = left + (np.arange(columns) + 0.5) / columns * (right - left)
    ys = bottom + (np.arange(rows)[:, None] + 0.5) / rows * (top - bottom)
    low, high = (np.interp(np.maximum(ys, vessel.ys[0] + 0.3), vessel.ys, wall) for wall in (vessel.left, vessel.right))
    distances = vessel.distances(xs, ys)
    # Slopes over several texels, so that neither an outline's corners nor its middle show as a crease.
    wide = np.pad(distances, 5, mode="reflect", reflect_type="odd")
    way = (wide[5:-5, 10:] - wide[5:-5, :-10]) * _TEXELS / 10, (wide[10:, 5:-5] - wide[:-10, 5:-5]) * _TEXELS / 10
    field = np.stack([distances, (2 * xs - low - high) / (high - low), *way], axis=-1)
    return gl.texture((columns, rows), 4, "f4", field.astype("f4").tobytes())
