"""The settings of Rinse's look. Times are seconds; lengths are cells."""

from ...editing import Knob
from ...style import BACKDROP, PADDING, KnobGroup


def _time(key: str, label: str, default: float, most: float, hint: str) -> Knob:
    return Knob(key, label, default, 0, most, hint=hint, unit=" s")


STYLE_GROUPS = (
    BACKDROP,
    KnobGroup(
        "Board",
        (
            Knob("wallColor", "Wall", "#123a94", hint="Behind the tiles"),
            Knob("wallOpacity", "Wall opacity", 0.7, 0, 1),
            Knob("tileColor", "Tiles", "#e6f4f7"),
            Knob("tileRounding", "Rounding", 0.28, 0, 0.45, hint="Of a shape's outer corners", unit=" cells"),
            Knob("grimeColor", "Grime", "#7d5226", hint="On tiles, in water, and as mud"),
            Knob("grimeCounts", "Grime counts", True, hint="On each dirty tile that is large enough to read"),
            Knob("trayColor", "Trays", "#ffb238"),
            Knob("nozzleColor", "Nozzle", "#ff5d73"),
            PADDING,
        ),
    ),
    KnobGroup(
        "Water",
        (
            Knob("waterColor", "Water", "#35c3ff"),
            Knob("waterOpacity", "Opacity", 0.88, 0.3, 1, hint="Of clean water"),
            Knob("waterShine", "Highlights", 1.0, 0, 2),
            Knob("dropStretch", "Stretch", 1.0, 0, 1.5, hint="How long and thin a falling drop is"),
            Knob("splashes", "Splashes", True, hint="Spray, suds, crumbs and sparkles"),
        ),
    ),
    KnobGroup(
        "Motion",
        (
            _time("sprayTickDuration", "Tick, spraying", 0.12, 1, "One step of the water while the nozzle runs"),
            _time("settleTickDuration", "Tick, settling", 0.07, 1, "One step of the water after that"),
            _time("longestSettling", "Longest settling", 3.5, 60, "Water that would take longer speeds up"),
            _time("nozzleGlideDuration", "Nozzle glide", 0.14, 2, "The way to another column"),
            _time("washDuration", "Wash", 0.32, 2, "Grime fading, mud breaking, a tray shutting"),
            _time("rewindDuration", "Undo", 0.35, 5, "An undone pour runs backwards"),
            _time("invalidDuration", "Refusal", 0.35, 5, "The nozzle shaking"),
            _time("hintDuration", "Hint", 0.9, 5, "The column pulsing"),
            _time("gleamDuration", "Gleam", 0.8, 5, "The light that crosses a washed board"),
        ),
    ),
)
