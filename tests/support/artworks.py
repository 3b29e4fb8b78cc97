"""Small pictures and meshes, as a designer's files."""

import io

import trimesh
from PIL import Image, ImageDraw

from pourwright.core.pack.assets import Asset


def saved(image, name):
    image.save(out := io.BytesIO(), Image.registered_extensions()["." + name.rsplit(".", 1)[1]])
    return Asset(name, out.getvalue())


def flask(ink="white", ground=(0, 0, 0, 0), mode="RGBA", name="flask.png"):
    """Wide at the base, with a neck of a third of that."""
    image = Image.new("RGBA", (80, 200), ground)
    ImageDraw.Draw(image).polygon([(10, 190), (70, 190), (50, 70), (50, 10), (30, 10), (30, 70)], ink)
    return saved(image.convert(mode), name)


def tile(colour):
    return saved(Image.new("RGB", (16, 16), colour), "tile.png")


def exported(mesh, name):
    data = mesh.export(file_type=name.rsplit(".", 1)[1])
    return Asset(name, data.encode() if isinstance(data, str) else data)


def cube(name="cube.obj"):
    return exported(trimesh.creation.box(), name)


def vase(name="vase.stl"):
    """Modelled with z up, and half as wide at the mouth as at the belly."""
    return exported(trimesh.creation.revolve([(0, 0), (0.8, 0), (1, 1.5), (1, 3), (0.5, 5), (0.5, 6)]), name)
