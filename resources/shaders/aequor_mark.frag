// The dashed line at the level that opens a seed. Two dashes make a cell.
#include "aequor_common.glsl"
uniform vec3 u_mark;
flat in vec4 v_first;  // its height, and how open and how drowned its seed is

void main() {
    vec2 own = vec2((fract(v_own.x * 2.0) - 0.5) / 2.0, v_own.y - v_first.x);
    float thick = max(0.05, 0.7 * u_pixel), dash = rounded_box(own, vec2(0.16, thick), min(thick, 0.16));
    vec3 colour = mix(u_mark, GOLD, unit(v_first.y));
    o_colour = over(paint(colour, inside(dash)), paint(vec3(0.1, 0.05, 0.15), 0.5 * inside(dash - 0.035)));
}
