import artworks
import numpy as np
import pytest
import trimesh
from PIL import Image, ImageDraw

from pourwright.core.pack.assets import Asset, read_asset
from pourwright.core.preview.artwork import fault, masked_vessel, mesh, meshed_vessel, picture
from pourwright.core.runtime.errors import FileError


@pytest.mark.parametrize(
    "drawn",
    [
        {},
        {"ink": "black"},
        {"ink": "black", "ground": "white", "mode": "L"},
        {"ground": "black", "mode": "1", "name": "a.bmp"},
        {"ink": "blue", "ground": "white", "mode": "RGB", "name": "a.jpg"},
        {"ink": "red", "ground": "blue", "mode": "RGB"},
        {"ground": "black", "mode": "P", "name": "a.gif"},
    ],
)
def test_a_mask_gives_the_same_vessel_however_it_was_drawn(drawn):
    vessel = masked_vessel(artworks.flask(**drawn))
    assert vessel.height == pytest.approx(3 * 0.86, rel=0.05)
    assert vessel.walls(0.05) == pytest.approx((-0.42, 0.42), abs=0.03)
    assert vessel.walls(vessel.height) == pytest.approx((-0.15, 0.15), abs=0.03)


def drawn_vessel(draw):
    image = Image.new("L", (100, 300))
    draw(ImageDraw.Draw(image))
    return masked_vessel(artworks.saved(image, "a.png"))


@pytest.mark.parametrize(("inset", "ink"), [(0, {"fill": 255}), (5, {"outline": 255, "width": 3})])
def test_a_tight_crop_or_a_line_drawing_gives_a_whole_round_tube(inset, ink):
    box = inset, -80, 99 - inset, 299 - inset
    vessel = drawn_vessel(lambda pen: pen.rounded_rectangle(box, 44, **ink))
    assert vessel.height > 2.5
    assert vessel.walls(0.03)[1] < 0.25 < 0.42 < vessel.lip(1)[0]


def test_a_thin_neck_is_kept():
    vessel = drawn_vessel(lambda pen: (pen.ellipse((5, 200, 95, 290), 255), pen.rectangle((42, 20, 58, 210), 255)))
    assert (vessel.height, vessel.lip(1)[0]) == pytest.approx((2.56, 0.08), abs=0.03)


def test_a_photo_with_damaged_exif_is_still_read(monkeypatch):
    monkeypatch.setattr("PIL.ImageOps.exif_transpose", lambda _: 1 / 0)
    assert picture(artworks.tile("#010203")).getpixel((0, 0)) == (1, 2, 3, 255)


def test_liquid_keeps_inside_thick_glass_and_off_a_handle():
    glass = trimesh.creation.revolve([(0, 0), (1, 0), (1, 6), (0.6, 6), (0.6, 1), (0, 1)])
    vessel, _ = meshed_vessel(artworks.exported(glass, "a.stl"))
    assert (vessel.height, vessel.walls(1)[1]) == pytest.approx((2.5, 0.3), abs=0.01)
    handle = trimesh.creation.box((1, 0.2, 2)).apply_translation((1.5, 0, 3))
    vessel, shape = meshed_vessel(artworks.exported(glass + handle, "a.stl"))
    assert (vessel.walls(0.7)[1], shape.corners[..., 0].min()) == pytest.approx((0.15, -0.25), abs=0.01)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-8-sig"])
def test_meshes_in_text_may_hold_any_letters(encoding):
    box = trimesh.creation.box()
    stl = box.export(file_type="stl_ascii").replace("solid", "solid Gefäß")
    ply = box.export(file_type="ply", encoding="ascii").decode().replace("comment", "comment Gefäß")
    for name, text in (("a.stl", stl), ("a.ply", ply)):
        assert len(mesh(Asset(name, text.replace("\n", "\r\n").encode(encoding))).corners) == 12


@pytest.mark.parametrize("name", ["a.obj", "a.stl", "a.ply", "a.glb"])
def test_a_mesh_is_stood_upright_in_any_format(name):
    vessel, _ = meshed_vessel(artworks.vase(name))
    assert vessel.height == pytest.approx(2.82, abs=0.02)
    assert (vessel.walls(1.2)[1], vessel.lip(1)[0]) == pytest.approx((0.43, 0.18), abs=0.02)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "  # a note\n"])
def test_an_obj_reads_the_same_however_an_editor_saved_it(encoding, ending):
    clean = artworks.cube()
    text = "mtllib gone.mtl\n" + clean.data.decode().replace(" ", "\t")
    resaved = Asset("CUBE.OBJ", text.replace("\n", ending).encode(encoding))
    assert np.array_equal(mesh(resaved).corners, mesh(clean).corners)


@pytest.mark.parametrize(
    ("kind", "make", "words"),
    [
        ("image", lambda: Asset("a.png", b""), "a.png: is not a whole PNG"),
        ("image", lambda: Asset("a.png", artworks.flask().data[:200]), "a.png: is not a whole PNG"),
        ("image", lambda: artworks.saved(Image.new("1", (5000, 2)), "a.png"), "limit of 4,096 pixels"),
        ("mask", lambda: artworks.tile("red"), "shows no shape"),
        ("mesh", lambda: Asset("a.fbx", b"x"), "is not named as an OBJ"),
        ("mesh", lambda: Asset("a.glb", b"nonsense"), "is not a whole GLB"),
        ("mesh", lambda: Asset("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), "holds no solid shape"),
        ("mesh", lambda: Asset("a.obj", b"v 0 0 0\nf 1 2 9\n"), "a.obj: "),
    ],
)
def test_a_file_that_cannot_be_used_says_why(kind, make, words):
    assert words in fault(kind, make())


def test_a_missing_or_huge_file_is_refused(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        read_asset(tmp_path / "a.png")
    (tmp_path / "a.png").write_bytes(bytes(5 << 20))
    with pytest.raises(FileError, match="limit of 4 MB"):
        read_asset(tmp_path / "a.png")
