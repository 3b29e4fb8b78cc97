// One link of a measure on its way: its pale rim, or the water within that.
#include "aequor_water.glsl"
flat in vec4 v_first;  // its two ends
flat in vec4 v_second;  // the radius at each

void main() {
    vec2 p = v_own, along = v_first.zw - v_first.xy;
    float share = unit(dot(p - v_first.xy, along) / max(dot(along, along), 1e-6));
    float radius = mix(v_second.x, v_second.y, share), own = length(p - v_first.xy - along * share) - radius;
    vec4 line = line_at(p.x);
    float pool = to_pool(p, line), distance = merged(own, pool, radius + 1e-3);
    float near = fade(0.3 * radius, 0.6 * radius + 1e-3, own) * unit(radius * 12.0) * above_depths(p.y - 0.3);
#if RIM
    o_colour = paint(foam(), inside(distance) * near * inside(-pool - 0.055));
#else
    float streak = smoothstep(0.62, 0.8, mottle(p * vec2(9.0, 0.9))) * unit(pool * 4.0);
    vec3 colour = mix(lit(u_water, 0.92), foam(), 0.45 * streak);
    o_colour = paint(colour, inside(distance + 0.055) * near * smoothstep(-0.3, -0.06, pool));
#endif
}
