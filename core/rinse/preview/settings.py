"""The settings of Rinse's look. Times are seconds; lengths are cells."""

from ...game.editing import Knob
from ...pack.style import BACKDROP, PADDING, KnobGroup, duration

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
            duration(
                "sprayTickDuration", "Tick, spraying", 0.12, "One step of the water while the nozzle runs", most=1
            ),
            duration("settleTickDuration", "Tick, settling", 0.07, "One step of the water after that", most=1),
            duration("longestSettling", "Longest settling", 3.5, "Water that would take longer speeds up", most=60),
            duration("nozzleGlideDuration", "Nozzle glide", 0.14, "The way to another column", most=2),
            duration("washDuration", "Wash", 0.32, "Grime fading, mud breaking, a tray shutting", most=2),
            duration("rewindDuration", "Undo", 0.35, "An undone pour runs backwards"),
            duration("invalidDuration", "Refusal", 0.35, "The nozzle shaking"),
            duration("hintDuration", "Hint", 0.9, "The column pulsing"),
            duration("gleamDuration", "Gleam", 0.8, "The light that crosses a washed board"),
        ),
    ),
)
