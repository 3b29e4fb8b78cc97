// A clay jar. Upright it hangs over the origin; tipped, its lip is there.
#include "aequor_tool.glsl"
uniform vec3 u_jar;

void main() {
    float angle = 1.95 * u_swing;
    vec2 middle = mix(vec2(0.0, 0.85), vec2(0.92, 0.66), u_swing), own = v_own - middle, p = turned(own, -angle);
    float belly = length(p * vec2(1.0, 1.06)) - 0.76, lip = rounded_box(p - vec2(0.0, 1.0), vec2(0.48, 0.1), 0.09);
    float body = merged(belly, rounded_box(p - vec2(0.0, 0.75), vec2(0.29, 0.3), 0.05), 0.2);
    body = min(body, rounded_box(p + vec2(0.0, 0.69), vec2(0.34, 0.09), 0.06));

    vec2 lighted = own * vec2(u_side, 1.0);
    float light = 0.72 + dot(lighted, vec2(-0.26, 0.16)) - 0.25 * smoothstep(-0.25, 0.0, belly) * step(p.y, 0.55);
    float band = p.y - 0.06 + 0.12 * (1.0 - sq(p.x / 0.76));
    vec3 clay = mix(u_jar, u_water * 0.62, inside(abs(band) - 0.19));
    float pattern = max(stroke(abs(band) - 0.2, 0.028), stroke(band - 0.07 * sin(p.x * 15.0), 0.034));
    vec3 colour = lit(mix(clay, vec3(1.0, 0.93, 0.78), pattern), light - 0.35 * bump(p.y, 0.86, 0.14));
    colour = mix(colour, lit(u_jar, 0.9 + 2.0 * (p.y - 1.0)), inside(lip));
    colour += 0.3 * bump(length(lighted - vec2(-0.3, 0.38)), 0.0, 0.24);
    o_colour = finished(colour, min(body, lip));
}
