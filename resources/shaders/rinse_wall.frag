// What lies behind the cells: the wall, their shadows, a hinted column, and the nozzle's rail.
#include "rinse_common.glsl"
uniform vec3 u_wall;
uniform float u_opacity;
uniform float u_size;  // of the nozzle
uniform vec2 u_hint;  // the middle of its column, and its strength
in vec2 v_own;

void main() {
    float edge = rounded_box(v_own - u_board / 2.0, u_board / 2.0 + 0.14 * u_size, 0.36 * u_size);
    vec2 in_cell = fract(v_own) - 0.5, from_middle = abs(v_own - u_board / 2.0) - u_board / 2.0;
    float squares = inside(rounded_box(in_cell, vec2(0.47), 0.1)) * step(max(from_middle.x, from_middle.y), 0.0);
    vec4 wall = paint(u_wall, u_opacity);
    wall = over(paint(vec3(0.7, 0.85, 1.0), u_opacity * (0.085 * squares + 0.3 * inside(-edge - 1.5 * u_pixel))), wall);
#if !DRAFT
    vec2 caster = v_own - vec2(0.56, 0.66);
    float shade = solids_at(floor(caster) + 0.5 + smoothstep(0.15, 0.85, fract(caster))).a;
    wall = over(paint(vec3(0.0, 0.01, 0.1), 0.36 * sq(shade)), wall);
#endif
    float beam = inside(abs(v_own.x - u_hint.x) - 0.5) * (1.0 - 0.75 * v_own.y / u_board.y);
    wall = over(vec4(1.0, 0.95, 0.7, 0.6) * 0.45 * u_hint.y * beam, wall) * inside(edge);
    vec2 on_rail = v_own - vec2(u_board.x / 2.0, -1.25 * u_size);
    float rail = rounded_box(on_rail, vec2(u_board.x / 2.0 + 0.14 * u_size, 0.075 * u_size), 0.075 * u_size);
    o_colour = over(paint(lit(STEEL, 0.62 - 6.0 * on_rail.y / u_size), inside(rail)), wall);
}
