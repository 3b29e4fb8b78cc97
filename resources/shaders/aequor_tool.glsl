// Lengths are in tools, from where the tool works.
#include "aequor_common.glsl"
uniform float u_swing;
uniform float u_opacity;
uniform float u_golden;
uniform float u_side;  // -1 when mirrored

// Outlined, and ringed with gold if it is a hint's.
vec4 finished(vec3 colour, float edge) {
    vec4 ring = paint(GOLD, u_golden * max(inside(edge - 0.11), 0.6 * sq(fade(0.0, 0.38, edge))));
    vec4 outline = paint(vec3(0.16, 0.07, 0.1), 0.85 * inside(edge - 0.045));
    return over(paint(colour, inside(edge)), over(outline, ring)) * u_opacity;
}
