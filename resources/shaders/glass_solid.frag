// A solid look's glass: FRONT is drawn over the contents, and the rest behind them.
#include "vessel.glsl"
uniform vec3 u_eye;  // in the tube's frame
uniform mat3 u_facing;
in vec3 v_own;
in vec3 v_normal;

void main() {
    vec3 normal = normalize(v_normal), to_eye = normalize(u_facing * (u_eye - v_own));
    float facing = abs(dot(normal, to_eye)), edge = sq(1.0 - facing);
    vec3 glass = mix(u_glass, vec3(1.0, 0.9, 0.5), u_glow);
    float lip = fade(0.06, 0.1, u_height - v_own.y);
    glass = mix(glass, GOLD, lip * u_finished);
#if FRONT
    // Seen through the wall's own thickness, near the outline, glass is at its brightest.
    float wall = 0.13 * fade(0.47, 0.54, facing) + 0.75 * edge * (1.0 - facing);
    vec4 colour = paint(glass, 0.015 + u_rim * wall * (1.0 + u_glow) + lip * (0.3 + 0.3 * normal.y + 0.5 * u_finished));
    // Two tall lamps beside the camera, which turn with the tube so that they streak it at any tilt.
    vec3 axis = u_facing[1], side = normalize(cross(axis, to_eye) + 1e-4);
    float around = dot(normal, side), level = 1.0 - smoothstep(0.1, 0.75, abs(dot(normal, axis)));
    float lamps = 0.42 * fade(0.06, 0.115, abs(around + 0.5)) + 0.2 * bump(around, 0.66, 0.07);
    lamps = (lamps + 0.07 * bump(around, -0.3, 0.45)) * level * mix(0.5, 1.0, v_own.y / u_height);
    lamps *= smoothstep(0.1, 0.3, u_height - v_own.y) + lip;
    lamps += lip * bump(dot(normal, normalize(KEY_LIGHT + to_eye)), 1.0, 0.12);
    lamps += 0.35 * lip * bump(dot(normal, KEY_LIGHT), 1.0, 0.5);
    lamps += 0.3 * bump(dot(normal, vec3(0.42, -0.66, 0.62)), 1.0, 0.03);
    o_colour = over(paint(vec3(1.0), lamps * u_specular), colour);
#else
    o_colour = paint(glass, 0.07 + 0.16 * edge * u_rim + (0.22 + 0.5 * u_finished) * lip + 0.2 * u_glow);
#endif
}
