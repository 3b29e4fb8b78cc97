"""The settings of sort's six looks. Times are seconds; lengths are shares of a tube's height or width."""

from ...game.editing import Knob
from ...pack.style import BACKDROP, PADDING, AddedKnob, KnobGroup, OpenChoice, duration
from ...preview.clip import CLIP_KNOBS
from ...preview.fluid.messages import FLUID_KNOBS
from ...preview.shapes import SHAPES, USUAL_FILL, USUAL_SHAPE
from ...preview.slosh import SLOSH_KNOBS
from .layouts import ROWS, SPACING_X, SPACING_Y, layout_choices

_BALLS = ("balls-2d", "balls-3d")
_LAYERS = ("liquid-2d", "liquid-3d")
_PARTICLES = ("particles-2d", "particles-3d")
_SOLID = ("balls-3d", "liquid-3d", "particles-3d")
_VESSELS = tuple((name, shape.label) for name, shape in SHAPES.items())
MATERIALS = ("plain", "gilded", "wood", "bamboo", "candy", "stone")  # of shelves, in their shader's order
TILT_KEYS = ("tiltEmpty", "tiltQuarter", "tiltHalf", "tiltThreeQuarters", "tiltFull")


def _height(key: str, label: str, default: float, hint: str) -> Knob:
    return Knob(key, label, default, 0, 1, hint=hint, unit=" heights")


def _share(key: str, label: str, default: float, hint: str) -> Knob:
    return Knob(key, label, default, 0, 1, hint=hint)


def _tilt(key: str, label: str, default: float, hint: str) -> Knob:
    return Knob(key, label, default, 0, 150, hint=hint, unit="°")


_SIDE = "How far beside the middle of the target's mouth the lip sits, in tube widths, or more for a wide stream"
_STREAM = "At most half of a neck. 0 draws none, or loose particles"
_CLEARANCE = "The gap between the pouring tube and those under it"
_TILT_SHARE = "The share of the tilt reached halfway to the target"
_TUBE_SIZE = "With Fit to screen off: a tube's width, as a share of the shorter side of the board's area"
_AS_USUAL = "By how full the source is, if that pours. Other shapes tip as much earlier or later as they spill"

STYLE_GROUPS = (
    BACKDROP,
    KnobGroup(
        "Glass",
        (
            AddedKnob("vessel", "Vessel", USUAL_SHAPE, choices=_VESSELS, hint="Balls get a tube with its base"),
            Knob("glassColor", "Glass", "#cfe2ff", hint="It is darkened on a light backdrop"),
            Knob("rimStrength", "Rim light", 1.0, 0, 2),
            Knob("specular", "Highlights", 1.0, 0, 2),
        ),
    ),
    KnobGroup(
        "Tube",
        (
            Knob("maskRadius", "Base rounding", 1.0, 0, 1, hint="0 is a flat base, 1 the vessel's roundest"),
            Knob("tubeMask", "Outline", None, hint="A picture of the tube's inside, upright", file="mask"),
        ),
        ("liquid-2d", "particles-2d"),
    ),
    KnobGroup(
        "Tube",
        (Knob("tubeMesh", "Mesh", None, hint="The glass, upright and open at the top", file="mesh"),),
        _SOLID,
    ),
    KnobGroup(
        "Layout",
        (
            OpenChoice(
                "layout", "Layout", ROWS, choices=((ROWS, "Rows"),), hint="Plug-ins add more", offers=layout_choices
            ),
            Knob("maxPerRow", "Most in a row", 16, 1, 60),
            SPACING_X,
            SPACING_Y,
            AddedKnob("fitToCamera", "Fit to screen", True, hint="Without it, tubes have one size in every level"),
            AddedKnob("tubeSize", "Size, not fitted", 0.1, 0.02, 0.3, hint=_TUBE_SIZE),
            PADDING,
        ),
    ),
    KnobGroup(
        "Shelves and corks",
        (
            AddedKnob("shelfMaterial", "Material", "gilded", choices=tuple((key, key.title()) for key in MATERIALS)),
            Knob("shelfColor", "Shelves", "#5a46c8"),
            AddedKnob("corks", "Corks", True, hint="A finished vessel gets one, unless it has a gate"),
            AddedKnob("corkColor", "Cork", "#d9a066"),
        ),
    ),
    KnobGroup(
        "Motion",
        (
            _height("liftHeight", "Lift height", 0.18, "How far a selected tube rises, or a ball above the mouth"),
            duration("selectDuration", "Select", 0.12, "Lifting or lowering the selection"),
            duration("reflowDuration", "Reflow", 0.3, "Tubes sliding when one is added"),
            duration("invalidDuration", "Refusal", 0.3),
            _share("invalidShake", "Refusal shake", 0.08, "In tube widths"),
            duration("hintDuration", "Hint", 0.8),
            _share("hintScale", "Hint pulse", 0.08, "How much the two tubes swell"),
            duration("completedDuration", "Completion", 0.3),
            _share("completedPunch", "Completion punch", 0.12, "How much a finished tube swells"),
        ),
    ),
    KnobGroup(
        "Special tubes",
        (
            duration("revealDuration", "Reveal", 0.35, "A hidden unit showing its colour"),
            duration("keyDuration", "Key's flight", 0.7),
            duration("gateDuration", "Opening", 0.6, "A gate opening. A cork's count ticks in half of it"),
        ),
    ),
    KnobGroup(
        "Start of a move",
        (duration("liftDuration", "Lift", 0.1, "The rise, in a move that was not selected first"),),
        _BALLS + _LAYERS,
    ),
    KnobGroup(
        "Balls",
        (
            duration("arcDuration", "Arc", 0.26),
            duration("dropDuration", "Drop", 0.2),
            _height("arcHeight", "Arc height", 0.3, "The arc's extra height"),
            duration("stagger", "Stagger", 0.05, "Between balls that move together"),
            Knob("ballSymbols", "Symbols", True, hint="Each colour's symbol on its balls"),
        ),
        _BALLS,
    ),
    KnobGroup(
        "Pour",
        (
            duration("pourArcDuration", "Travel", 0.4),
            duration("pourPerUnitDuration", "Pour a unit", 0.26),
            duration("returnDuration", "Return", 0.36),
            duration("streamFadeDuration", "Stream's fall", 0.16, "From the lip to the liquid, for each end"),
            _height("pourClearance", "Clearance", 0.05, _CLEARANCE),
            _share("pourSideOffset", "Side offset", 0.36, _SIDE),
            _share("arcTiltShare", "Tilt on the way", 0.6, _TILT_SHARE),
            _tilt("tiltFull", "Tilt, full", 65.0, _AS_USUAL),
            _tilt("tiltThreeQuarters", "Tilt, ¾ full", 72.0, _AS_USUAL),
            _tilt("tiltHalf", "Tilt, ½ full", 79.0, _AS_USUAL),
            _tilt("tiltQuarter", "Tilt, ¼ full", 85.0, _AS_USUAL),
            _tilt("tiltEmpty", "Tilt, empty", 96.0, _AS_USUAL),
        ),
        _LAYERS,
    ),
    KnobGroup(
        "Pour",
        (
            duration("particleLiftDuration", "Lift", 0.18),
            duration("particlePourArcDuration", "Travel", 0.55),
            duration("particlePourPerUnitDuration", "Pour a unit", 0.7),
            duration("particleReturnDuration", "Return", 0.5),
            _height("particlePourClearance", "Clearance", 0.05, _CLEARANCE),
            _share("particlePourSideOffset", "Side offset", 0.36, _SIDE),
            _share("particleArcTiltShare", "Tilt on the way", 0.68, _TILT_SHARE),
            _tilt("particleTiltFull", "Most tilt, full", 100.0, "It stops sooner once it is past spilling"),
            _tilt("particleTiltEmpty", "Most tilt, empty", 104.0, "Reached as the last unit leaves"),
            _tilt("particleOverTilt", "Past spilling", 4.0, "How much further it tips than a stream needs"),
        ),
        _PARTICLES,
    ),
    KnobGroup(
        "Travel",
        (Knob("travelDepth", "Depth", 1.1, 0, 4, hint="How far forward a travelling tube swings, in tube widths"),),
        ("liquid-3d", "particles-3d"),
    ),
    KnobGroup(
        "Liquid",
        (
            Knob("fullAt", "Fill height", USUAL_FILL, 0.3, 0.97, hint="How far up a full tube's liquid reaches"),
            Knob("streamWidth", "Stream width", 0.2, 0, 0.6, hint=_STREAM, unit=" widths"),
            Knob("foamColor", "Foam", "#ffffff"),
            _share("foamStrength", "Foam strength", 0.6, "While the liquid is stirred up"),
            Knob("foamWidth", "Foam width", 0.1, 0, 0.5, unit=" widths"),
            Knob("liquidSymbols", "Symbols", False, hint="Each colour's symbol on its units"),
            duration("undoPourDuration", "Drain on undo", 0.25, "An undo drains back in place"),
        ),
        _LAYERS + _PARTICLES,
    ),
    KnobGroup("Clip the liquid", CLIP_KNOBS, ("liquid-2d", "particles-2d")),
    KnobGroup("Slosh", SLOSH_KNOBS, _LAYERS + _PARTICLES),
    KnobGroup(
        "Particles",
        (
            *FLUID_KNOBS,
            Knob("particleResolution", "Resolution", 4, 2, 8, hint="Texels of the liquid's picture to a spacing"),
            _share("rimLightness", "Rim lightness", 0.35, "The highlight along the liquid's edge"),
        ),
        _PARTICLES,
    ),
)
