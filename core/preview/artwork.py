"""From assets to pictures, meshes and vessels. Each loader raises FileError, naming the asset."""

import contextlib
import io
import logging
import re
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, BinaryIO, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ..pack.assets import SUFFIXES, Asset
from ..pack.model import Pack
from ..pack.style import KnobGroup, knobs_of
from ..runtime.errors import FileError
from .vessel import BASE, BORE, WALL, Floats, Vessel

T = TypeVar("T")

MAX_SIDE = 4096  # pixels
MAX_TRIANGLES = 100_000
HEIGHTS = 1.5, 9.0  # a vessel is stretched to lie between these
_ROWS = 48


class Mesh(NamedTuple):
    corners: Floats  # (triangles, 3, 3), with y up, centred on the origin
    normals: Floats

    @property
    def size(self) -> Floats:
        return np.ptp(self.corners, axis=(0, 1))


@lru_cache(maxsize=64)
def picture(asset: Asset) -> Image.Image:
    """RGBA, at most 512 pixels on a side."""
    image = decoded(asset.name, io.BytesIO(asset.data), MAX_SIDE)
    image.thumbnail((512, 512))
    return image


def decoded(name: str, file: BinaryIO, max_side: int) -> Image.Image:
    """RGBA, and upright. One that is too large is refused by its header alone."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=("PNG", "JPEG", "WEBP", "BMP", "GIF"))
            if max(image.size) <= max_side:
                if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
                    image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
                image.load()
                with contextlib.suppress(Exception):  # damaged EXIF raises all kinds, and spoils no pixel
                    image = ImageOps.exif_transpose(image)
                return image.convert("RGBA")
    except Image.DecompressionBombError:
        pass
    except Exception:  # noqa: BLE001  # its decoders raise all kinds
        raise FileError(name, "is not a whole PNG, JPEG, WebP, BMP or GIF picture") from None
    raise FileError(name, f"is larger than the limit of {max_side:,} pixels on a side")


def shape_in(asset: Asset) -> NDArray[np.bool_]:
    """The pixels that are opaque; in a picture with no transparency, those that differ from its corners."""
    pixels = np.asarray(picture(asset), float)
    cover = pixels[..., 3]
    if cover.min() > 127:
        corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]]  # in a tight crop, some are part of the shape
        ground = corners[np.abs(corners - pixels[len(pixels) // 2, pixels.shape[1] // 2]).sum(axis=1).argmax()]
        cover = np.abs(pixels - ground).max(axis=2)
    return cover > max(cover.max() / 2, 20)


@lru_cache(maxsize=8)
def masked_vessel(asset: Asset) -> Vessel:
    inside = shape_in(asset)
    rows = inside[inside.any(axis=1)]
    left, right = rows.argmax(axis=1), rows.shape[1] - rows[:, ::-1].argmax(axis=1)
    if len(rows) < 4 or (right - left).max() < 4:
        raise FileError(asset.name, "shows no shape; draw the inside of the tube on a clear or plain ground")
    neck = (right - left)[: len(rows) // 8 + 1]
    top = np.argmax(neck >= neck.max() / 2)  # a closed top is cut open
    left, right = left[top:][::-1], right[top:][::-1]
    middle, scale = (left.min() + right.max()) / 2, 2 * BORE / (right.max() - left.min())
    return _vessel(len(left) * scale, _smoothed((left - middle) * scale), _smoothed((right - middle) * scale))


def _smoothed(wall: Floats) -> Floats:
    """Smooth out the pixel steps in a wall's outline."""
    return np.convolve(np.pad(wall, 2, mode="edge"), np.array([1, 2, 3, 2, 1]) / 9, mode="valid")


def _vessel(height: float, left: Floats, right: Floats) -> Vessel:
    shares, known = np.linspace(0, 1, _ROWS) ** 1.5, np.linspace(0, 1, len(left))  # closer at the base, which curves
    left, right = np.interp(shares, known, left), np.interp(shares, known, right)
    return Vessel(shares * np.clip(height, *HEIGHTS), left, np.maximum(right, left + 0.02))


@lru_cache(maxsize=64)
def mesh(asset: Asset) -> Mesh:
    if asset.suffix not in SUFFIXES["mesh"]:
        raise FileError(asset.name, "is not named as an OBJ, STL, PLY or GLB mesh")
    import trimesh  # slow to load, and seldom needed

    logging.getLogger("trimesh").setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            # With no path and no materials, it opens no other file that the mesh may name.
            loaded: Any = trimesh.load_mesh(io.BytesIO(_tidy(asset)), asset.suffix, skip_materials=True)
            loaded.merge_vertices(merge_tex=True, merge_norm=True)
            points, faces = np.array(loaded.vertices, float), np.array(loaded.faces, int).reshape(-1, 3)
            corners = points.reshape(-1, 3)[faces]
    except Exception as error:  # its parsers raise all kinds
        raise FileError(asset.name, f"is not a whole {asset.suffix.upper()} mesh") from error
    if len(faces) > MAX_TRIANGLES:
        raise FileError(asset.name, f"has {len(faces):,} triangles, more than the limit of {MAX_TRIANGLES:,}")
    if not len(faces) or not np.isfinite(corners).all() or np.ptp(corners, axis=(0, 1)).min() <= 0:
        raise FileError(asset.name, "holds no solid shape")
    corners = corners - (corners.min(axis=(0, 1)) + corners.max(axis=(0, 1))) / 2
    corners /= np.abs(corners).max() * 2
    if np.linalg.det(corners).sum() < 0:  # wound inside out
        corners, faces = corners[:, ::-1], faces[:, ::-1]
    return Mesh(corners, _normals(corners, faces))


def _tidy(asset: Asset) -> bytes:
    """Normalise a text mesh to plain ASCII lines, whatever its encoding and line ends."""
    wide = asset.data[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = asset.data.decode("utf-16" if wide else "utf-8-sig", "replace")
    sign = {"obj": "", "stl": "endfacet", "ply": "format ascii"}.get(asset.suffix)
    if sign is None or sign not in text[:2000].lower():
        return asset.data
    lines = (" ".join(line.partition("#")[0].split()) for line in re.split(r"\r\n?|\n", text))
    return "".join(f"{line}\n" for line in lines if line).encode("ascii", "replace")


def _normals(corners: Floats, faces: NDArray[np.int64]) -> Floats:
    """Vertex normals, smoothed except at creases."""

    def unit(vectors: Floats) -> Floats:
        return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-20)

    flat = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))[:, None]
    summed = np.zeros((faces.max() + 1, 3))
    np.add.at(summed, faces, flat)
    smooth = unit(summed)[faces]
    return np.where((smooth * flat).sum(axis=-1, keepdims=True) > 0.85, smooth, flat)


@lru_cache(maxsize=8)
def meshed_vessel(asset: Asset) -> tuple[Vessel, Mesh]:
    """The round vessel that fits inside a mesh, and the mesh stood around it."""
    shape = mesh(asset)
    x, y, z = shape.size
    if z > 1.2 * y or (abs(x / y - 1) < 0.03 < abs(x / z - 1)):  # modelled with z up
        shape = Mesh(*(part[..., [0, 2, 1]] * (1, 1, -1) for part in shape))
    top = shape.size[1] / 2
    mouth = _section(shape.corners, 0.995 * top).reshape(-1, 2)
    axis = (mouth.min(axis=0) + mouth.max(axis=0)) / 2 if len(mouth) else (0, 0)  # a handle is no part of it
    corners = shape.corners - np.array([axis[0], 0, axis[1]])
    width = 2 * np.abs(corners[..., ::2]).max()
    floor = max(_floor(corners), BASE * width - top) if top > BASE * width else -top
    height = float(np.clip((top - floor) / width, *HEIGHTS))
    stretch = np.array([1 / width, height / (top - floor), 1 / width])
    corners = (corners - (0, floor, 0)) * stretch
    radii = np.array([_bore(_section(corners, y)) for y in np.linspace(1e-3, height - 1e-3, 96)])
    return _vessel(height, -radii, radii), Mesh(corners, shape.normals / stretch)


def _section(corners: Floats, y: float) -> Floats:
    """(lines, 2, 2): where the triangles cross a height, as x and z."""
    ends = np.roll(corners, 1, axis=1)
    cut = (corners[..., 1] <= y) != (ends[..., 1] <= y)
    low, run = corners[cut], (ends - corners)[cut]
    return (low + run * ((y - low[:, 1]) / run[:, 1])[:, None])[:, ::2].reshape(-1, 2, 2)


def _bore(lines: Floats) -> float:
    """The radius that clears the nearest wall. A wall with no thickness is given some."""
    if not len(lines):
        return 0.05
    start, run = lines[:, 0], lines[:, 1] - lines[:, 0]
    along = np.clip(-(start * run).sum(axis=1) / np.maximum((run * run).sum(axis=1), 1e-20), 0, 1)
    nearest = np.linalg.norm(start + along[:, None] * run, axis=1).min()
    return max(min(nearest, np.abs(lines).max(axis=(0, 1)).min() - WALL), 0.05)


def _floor(corners: Floats) -> float:
    """The highest surface on the axis in the mesh's lower half."""
    (x, z), (next_x, next_z) = (np.roll(corners, turn, axis=1)[..., ::2].transpose(2, 0, 1) for turn in (1, 2))
    weights = x * next_z - z * next_x  # of each corner, at the axis
    total = weights.sum(axis=1)
    crossed = (np.abs(total) > 1e-12) & (weights * np.sign(total)[:, None] >= -1e-12).all(axis=1)
    heights = (weights * corners[..., 1]).sum(axis=1)[crossed] / total[crossed]
    return float(heights[heights < 0].max(initial=corners[..., 1].min()))


LOADERS: dict[str, Callable[[Asset], object]] = {"image": picture, "mask": masked_vessel, "mesh": mesh}  # by kind


@lru_cache(maxsize=1024)
def fault(kind: str, asset: Asset) -> str:
    """Why an asset can't be used; empty if it can."""
    try:
        LOADERS[kind](asset)
    except FileError as error:
        return str(error)
    return ""


def faults_of(groups: Sequence[KnobGroup], pack: Pack) -> list[str]:
    """Why any of a pack's assets can't be used, each prefixed with the setting or colour that names it."""
    assets = [(f'"{knob.key}"', knob.file, pack.preview.get(knob.key)) for knob in knobs_of(groups) if knob.file]
    for swatch in pack.palette.swatches:
        assets += [(f"Colour {swatch.id}", "image", swatch.image), (f"Colour {swatch.id}", "mesh", swatch.mesh)]
    return [f"{place}: {why}" for place, kind, asset in assets if asset and (why := fault(kind, asset))]


def usable(kind: str, asset: Asset | None) -> Asset | None:
    return None if asset is None or fault(kind, asset) else asset
