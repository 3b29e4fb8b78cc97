// A bathroom: the pipes that feed the nozzle's rail, and a tub of foam under the board.
#include "rinse_common.glsl"
uniform vec3 u_tile, u_nozzle, u_water;
uniform vec2 u_room;  // free of the HUD: beside the board, and above and below it
uniform float u_size;  // of the nozzle
uniform float u_opacity;
in vec2 v_own;

const vec3 DUCK = vec3(1.0, 0.82, 0.16), BEAK = vec3(1.0, 0.48, 0.12);

float luck(float seed) { return fract(sin(seed * 12.99) * 437.5); }

vec4 shape(vec3 colour, float light, float distance) { return paint(lit(colour, light), inside(distance)); }

vec4 oval(vec2 p, vec2 reach, vec3 colour) {
    vec2 own = p / reach;
    float light = 0.74 + 0.22 * dot(own, TO_LIGHT) - 0.1 * dot(own, own);
    return shape(colour, light, (length(own) - 1.0) * min(reach.x, reach.y));
}

// `across` runs from -1 to 1 over its width.
vec4 pipe(float across, float radius, float ends) {
    float light = 0.6 - 0.2 * across - 0.25 * sq(across) + 0.55 * bump(across, -0.4, 0.35);
    return shape(STEEL, light, max((abs(across) - 1.0) * radius, ends));
}

// An arch from one end of the rail to the other, with a valve and a gauge. The origin is the rail's middle.
vec4 plumbing(vec2 p, float rise, float size) {
    float reach = u_board.x / 2.0 + 0.06 * u_size, radius = 0.15 * size;
    float line = rounded_box(p - vec2(0.0, rise), vec2(reach, 2.0 * rise), 0.7 * size);
    vec4 colour = pipe(-line / radius, radius, p.y - 0.1 * size);
    colour = over(pipe((abs(p.x) - reach) / (1.4 * radius), 1.4 * radius, abs(p.y) - 0.2 * size), colour);
    vec2 top = p + vec2(0.0, rise);
    colour = over(pipe(top.y / (1.4 * radius), 1.4 * radius, abs(abs(abs(top.x) - 0.42 * reach) - 0.72 * size) - 0.09 * size), colour);

    vec2 wheel = (top + vec2(0.42 * reach, 0.0)) / size;
    float out_by = length(wheel), spoke = out_by * abs(mod(atan(wheel.y, wheel.x) + 0.3, 1.2566) - 0.6283) - 0.055;
    colour = over(shape(u_nozzle, 0.5, max(spoke, out_by - 0.5) * size), colour);
    float round_rim = dot(wheel / max(out_by, 1e-3), TO_LIGHT) * (out_by - 0.5) / 0.1;
    colour = over(shape(u_nozzle, 0.72 + 0.35 * round_rim, (abs(out_by - 0.5) - 0.1) * size), colour);
    colour = over(oval(wheel * size, vec2(0.15 * size), GOLD), colour);

    vec2 dial = top - vec2(0.42 * reach, 0.0), own = dial / size;
    colour = over(oval(dial, vec2(0.58 * size), GOLD), colour);
    float arc = inside((abs(length(own) - 0.32) - 0.055) * size) * inside((own.y - 0.1) * size);
    vec3 face = mix(vec3(0.97), own.x > 0.18 ? u_nozzle : u_water, arc);
    float needle = length(own - vec2(0.5, -0.86) * clamp(dot(own, vec2(0.5, -0.86)), 0.0, 0.33)) - 0.03;
    face = mix(face, vec3(0.12, 0.14, 0.25), inside(min(needle, length(own) - 0.07) * size));
    return over(paint(face, inside((length(own) - 0.46) * size)), colour);
}

vec4 duck(vec2 p, float size) {
    vec4 colour = oval(p - vec2(0.42, -0.42) * size, vec2(0.15, 0.22) * size, DUCK);
    colour = over(oval(p - vec2(0.03, -0.24) * size, vec2(0.52, 0.36) * size, DUCK), colour);
    colour = over(oval(p - vec2(0.12, -0.27) * size, vec2(0.26, 0.15) * size, DUCK * vec3(1.0, 0.9, 0.6)), colour);
    colour = over(oval(p - vec2(-0.53, -0.68) * size, vec2(0.17, 0.075) * size, BEAK), colour);
    colour = over(oval(p - vec2(-0.2, -0.74) * size, vec2(0.28 * size), DUCK), colour);
    return over(oval(p - vec2(-0.3, -0.8) * size, vec2(0.048 * size), vec3(0.1)), colour);
}

vec4 foam(vec2 p, float reach, float size, float seed) {
    vec4 colour = vec4(0.0);
    float gap = 0.42 * size;
    for (float near = -2.0; near < 3.0; near++) {
        float number = floor(p.x / gap) + near, radius = size * (0.24 + 0.2 * luck(number + seed));
        vec2 middle = vec2((number + 0.5) * gap, -0.14 * size * luck(number + seed + 40.0));
        if (abs(middle.x) + radius < reach) colour = over(oval(p - middle, vec2(radius), mix(vec3(1.0), u_water, 0.1)), colour);
    }
    return colour;
}

// The origin is the middle of its rim.
vec4 tub(vec2 p, float size) {
    float reach = u_board.x / 2.0 + 0.45 * u_size, deep = 1.5 * size;
    vec4 colour = foam(p + vec2(0.0, 0.24 * size), reach - 0.3 * size, size, 7.0);
    colour = over(duck(p - vec2(0.55 * reach, -0.22 * size), 1.05 * size), colour);
    colour = over(foam(p + vec2(0.0, 0.06 * size), reach, 0.75 * size, 1.0), colour);
    colour = over(oval(vec2(abs(p.x) - reach + 1.5 * size, p.y - deep), vec2(0.26, 0.3) * size, GOLD), colour);
    float bowl = max(rounded_box(p + vec2(0.0, deep), vec2(reach - 0.22 * size, 2.0 * deep), 1.3 * size), -p.y);
    float light = 0.74 - 0.1 * p.x / reach - 0.3 * smoothstep(-0.6 * size, 0.0, bowl) * unit(p.y / size) - 0.3 * bump(p.y / size, 0.2, 0.25);
    colour = over(shape(mix(u_tile, u_water, 0.25), light + 0.2 * bump(p.y / size, 0.6, 0.12) * fade(-0.7, 0.2, p.x / reach), bowl), colour);
    return over(shape(u_tile, 0.8 - 1.3 * p.y / size, rounded_box(p - vec2(0.0, 0.06 * size), vec2(reach, 0.17 * size), 0.17 * size)), colour);
}

void main() {
    vec2 p = v_own - vec2(u_board.x / 2.0, 0.0);
    float usual = (u_board.x + 1.0) / 10.0, size = min(usual, (u_room.y + 0.2) / 3.0);
    o_colour = vec4(0.0);
    if (size > 0.45 * usual) {
        float rise = min(u_room.y - 0.5 * size, 1.9 * size);
        o_colour = p.y < 0.0 ? plumbing(p + vec2(0.0, 1.25 * u_size), rise, size) : tub(p - vec2(0.0, u_board.y + 0.2 + 1.45 * size), size);
    }
    o_colour *= u_opacity;
}
