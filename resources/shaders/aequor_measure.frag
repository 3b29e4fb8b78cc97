// A measure on its way: a drop that trails along its path.
#include "aequor_water.glsl"
flat in vec4 v_first;  // these two hold four points of the path, from the head
flat in vec4 v_second;
flat in vec4 v_third;  // its radius

float link(vec2 p, vec2 from, vec2 to, float thick, float thin) {
    vec2 along = to - from;
    float share = unit(dot(p - from, along) / max(dot(along, along), 1e-6));
    return length(p - from - along * share) - mix(thick, thin, share) * v_third.x;
}

void main() {
    vec2 p = v_own;
    float radius = v_third.x, own = link(p, v_first.xy, v_first.zw, 1.0, 0.68);
    own = min(own, min(link(p, v_first.zw, v_second.xy, 0.68, 0.38), link(p, v_second.xy, v_second.zw, 0.38, 0.12)));
    vec4 line = line_at(p.x);
    float pool = to_pool(p, line), distance = merged(own, pool, radius + 1e-3);
    vec3 colour = water(p, distance, pool < 0.0 ? line.x - p.y : 0.0);
    float glint = bump(length(p - v_first.xy - vec2(-0.3, 0.35) * radius), 0.0, 0.36 * radius + 1e-3);
    colour = mix(colour, vec3(1.0), unit(glint * u_shine * unit(pool * 5.0 + 0.5)));
    float near = fade(0.5 * radius, 0.95 * radius + 1e-3, own) * unit(radius * 12.0);
    o_colour = paint(colour, inside(distance) * near * above_depths(p.y - 0.3));
}
