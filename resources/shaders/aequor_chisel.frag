// A chisel with its edge at the origin, and the mallet that drives it.
#include "aequor_tool.glsl"

const vec3 STEEL = vec3(0.74, 0.8, 0.88), WOOD = vec3(0.72, 0.42, 0.2);

void main() {
    vec2 p = turned(v_own, 0.14);
    float across = p.x * u_side, wide = mix(0.22, 0.12, smoothstep(0.25, 0.7, p.y));
    float blade = rounded_box(p - vec2(0.0, 0.48), vec2(wide, 0.48), 0.02);
    float grip = rounded_box(p - vec2(0.0, 1.28), vec2(0.21, 0.42), 0.1);
    vec3 colour = lit(STEEL, 0.72 - 1.5 * across + 0.45 * inside(p.y - 0.22));
    vec3 handle = mix(u_water * 0.75, GOLD, inside(0.28 - abs(p.y - 1.28)));
    colour = mix(colour, lit(handle, 0.72 - 1.6 * across), inside(grip));

    vec2 q = turned(p - vec2(1.6, 2.0), 0.3 * (1.0 - u_swing)) + vec2(1.6, 0.0);
    float head = rounded_box(q - vec2(0.0, 0.1), vec2(0.3, 0.42), 0.12);
    float haft = rounded_box(q - vec2(0.85, 0.1), vec2(0.85, 0.085), 0.08);
    colour = mix(colour, lit(WOOD, 0.95 + 2.5 * (q.y - 0.1)), inside(haft - 0.03));
    vec3 banded = mix(WOOD, STEEL, stroke(abs(q.y - 0.1) - 0.25, 0.05));
    colour = mix(colour, lit(banded, 0.7 - 0.9 * q.x * u_side), inside(head - 0.03));
    o_colour = finished(colour, min(min(blade, grip), min(head, haft)));
}
