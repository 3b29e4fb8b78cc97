"""Seeded sort boards, and pictures of them as other games might draw them. Nothing here comes from the preview."""
# ruff: noqa: E501  # the styles read best as a table

import io
import random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageFont

from pourwright.core.sort.level import Mode, SortLevel, Tube

BRIGHT = "e53935 1e63e9 fdd835 43a047 8e24aa fb8c00 4fc3f7 f48fb1 b2ff59 795548 00796b 9e9e9e"
CLASSIC = "c52a23 3a2ec3 f1da58 78970e 722b93 e88c42 55a3e5 ea5e7b 61d67c 7e4a07 106533 636466"
NEON = "ff1744 2979ff ffea00 00e676 d500f9 ff9100 00e5ff ff80ab c6ff00 ffffff 7c4dff 1de9b6"
PASTEL = "f28b82 7baaf7 fde26c 81c995 b388eb fcad70 78d9ec ff9ecf c5e86c b08968 3aa99f 6b7a99"

# A vessel's half-width, as a share of the greatest, from its base to its mouth
SHAPES = {
    "tube": lambda up, tall: np.sqrt(1 - np.clip(1 - up * 2, 0, 1) ** 2),
    "glass": lambda up, tall: 0.7 + 0.3 * np.sqrt(1 - np.clip(1 - up * 6, 0, 1) ** 2),
    "bottle": lambda up, tall: np.interp(up, [0, 0.06, 0.2, tall - 0.85, tall - 0.45, tall], [0.7, 0.9, 1, 1, 0.45, 0.45]),
    "cone": lambda up, tall: np.interp(up, [0, 0.12, tall - 0.4, tall], [0.8, 1, 0.55, 0.55]),
    "tumbler": lambda up, tall: np.interp(up, [0, 0.06, tall], [0.68, 0.76, 1]),
}  # fmt: skip


class Style(NamedTuple):
    ground: tuple[str, str]  # top and bottom
    colours: str
    shape: str
    line: str
    thickness: float  # lengths are in vessel widths
    unit: float
    headroom: float
    pitch: float
    tint: int = 0  # the glass's opacity, of 255
    scenery: str = ""
    extras: str = ""
    hidden: tuple[str, str] = "#3c3c44", "#ffffff"


STYLES = {
    "cartoon": Style(("#8fd3ff", "#ffe9b8"), BRIGHT, "glass", "#3b2a4d", 0.08, 0.75, 0.45, 1.45, 90, "clouds", "rim shelf"),
    "outlined": Style(("#ffffff", "#ffffff"), CLASSIC, "tube", "#222222", 0.04, 0.9, 0.5, 1.6, 0, "", "open lines", ("#d8d8d8", "#333333")),
    "neon": Style(("#05010f", "#160a33"), NEON, "tube", "#7df9ff", 0.05, 0.85, 0.55, 1.7, 0, "grid", "glow rim"),
    "photo": Style(("#56704a", "#5a4630"), BRIGHT, "bottle", "#eef4f8", 0.045, 0.62, 0.95, 1.4, 45, "busy", "gloss cork"),
    "marbles": Style(("#1c1c1c", "#1c1c1c"), CLASSIC, "glass", "#c8c8c8", 0.04, 0.8, 0.35, 1.2, 0, "doodles", "balls rim"),
    "cones": Style(("#232946", "#121629"), BRIGHT, "cone", "#d0d6e8", 0.04, 0.8, 0.5, 1.5, 25, "stars", "rim gloss cork"),
    # The reader was not tuned on these.
    "tumblers": Style(("#fdf0e6", "#e8d5f2"), PASTEL, "tumbler", "#8d7b9a", 0.035, 0.5, 0.3, 1.3, 110, "stripes", "open gloss", ("#55506b", "#ffffff")),
    "wood": Style(("#8a5a33", "#5d3a1e"), BRIGHT, "tube", "#f3e3cf", 0.04, 0.82, 0.5, 1.5, 35, "grain", "balls gloss shelf open"),
}  # fmt: skip
UNTUNED = "tumblers", "wood"


def random_board(seed, mode=Mode.RUN, colours=None, hiding=None):
    """Fresh or part played, with hidden units in a quarter of them."""
    rng = random.Random(seed)
    capacity, colours = rng.choice([3, 4, 4, 4, 4, 5, 6]), colours or rng.randint(3, 12)
    units = rng.sample(range(1, 13), colours) * capacity
    rng.shuffle(units)
    stacks = [units[at : at + capacity] for at in range(0, len(units), capacity)] + [[], []]
    if rng.random() < 0.4:
        if rng.random() < 0.5:  # one is finished
            units.sort(key=units[0].__ne__)
            stacks = [units[at : at + capacity] for at in range(0, len(units), capacity)] + [[], []]
        for _ in range(rng.randint(1, 6)):
            source, target = rng.sample(stacks[1:], 2)
            for target in (target, stacks[-2]):  # noqa: B020
                if source and len(target) < capacity:
                    target.append(source.pop())
    share = rng.choice([0, 0, 0, 0, 0, 0, 0.4, 1]) if hiding is None else hiding
    hidden = [[slot for slot in range(len(each) - 1) if len(set(each)) > 1 and rng.random() < share] for each in stacks]
    tubes = (Tube(tuple(each), hidden=tuple(slots)) for each, slots in zip(stacks, hidden, strict=True))
    return SortLevel(capacity, mode, tuple(tubes))


def board_for(style, seed, **options):
    return random_board(seed, Mode.SINGLE if "balls" in STYLES[style].extras else Mode.RUN, **options)


def encoded(image, quality=None):
    """As a PNG file, or as a JPEG of this quality."""
    file = io.BytesIO()
    image.save(file, "JPEG" if quality else "PNG", quality=quality, compress_level=1)
    return file.getvalue()


def drawing(level, style, size=(540, 1080), seed=0, rows=None):
    """`rows` has the length of each."""
    style, rng, count = STYLES[style], random.Random(seed), len(level.tubes)
    lines = 1 if count < 6 else 2 if count < 12 else rng.choice([2, 2, 3])
    rows = rows or [count // lines + (row < count % lines) for row in range(lines)]
    image, tall = _ground(style, size, rng), level.capacity * style.unit + style.headroom
    width = min(0.94 * size[0] / max(*rows, 5) / style.pitch, 0.68 * size[1] / len(rows) / (tall + 0.9))
    _furniture(image, rng)
    tubes, pen = iter(level.tubes), ImageDraw.Draw(image)
    for row, length in enumerate(rows):
        base = size[1] * 0.5 + (row + 1 - len(rows) / 2) * (tall + 0.9) * width - 0.4 * width
        if "shelf" in style.extras:
            pen.rectangle((size[0] * 0.02, base, size[0] * 0.98, base + width * 0.25), "#b9793d", "#4a2c12", 2)
        for column in range(length):
            sprite = _vessel(next(tubes), level.capacity, style, width)
            x = size[0] / 2 + (column - (length - 1) / 2) * style.pitch * width
            image.paste(sprite, (round(x - sprite.width / 2), round(base + width / 2 - sprite.height)), sprite)
    return image


def without_board(style, size=(540, 1080), seed=0):
    _furniture(image := _ground(STYLES[style], size, rng := random.Random(seed)), rng)
    return image


def _ground(style, size, rng):
    (width, height), noise = size, np.random.default_rng(rng.randrange(2**32))
    top, bottom = (np.array(ImageColor.getrgb(each), np.float32) for each in style.ground)
    pixels = top + (bottom - top) * np.linspace(0, 1, height, dtype=np.float32)[:, None, None] * np.ones((1, width, 1))
    octaves = {
        "busy": [(4, 8, 3, 22), (12, 24, 1, 22), (40, 80, 1, 14), (40, 80, 3, 6), (160, 320, 1, 8)],
        "grain": [(30, 4, 1, 9), (140, 10, 1, 7)],
    }
    for across, down, channels, strength in octaves.get(style.scenery, ()):
        layers = [Image.fromarray(each) for each in noise.normal(0, strength, (channels, down, across)).astype("f4")]
        pixels += np.dstack([layer.resize(size, Image.Resampling.BICUBIC) for layer in layers])
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    pen = ImageDraw.Draw(image, "RGBA")
    for step in range(40):
        x, y, reach = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(0.02, 0.08) * width
        if style.scenery == "clouds" and step < 12:
            pen.ellipse((x - 2 * reach, y - reach, x + 2 * reach, y + reach), "#ffffff90")
        elif style.scenery == "busy":
            leaf = (rng.randrange(40, 150), rng.randrange(70, 170), rng.randrange(20, 90), 130)
            pen.regular_polygon((x, y, reach), rng.randint(3, 7), rng.randrange(360), leaf)
        elif style.scenery == "doodles":
            pen.regular_polygon((x, y, reach), rng.randint(3, 7), rng.randrange(360), None, "#2c2c2c", 3)
        elif style.scenery == "stars":
            pen.circle((x, y), reach / 12, "#ffffffc0")
        elif style.scenery == "grid":
            pen.line((0, step * width / 9, width, step * width / 9), "#ff00ff28", 2)
            pen.line((step * width / 9, 0, step * width / 9, height), "#ff00ff28", 2)
        elif style.scenery == "stripes":
            pen.line((0, step * width / 6, width, step * width / 6 - width), "#ffffff50", width // 18)
    return image


def _furniture(image, rng):
    """A title, buttons and an advert."""
    (width, height), pen = image.size, ImageDraw.Draw(image)
    em = min(width / 12, height / 22)
    words = {"font": ImageFont.load_default(em * 0.9), "anchor": "mm", "stroke_width": 2, "stroke_fill": "#202040"}
    pen.text((width / 2, height * 0.11), f"LEVEL {rng.randrange(1, 999)}", "white", **words)
    for at, sign in zip((0.1, 0.28, 0.72, 0.9), "<?+5", strict=True):
        box = width * at - em * 0.8, em * 0.4, width * at + em * 0.8, em * 1.8
        pen.rounded_rectangle(box, em / 3, "#ffc928", "#7a4b00", 2)
        pen.text((width * at, em * 1.1), sign, "white", **words)
    pen.rectangle((0, height - 2 * em, width, height), "#f2f2f2")
    for at in range(3):
        colour = "#" + rng.choice(BRIGHT.split())
        pen.rectangle(((0.3 + at * 1.3) * em, height - 1.8 * em, (1.3 + at * 1.3) * em, height - 0.2 * em), colour)
    pen.text((width * 0.68, height - em), "Install now", "#2bb24c", **words)


def _vessel(tube, capacity, style, width):
    """Drawn twice as large, with half a width of margin."""
    scale, tall, extras = 2 * width, capacity * style.unit + style.headroom, style.extras.split()
    size, ups = (round(2 * scale), round((tall + 1) * scale)), np.linspace(0, 1, 80) ** 2 * tall

    def at(x, up):
        return (1 + x) * scale, size[1] - (0.5 + up) * scale

    halves = SHAPES[style.shape](ups, tall) / 2
    outline = [*map(at, -halves[::-1], ups[::-1]), *map(at, halves, ups)]
    inside, sprite = Image.new("L", size), Image.new("RGBA", size, (255, 255, 255, style.tint))
    ImageDraw.Draw(inside).polygon(outline, 255)
    pen, thickness = ImageDraw.Draw(sprite), max(2, round(style.thickness * scale))
    for slot, unit in enumerate(tube.units):
        colour = style.hidden[0] if slot in tube.hidden else "#" + style.colours.split()[unit - 1]
        middle = (slot + 0.5) * style.unit + 0.05
        if "balls" in extras:
            pen.circle(at(0, middle), style.unit * 0.48 * scale, colour)
            if "gloss" in extras:
                pen.circle(at(-0.13, middle + 0.15), 0.08 * scale, "#ffffff")
        else:
            box = *at(-1, middle + style.unit / 2), *at(1, middle - style.unit / 2 if slot else 0)
            pen.rectangle(box, colour, style.line if "lines" in extras else None, 2)
        if slot in tube.hidden:
            font = ImageFont.load_default(style.unit * scale * 0.75)
            pen.text(at(0, middle), "?", style.hidden[1], font, "mm", stroke_width=round(scale / 70))
    if "gloss" in extras:
        shade = np.interp(np.linspace(-1, 1, size[0]), [-0.5, -0.15, 0.1, 0.5], [200, 255, 250, 170])
        sprite = ImageChops.multiply(sprite, Image.fromarray(np.tile(shade, (size[1], 1)).astype("u1")).convert("RGBA"))
        shine = Image.new("RGBA", size)
        ImageDraw.Draw(shine).line((at(-0.3, 0.4), at(-0.24, tall - 0.9)), "#ffffff70", round(0.08 * scale))
        sprite.alpha_composite(shine)
    sprite.putalpha(ImageChops.multiply(sprite.getchannel("A"), inside))
    glass = Image.new("RGBA", size, (*ImageColor.getrgb(style.line), 0))
    pen, mouth = ImageDraw.Draw(glass), halves[-1]
    if "cork" in extras and len(tube.units) == capacity and len(set(tube.units)) == 1:
        pen.rectangle((*at(-0.85 * mouth, tall + 0.25), *at(0.85 * mouth, tall - 0.2)), "#c8965a")
    pen.line(outline if "open" in extras else [*outline, outline[0]], style.line, thickness, "curve")
    if "rim" in extras:
        pen.rounded_rectangle((*at(-mouth - 0.07, tall + 0.06), *at(mouth + 0.07, tall - 0.06)), 6, style.line)
    if "glow" in extras:
        sprite.alpha_composite(glass.filter(ImageFilter.GaussianBlur(0.09 * scale)))
    sprite.alpha_composite(glass)
    return sprite.reduce(2)
