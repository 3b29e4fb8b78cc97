// A solid part of a gate or a collar, in the frame of its tube's mouth.
uniform vec3 u_colour;
uniform int u_material;
uniform float u_opacity;
uniform float u_specular;
uniform vec3 u_eye;
uniform float u_half;  // -1 for what lies behind the glass, 1 for the rest, and 0 for both
uniform float u_foot;
uniform float u_window;
in vec3 v_own;
in vec3 v_normal;

const int GLOSS = 0, METAL = 1, CLOTH = 2, SACK = 3, CORK = 4, CLAY = 5, PLASTER = 6, ICE = 7;

float zigzag(float x) { return abs(fract(x) - 0.5) * 2.0; }

void main() {
    bool behind = dot(v_own.xz, u_eye.xz) < 0.0;
    vec2 pane = vec2(v_own.x, v_own.y - clamp(v_own.y, u_foot + 0.6, -0.8));
    float opening = u_window > 0.0 && v_own.z > 0.0 ? length(pane) - 0.42 : 1.0;
    vec3 normal = normalize(v_normal) * (gl_FrontFacing ? 1.0 : -1.0), colour = u_colour;
    float up = v_own.y - u_foot, edge = 1.0 - abs(normal.z);
    float light = 0.36 + 0.5 * dot(normal, KEY_LIGHT) + 0.3 * sq(sq(edge)), opacity = 1.0, shine = 0.0;
#if DRAFT
    if (u_material == ICE) opacity = 0.3 + 0.9 * sq(edge);
    light += u_material == ICE ? 0.3 : u_material == PLASTER ? 0.08 - 0.2 * fract(up * 2.4 + 0.4 * v_own.x) : 0.04;
#else
    float turn = atan(v_own.x, v_own.z + 1e-6);
    float fine = fade(0.02, 0.05, fwidth(v_own.y));  // a grain is left out where pixels are too large for it
    float painted = cover(abs(fract(up / 0.9) - 0.25 - 0.14 * zigzag(turn * 1.6)) - 0.035);

    if (u_material == GLOSS) {
        shine = 0.55;
        light += 0.06;
    } else if (u_material == METAL) {
        shine = 0.9;
        light += 0.2 * sin(6.0 * normal.x + 3.0 * normal.y + 3.6);
    } else if (u_material == CLOTH) {
        light += 0.18 * sq(edge);
    } else if (u_material == SACK) {
        light += 0.09 * fine * sin(turn * 44.0) * sin(v_own.y * 70.0);
    } else if (u_material == CORK) {
        light -= 0.3 * fine * smoothstep(0.4, 0.8, sin(v_own.x * 41.0 + sin(v_own.y * 53.0)) * sin(v_own.z * 47.0));
    } else if (u_material == CLAY) {
        shine = 0.15;
        colour = mix(colour, vec3(0.98, 0.84, 0.62), gl_FrontFacing ? painted : 0.0);
    } else if (u_material == PLASTER) {
        float wound = fract(up * 2.4 + 0.45 * sin(turn) * sin(up * 1.7 + 1.0));
        light += v_own.y < 0.1 ? 0.08 - 0.3 * fade(0.0, 0.2, 1.0 - wound) * fade(0.0, 0.04, wound - 0.96) - 0.08 * wound : 0.0;
    } else {
        shine = 1.0;
        float facet = sin(9.0 * normal.x + 23.0 * normal.y);
        light = 0.8 + 0.3 * facet + 0.3 * edge;
        opacity = 0.3 + 0.1 * facet + 0.9 * sq(edge) + 0.4 * fade(0.0, 0.5, up) + unit(normal.y - 0.5);
    }
#endif
    if (u_half * (behind ? -1.0 : 1.0) < 0.0 || opening < 0.0) discard;
    light -= (gl_FrontFacing ? 0.0 : 0.25) + 0.4 * fade(0.03, 0.06, opening) + 0.15 * fade(0.0, 0.35, up);
    float gleam = bump(dot(normal, normalize(KEY_LIGHT + vec3(0.0, 0.0, 1.0))), 1.0, 0.06);
    o_colour = paint(mix(lit(colour, light), vec3(1.0), unit(shine * gleam * u_specular)), unit(opacity) * u_opacity);
}
