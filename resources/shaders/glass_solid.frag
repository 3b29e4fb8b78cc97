// A solid look's glass: FRONT is drawn over the contents, and the rest behind them. RIM is the bead at its mouth.
#include "glass.glsl"
uniform vec3 u_eye;  // in the tube's frame
uniform mat3 u_facing;
in vec3 v_own;
in vec3 v_normal;

float inner_at(vec3 own) { return vessel(vec2(length(own.xz), own.y)).x; }

void main() {
    vec3 normal = normalize(v_normal), ray = normalize(v_own - u_eye), to_eye = -(u_facing * ray);
#if RIM
    o_colour = rim_colour(normal);
#else
    vec3 axis = u_facing[1], side = normalize(cross(axis, to_eye) + 1e-4);
    float facing = abs(dot(normal, to_eye)), around = dot(normal, side), rise = dot(normal, axis);
    float out_from = sqrt(unit(1.0 - sq(facing)));
#if FRONT
    float outer = 0.52 * (out_from - 1.0), base = unit(-1.6 * rise) * unit(1.5 - v_own.y);
#if DRAFT
    float inner = outer + SIDE + (BASE - SIDE) * base;
    inner = max(inner, min(0.13 - v_own.y, 0.1));
#else
    // How near the ray comes to the inside, on its way to the tube's middle.
    float middle = clamp(-dot(v_own.xz, ray.xz) / max(dot(ray.xz, ray.xz), 0.05), 0.0, 1.0);
    float inner = min(inner_at(v_own + ray * middle * 0.4), inner_at(v_own + ray * middle * 0.9));
#endif
    vec2 way = vec2(around, 1.25 * rise - 0.7 * unit(0.6 - 3.0 * v_own.y));  // all of a flat base counts as underneath
    vec4 colour = wall_colour(inner, outer, way, unit(0.5 + inner * 90.0));
#if DRAFT
    colour = over(colour, paint(glass_colour(), 0.03 + 0.07 * sq(sq(around)) + 0.1 * u_glow));
#endif
    // Two tall lamps beside the camera, which turn with the tube so that they streak it at any tilt.
    float turn = around * inversesqrt(max(1.0 - sq(rise), 0.05)), bore = length(v_own.xz);
    o_colour = over(lamps(vec2(turn + 0.56, turn - 0.69) * bore, vec2(1.0), v_own.y), colour);
#else
    o_colour = far_wall(around, vec2(around * (0.45 * sq(sq(sq(out_from))) - 0.3), 0.0));
#endif
#ifdef OWN_MESH  // which has no bead: its top takes the bead's place
    float lip = (FRONT == 1 ? 0.75 : 0.45) * fade(0.06, 0.1, u_height - v_own.y);
    o_colour = over(paint(mix(glass_colour(), GOLD, u_finished), lip), o_colour);
#endif
#endif
}
