// Particles in the air, as one body with a rounded face, which flares into the pool that it meets.
#include "vessel.glsl"
uniform sampler2D u_spray, u_field;
uniform vec4 u_spray_box, u_field_box;
uniform vec3 u_colour;
uniform float u_spacing, u_rim_lightness;
in vec2 v_own;

float spray(vec2 own) { return textureLod(u_spray, uv_in(u_spray_box, own), 0.0).r; }

void main() {
    float here = spray(v_own), apart = 0.3 * u_spacing;
    float pool = textureLod(u_field, uv_in(u_field_box, v_own), 0.0).r;
    pool *= step(v_own.y, u_height);
    vec2 rise = vec2(spray(v_own + vec2(apart, 0.0)), spray(v_own + vec2(0.0, apart)));
    rise -= vec2(spray(v_own - vec2(apart, 0.0)), spray(v_own - vec2(0.0, apart)));
    vec2 normal = -rise * vec2(0.75, 0.5) / (0.25 + here);
    float light = 0.25 * normal.y + 0.9 * u_rim_lightness * bump(here, 0.5, 0.3);
    float gleam = bump(length(normal - vec2(-0.4, 0.1)), 0.0, 0.38);
    vec3 colour = mix(juice(u_colour, clamp(0.6 * normal.x, -0.8, 0.8), light), vec3(1.0), unit(0.5 * gleam * u_specular));
    float inside = max(cover(vessel(v_own).x), step(u_height, v_own.y));
    float unsunk = fade(0.5, 0.72, pool) * unit(here * 12.0);
    o_colour = paint(colour, cover(0.5 - here - 0.9 * pool) * unsunk * inside);
}
