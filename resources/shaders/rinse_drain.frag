// A steel grate.
#include "rinse_cell.glsl"

void main() {
    float radius = length(v_own), facing = dot(v_own, TO_LIGHT) / max(radius, 1e-4);
    vec3 colour = lit(STEEL * 0.72, 0.62 - 0.3 * v_own.y);
    colour = mix(colour, lit(STEEL, 0.9 + 0.4 * facing * sign(radius - 0.36)), inside(radius - 0.41));
    colour = mix(colour, lit(STEEL, 0.62 + 0.5 * v_own.y), inside(radius - 0.33));
    float bar = clamp(floor(v_own.x / 0.15) + 0.5, -1.5, 1.5) * 0.15;
    float slot = rounded_box(v_own - vec2(bar, 0.0), vec2(0.047, abs(bar) < 0.1 ? 0.28 : 0.18), 0.047);
    o_colour = bevelled(mix(colour, vec3(0.02, 0.04, 0.12), inside(slot)), outline());
}
