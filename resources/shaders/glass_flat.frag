// A flat look's glass: FRONT is drawn over the contents, and the rest behind them.
#include "vessel.glsl"
uniform vec2 u_mouth;  // its left and right
in vec2 v_own;

void main() {
    vec2 found = vessel(v_own);
    float wall = found.x, across = found.y, below_mouth = cover(v_own.y - u_height);
    vec2 from_lip = vec2(v_own.x - clamp(v_own.x, u_mouth.x - 0.085, u_mouth.y + 0.085), v_own.y - u_height);
    float lip = length(from_lip) - 0.07;
#if FRONT
    float in_wall = cover(wall - WALL) * cover(-wall);
    float sheen = 0.34 + 0.45 * bump(wall, WALL, 0.045) + 0.14 * bump(across, -1.0, 0.6);
    vec4 colour = paint(u_glass, in_wall * sheen * (0.4 + 0.6 * u_rim));
    float along = smoothstep(0.3, 0.9, v_own.y) * smoothstep(0.14, 0.3, u_height - v_own.y);
    float streaks = 0.36 * cover(abs(across + 0.56) - 0.1) + 0.13 * cover(abs(across - 0.7) - 0.04);
    streaks *= along * mix(0.55, 1.0, v_own.y / u_height);
    streaks += 0.3 * bump(wall, -0.09, 0.045) * bump(across, 0.45, 0.6) * (1.0 - smoothstep(0.15, 0.4, v_own.y));
    colour = over(paint(vec3(1.0), streaks * u_specular), colour) * below_mouth;
    vec3 bead = lit(mix(u_glass, GOLD, u_finished), 0.66 + from_lip.y * 5.0 + 0.3 * bump(across, -0.56, 0.4));
    o_colour = over(paint(bead, 0.94 * cover(lip)), colour);
#else
    float outside = min(length(vec2(max(wall - WALL, 0.0), max(v_own.y - u_height, 0.0))), max(lip, 0.0));
    float halo = sq(unit(1.0 - outside / 0.24));
    vec4 around = mix(paint(vec3(0.0, 0.0, 0.06), 0.2 * halo), paint(vec3(1.0, 0.93, 0.62), 0.75 * halo), u_glow);
    vec4 within = paint(u_glass, 0.07 + 0.09 * sq(across) + 0.1 * u_glow);
    o_colour = mix(around, within, cover(wall - WALL) * below_mouth);
#endif
}
