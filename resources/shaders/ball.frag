// A sphere, found for each pixel of a square that faces the camera. VEIL is a hidden ball's shell.
#include "hidden.glsl"
uniform vec3 u_colour;
uniform sampler2D u_symbol;
uniform mat3 u_turn;  // from the camera's frame to the ball's
uniform float u_specular;
uniform float u_depth;  // 1 for a lit solid, less for a drawn one
uniform float u_veil;  // the shell's opacity
in vec2 v_own;

void main() {
    float out_from_middle = length(v_own);
    vec3 normal = vec3(v_own, sqrt(max(1.0 - sq(out_from_middle), 0.0)));
    float edge = 1.0 - normal.z, low = unit(dot(v_own, vec2(0.42, -0.9)));
    float light = 0.9 * dot(normal, KEY_LIGHT) - 0.3 - 0.75 * sq(edge);
    light += 1.7 * sq(low) * bump(out_from_middle, 0.8, 0.26);  // what passes through gathers on the far side
    light *= 0.55 + 0.45 * u_depth;
#ifdef VEIL
    vec3 colour = tone(smoke(v_own * (0.4 + 0.14 * edge)), 0.5 * light) + 0.22 * sq(edge);
#else
    vec3 colour = tone(u_colour, light);
#endif
#if SYMBOL
    vec3 own = u_turn * normal;
    vec4 symbol = texture(u_symbol, 0.5 + own.xy * vec2(0.88, -0.88)) * step(0.0, own.z);
    colour = symbol.rgb * unit(0.97 + 0.3 * light) + colour * (1.0 - symbol.a);
#endif
    float from_gleam = length(mat2(0.82, -0.57, 0.57, 0.82) * (v_own - vec2(-0.38, 0.58)) / vec2(0.27, 0.15));
    float gleam = 0.8 * unit((1.0 - from_gleam) * (9.0 - 6.5 * u_depth));
#if !DRAFT
    float cap = length((v_own - vec2(-0.08, 0.42)) / vec2(0.7, 0.5));  // the sky, mirrored in its top
    gleam += 0.36 * unit((1.0 - cap) * 10.0) * sq(unit(v_own.y * 1.15)) + 0.3 * u_depth * sq(sq(edge)) * low;
#endif
    colour = mix(colour, vec3(1.0), unit(gleam * u_specular));
    o_colour = paint(colour, cover(out_from_middle - 1.0));
#ifdef VEIL
    o_colour *= u_veil;
#endif
}
