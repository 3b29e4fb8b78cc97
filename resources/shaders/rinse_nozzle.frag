// It hangs from the origin, and its mouth is about one unit below.
#include "rinse_common.glsl"
uniform vec3 u_nozzle;
uniform vec3 u_water;
uniform float u_gush;
uniform float u_dry;
in vec2 v_own;

// A turned part, seen from the side; `across` runs from -1 to 1 over its width.
vec4 part(float edge, vec3 colour, float across) {
    vec3 shaded = lit(colour, 0.68 - 0.2 * across - 0.2 * sq(across) + 0.5 * bump(across, -0.45, 0.28));
    return paint(mix(shaded, lit(colour, 0.1), 0.8 * inside(-edge - 0.028)), inside(edge));
}

void main() {
    vec2 own = v_own * vec2(1.0 - 0.07 * u_gush, 1.0 + 0.05 * u_gush);
    vec3 colour = mix(u_nozzle, vec3(0.55, 0.58, 0.66), 0.75 * u_dry);
    float flare = 0.17 + 0.25 * sqrt(unit((own.y - 0.36) / 0.5));
    vec4 whole = part(rounded_box(own - vec2(0.0, 0.28), vec2(0.12, 0.2), 0.02), STEEL, own.x / 0.12);
    whole = over(part(rounded_box(own - vec2(0.0, 0.98), vec2(0.3, 0.08), 0.06), STEEL * 0.7, own.x / 0.3), whole);
    whole = over(part(rounded_box(own - vec2(0.0, 0.62), vec2(flare, 0.26), 0.05), colour, own.x / flare), whole);
    whole = over(part(rounded_box(own - vec2(0.0, 0.89), vec2(0.47, 0.085), 0.085), STEEL * 1.15, own.x / 0.47), whole);
    whole = over(part(rounded_box(own, vec2(0.34, 0.21), 0.15), colour, own.y / 0.21), whole);
    vec3 lamp = mix(u_water, vec3(0.2, 0.22, 0.3), u_dry);
    whole = over(paint(vec3(1.0), inside(length(own) - 0.115)), whole);
    o_colour = over(paint(lit(lamp, 0.7 - 3.0 * own.y + 0.4 * u_gush), inside(length(own) - 0.08)), whole);
}
