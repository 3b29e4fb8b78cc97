// The water at rest, and faintly where the move under the pointer would leave it.
#include "aequor_water.glsl"
uniform float u_foreseen;

vec3 water(vec2 p, float distance, float depth) {
    float deep = 1.0 - exp(-max(depth, 0.0) / (2.6 * u_tall));
    vec3 colour = mix(lit(u_water, 0.78), u_water * vec3(0.25, 0.42, 0.68), deep);
#if !DRAFT
    vec2 wavy = p * 2.6 + 0.8 * sin(p.yx * vec2(2.3, 1.9) + p * 0.7);
    float caustic = bump(sin(wavy.x) + sin(wavy.y * 1.3 + wavy.x * 0.4), 0.0, 0.4) * unit(depth);
    float rays = bump(sin(p.x * 2.1 + p.y * 0.7) * sin(p.x * 0.9 + p.y * 0.3), 1.0, 0.8);
    colour += u_shine * (0.045 * caustic + 0.08 * rays * unit(depth)) * (1.0 - deep) * vec3(0.8, 1.0, 1.0);
#endif
    colour = mix(colour, lit(u_water, 1.1), 0.3 * stroke(to_joint(p), 0.02) * unit(depth * 4.0));
    colour = mix(colour, lit(u_water, 1.1), 0.5 * fade(0.05, 0.3, -distance));
    return mix(colour, foam(), inside(-distance - 0.055));
}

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
