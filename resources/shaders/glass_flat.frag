// A flat look's glass: FRONT is drawn over the contents, and the rest behind them.
#include "glass.glsl"
uniform vec2 u_mouth;  // its left and right
in vec2 v_own;

const float BEAD = 0.095;  // the rim's radius

void main() {
    vec4 found = vessel(v_own);
    vec2 way = found.zw;
    float inner = found.x, across = found.y, below_mouth = cover(v_own.y - u_height);
    float outer = inner - SIDE - (BASE - SIDE) * sq(unit(-way.y)) * (2.0 + way.y) * unit(1.5 - v_own.y);
    vec2 from_lip = vec2(v_own.x - clamp(v_own.x, u_mouth.x - 0.07, u_mouth.y + 0.07), v_own.y - u_height);
    float lip = length(from_lip) - BEAD, in_glass = cover(outer) * below_mouth;
#if FRONT
    vec4 colour = wall_colour(inner, outer, way, cover(-inner));
#if DRAFT
    colour = over(colour, paint(u_glass, 0.03 + 0.07 * sq(sq(across))));
#else
    colour = over(paint(u_glass * 0.2, 0.3 * bump(u_height - v_own.y, BEAD, 0.09)), colour);  // the rim's shadow
#endif
    vec2 seen = clamp(vec2(-way.x, way.x) * 1.8 - 0.6, 0.0, 1.0);  // reflections keep their distance from the wall
    colour = over(lamps(inner + vec2(0.135, 0.07), seen, v_own.y), colour) * in_glass;
    float round_rim = (2.0 * v_own.x - u_mouth.x - u_mouth.y) / (u_mouth.y - u_mouth.x + 0.3);
    vec2 slope = from_lip / BEAD;
    vec3 normal = vec3(slope, sqrt(unit(1.0 - dot(slope, slope))));
    normal.x += 0.6 * round_rim * normal.z;
    normal.z *= 1.0 - 0.2 * sq(round_rim);
    float in_lip = cover(lip);
    o_colour = mix(colour, rim_colour(normal), in_lip);
#else
    float outside = min(length(vec2(max(outer, 0.0), max(v_own.y - u_height, 0.0))), max(lip, 0.0));
    float halo = sq(unit(1.0 - outside / 0.21));
    vec4 around = paint(vec3(1.0, 0.93, 0.62), 0.75 * halo * u_glow);
    float thickness = 0.5 * sq(unit(1.0 + inner / 0.2)) - 5.0 * max(inner, 0.0);
    vec2 bend = vec2(thickness * way.x - 0.3 * across, 0.3 * thickness * way.y);
    o_colour = mix(around, far_wall(clamp(across, -1.0, 1.0), bend), in_glass);
#endif
}
