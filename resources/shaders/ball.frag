// A sphere, found for each pixel of a square that faces the camera.
uniform vec3 u_colour;
uniform sampler2D u_symbol;
uniform mat3 u_turn;  // from the camera's frame to the ball's
uniform float u_specular;
uniform float u_depth;  // 1 for a lit solid, less for a drawn one
uniform float u_veil;  // the opacity of a hidden ball's shell
in vec2 v_own;

void main() {
    float out_from_middle = length(v_own);
    vec3 normal = vec3(v_own, sqrt(max(1.0 - sq(out_from_middle), 0.0)));
    float light = 0.66 + u_depth * (0.56 * dot(normal, KEY_LIGHT) - 0.35);
    light += 0.42 * u_depth * sq(1.0 - normal.z) * unit(dot(v_own, vec2(0.6, -0.7)));  // bounced from below
    vec3 colour = lit(u_colour, light);
#if SYMBOL
    vec3 own = u_turn * normal;
    vec4 symbol = texture(u_symbol, 0.5 + own.xy * vec2(0.88, -0.88)) * step(0.0, own.z);
    colour = symbol.rgb * unit(0.45 + 0.8 * light) + colour * (1.0 - symbol.a);
#endif
    vec2 from_gleam = mat2(0.8, -0.6, 0.6, 0.8) * (v_own - vec2(-0.4, 0.56)) / vec2(0.27, 0.16);
    float drawn = 0.6 * cover(length(from_gleam) - 1.0), soft = 0.9 * bump(length(from_gleam), 0.0, 1.35);
    float gleam = mix(drawn, soft, step(1.0, u_depth));
    colour = mix(colour, vec3(1.0), unit(gleam * u_specular));
    o_colour = paint(colour, cover(out_from_middle - 1.0));
#ifdef VEIL
    o_colour *= u_veil;
#endif
}
