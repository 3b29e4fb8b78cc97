// A glazed tile, with its grime and the count of that.
#include "rinse_cell.glsl"
uniform vec3 u_tile;
uniform vec3 u_grime;
uniform sampler2D u_digits;
uniform float u_counts;
uniform float u_gleam;  // x + y along the band of light

vec3 glaze() {
    vec2 cell = floor(v_place - v_own);
    float tone = fract(dot(cell, vec2(0.7549, 0.5698)));
    vec3 colour = u_tile * mix(vec3(1.0), vec3(0.86, 0.94, 0.99), 0.45 * tone + 0.7 * (v_own.y + 0.5));
    float face = rounded_box(v_own, vec2(0.482), 0.07), fine = unit(0.07 / u_pixel);
#if !DRAFT
    float slant = v_own.x + v_own.y;
    colour = mix(colour, vec3(1.0), 0.55 * bump(slant, -0.42, 0.17) + 0.35 * bump(slant, -0.14, 0.05));
    colour += 0.1 * smoothstep(-0.07, 0.0, face) * clamp(-2.0 * slant, -1.0, 1.0);
#endif
    return mix(colour, u_tile * vec3(0.66, 0.77, 0.86), inside(-face) * (0.4 + 0.6 * fine));
}

// A stain that spreads and darkens with the amount, among specks and a dull film.
vec3 soiled(vec3 colour) {
    vec4 noise = noise_at(v_place);
    float heavy = v_amount / 9.0, dirty = unit(v_amount), soft = 0.012 + 0.7 * u_pixel;
    float from_middle = mix(length(v_own), max(abs(v_own.x), abs(v_own.y)), 0.45);
    float stain = (0.2 + 0.42 * heavy) * sqrt(dirty) + 0.22 * (noise.g - 0.5) + 0.06 * (noise.b - 0.5) - from_middle;
    vec3 thin = mix(u_grime * 1.55, vec3(0.95, 0.85, 0.55), 0.3);
    vec3 dirt = heavy < 0.55 ? mix(thin, u_grime, heavy / 0.55) : u_grime * (1.0 - 0.95 * (heavy - 0.55));
    dirt *= 0.88 + 0.14 * noise.a + 0.1 * noise.b - 0.1 * bump(stain, 0.02, 0.06);
    colour = mix(colour, thin, dirty * (0.2 + 0.5 * heavy) * (0.6 + 0.4 * noise.r));
    float specks = smoothstep(0.0, 0.06, noise.b - 0.95 + 0.12 * heavy);
    return mix(colour, dirt, dirty * max(smoothstep(-soft, soft, stain) * (0.85 + 0.12 * heavy), 0.75 * specks));
}

vec3 counted(vec3 colour) {
    float digit = clamp(floor(v_amount + 0.5), 1.0, 9.0);
    float size = 0.74 * (1.0 + 0.5 * abs(v_amount - digit)) + min(2.0 * u_pixel, 0.15);
    vec2 place = clamp(v_own / size + 0.5, 0.02, 0.98);
    vec2 ink = textureLod(u_digits, vec2((digit + place.x) / 10.0, place.y), log2(96.0 * u_pixel / size) - 0.4).rg;
    ink *= u_counts * smoothstep(0.3, 0.8, v_amount);
    return mix(mix(colour, u_grime * 0.45, 0.8 * ink.g), vec3(1.0, 0.97, 0.88), ink.r);
}

void main() {
    vec3 colour = glaze();
    if (v_amount > 0.001) colour = counted(soiled(colour));
    o_colour = bevelled(colour, outline());
    o_colour.rgb = mix(o_colour.rgb, vec3(o_colour.a), 0.9 * bump(v_place.x + v_place.y, u_gleam, 2.0));
}
