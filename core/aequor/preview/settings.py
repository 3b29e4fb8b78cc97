"""The settings of Aequor's look. Times are seconds."""

from ...game.editing import Knob
from ...pack.style import BACKDROP, PADDING, KnobGroup, duration

STYLE_GROUPS = (
    BACKDROP,
    KnobGroup(
        "Chamber",
        (
            Knob("stoneColor", "Stone", "#e8b273"),
            Knob("wallColor", "Back wall", "#5c3a4d"),
            Knob("lotusColor", "Lotus", "#ff7ec0"),
            Knob("markColor", "Marks", "#ffe9a8", hint="The dashed line at the level that opens a seed"),
            Knob("jarColor", "Jar", "#d9743c"),
            Knob("tallestCell", "Tallest cell", 1.9, 1, 2.5, hint="In cell widths, where there is height to spare"),
            PADDING,
        ),
    ),
    KnobGroup(
        "Water",
        (
            Knob("waterColor", "Water", "#22bfe6"),
            Knob("waterShine", "Highlights", 1.0, 0, 2),
            Knob("splashes", "Splashes", True, hint="Spray, chips of stone and sparkles"),
            Knob("foresight", "Levels to come", True, hint="Where the move under the pointer would leave the water"),
        ),
    ),
    KnobGroup(
        "Motion",
        (
            duration("jarDuration", "Jar", 1.2, "A usual pour. A long way or an opening seed adds to it", most=10),
            duration(
                "chiselDuration", "Chisel", 1.0, "A usual cut. Freed water or an opening seed adds to it", most=10
            ),
            duration("longestMove", "Longest move", 4.0, "A move that would take longer speeds up", most=60),
            duration("toolGlideDuration", "Tool glide", 0.14, "The way to another column", most=2),
            duration("rewindDuration", "Undo", 0.4, "An undone move runs backwards"),
            duration("invalidDuration", "Refusal", 0.35, "The chamber shaking"),
            duration("hintDuration", "Hint", 0.9, "The tool bobbing"),
        ),
    ),
)
