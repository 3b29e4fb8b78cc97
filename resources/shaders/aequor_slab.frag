// The course that a chisel would take.
#include "aequor_common.glsl"
uniform vec4 u_slab;  // left, bottom, right, top
uniform float u_opacity;
uniform float u_golden;

void main() {
    float edge = rounded_box(v_own - (u_slab.xy + u_slab.zw) / 2.0, (u_slab.zw - u_slab.xy) / 2.0, 0.1);
    vec3 colour = mix(vec3(1.0), GOLD, u_golden);
    float hatch = stroke((fract((v_own.x + v_own.y) * 2.5) - 0.5) * 0.28, 0.05);
    vec4 within = paint(mix(colour, u_stone * 0.4, hatch), 0.38 * inside(edge));
    vec4 glow = paint(colour, 0.5 * sq(fade(0.0, 0.4, edge)) * inside(-edge));
    o_colour = over(paint(colour, stroke(edge, max(0.045, 0.6 * u_pixel))), over(within, glow)) * u_opacity;
}
