// The outline of the blobs' field, as one body of water.
#include "rinse_common.glsl"
uniform sampler2D u_field;
uniform vec4 u_field_box;
uniform float u_texel;
uniform vec3 u_water;
uniform vec3 u_grime;
uniform float u_opacity;
uniform float u_shine;
in vec2 v_own;

const float SURFACE = 0.56;

vec4 field_at(vec2 place) { return textureLod(u_field, uv_in(u_field_box, place), 0.0); }
float density_at(vec2 place) { return min(field_at(place).r, 1.0); }

void main() {
    vec4 field = field_at(v_own);
    if (field.r < SURFACE - 0.03 - u_pixel) discard;
    vec2 across = vec2(u_texel, 0.0), down = across.yx;
    float density = min(field.r, 1.0);
#if DRAFT
    vec2 slope = (density - vec2(density_at(v_own + across), density_at(v_own + down))) / u_texel;
#else
    vec2 slope = vec2(density_at(v_own - across), density_at(v_own - down));
    slope = (slope - vec2(density_at(v_own + across), density_at(v_own + down))) / (2.0 * u_texel);
#endif
    float steep = length(slope), depth = (density - SURFACE) / max(steep, 0.5);
    float facing = dot(slope, TO_LIGHT) / max(steep, 0.3), rim = fade(SURFACE, 1.0, density);
    float dirt = unit(field.g / max(field.a, 1e-6)), seen = unit(field.b / max(field.a, 1e-6));

    vec3 murk = mix(mix(u_grime * 1.6, vec3(0.9, 0.75, 0.45), 0.2), u_grime * 0.95, smoothstep(0.55, 1.0, dirt));
    vec3 colour = mix(u_water, murk, smoothstep(0.05, 0.55, dirt));
    float light = 0.66 + 0.2 * rim * facing + 0.32 * fade(0.0, 0.09, depth);
#if !DRAFT
    vec4 noise = noise_at(v_own * vec2(0.45, 0.8));
    light += 0.09 * bump(noise.r, 0.5, 0.3) * (1.0 - rim) * (1.0 - dirt);
    light -= 0.25 * dirt * smoothstep(0.8, 0.9, noise_at(v_own).b);
#endif
    colour = lit(colour, light);
    float glint = bump(density, 0.8, 0.12) * smoothstep(0.72, 0.98, facing);
    float caught = bump(density, 0.72, 0.14) * smoothstep(0.4, 1.0, -facing);
    colour = mix(colour, vec3(1.0), unit(u_shine * (0.8 * glint + 0.22 * caught)));

    float under_tray = solids_at(floor(v_own) + 0.5).b * step(0.15, fract(v_own.y));
    float opacity = mix(u_opacity, 1.0, max(max(dirt, 0.7 * rim), glint)) * seen;
    o_colour = paint(colour, opacity * inside(-depth) * fade(0.5, 0.9, under_tray));
}
