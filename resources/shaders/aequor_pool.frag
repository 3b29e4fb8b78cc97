// The water at rest, and faintly where the move under the pointer would leave it.
#include "aequor_water.glsl"
uniform float u_foreseen;

void main() {
    vec2 p = v_own;
    vec4 line = line_at(p.x);
    float distance = to_pool(p, line), coming = to_line(p, line.zw);
    o_colour = paint(water(p, distance, line.x - p.y), inside(distance));

    float change = line.z - line.x, seen = u_foreseen * unit(abs(change) * 8.0);
    vec4 gained = paint(lit(u_water, 0.9), 0.34 * inside(coming) * inside(-distance));
    vec4 lost = paint(u_water * 0.25, 0.45 * inside(-coming) * inside(distance));
    vec4 edge = paint(lit(u_water, 1.3), 0.8 * stroke(coming, 0.03));
    o_colour = over(over(edge, change > 0.0 ? gained : lost) * seen, o_colour);
}
