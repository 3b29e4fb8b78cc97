// A cork, as a picture of a round one. Its origin is the middle of the mouth that it closes. HEAD is the part above.
uniform vec3 u_colour;
uniform float u_mouth;  // the mouth's radius
uniform float u_squash;  // how much less high than wide a level circle looks
uniform float u_opacity, u_pixel;
in vec2 v_own;

float inside(float distance) { return unit(0.5 - distance / u_pixel); }

void main() {
#if HEAD
    float radius = u_mouth + 0.09, low = 0.07, high = 0.35;
#else
    float radius = u_mouth * (1.0 + 0.45 * min(v_own.y, 0.0)) - 0.005, low = -0.22, high = 0.1;
#endif
    float across = clamp(v_own.x / radius, -1.0, 1.0), bulge = u_squash * radius * sqrt(1.0 - sq(across));
    float up = v_own.y + bulge;  // along the cork, on its near side
    vec2 beyond = vec2(abs(v_own.x) - radius, max(low - up, v_own.y - bulge - high)) + 0.06;
    float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - 0.06;
    float light = 0.76 - 0.14 * across - 0.36 * sq(sq(across)) + 0.16 * bump(across, -0.45, 0.3);
    vec2 grid = vec2(v_own.x, up) * vec2(9.0, 13.0) + 20.0;
    vec2 roll = fract(sin(dot(floor(grid), vec2(12.99, 78.23))) * vec2(437.5, 219.3));
    float pore = fade(0.1, 0.24, length(fract(grid) - 0.25 - 0.5 * roll)) * step(0.4, roll.x);
    vec3 colour = u_colour * (1.0 - 0.3 * pore);
#if HEAD
    light = mix(light, 0.95 - 0.08 * across, inside(high - 0.03 - up));
#else
    light -= 0.12;
#endif
    light -= 0.3 * (1.0 - inside(edge + 0.018));
    o_colour = paint(lit(colour, light), inside(edge) * u_opacity);
}
