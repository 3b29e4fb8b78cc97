// The ground that the well is sunk in, with pavilions on its roof and palms beside it.
#include "aequor_common.glsl"
uniform vec3 u_wall;
uniform vec2 u_room;  // free of the HUD: beside the chamber, and above and below it
uniform float u_opacity;

const vec3 LEAF = vec3(0.2, 0.56, 0.42), LAMP = vec3(1.0, 0.78, 0.36);

vec4 shape(vec3 colour, float light, float distance) { return paint(lit(colour, light), inside(distance)); }

// An open pavilion under a dome, about 1 across and 1.55 high. It stands on the origin.
vec4 pavilion(vec2 place, float size) {
    vec2 p = place / size;
    vec3 stone = mix(u_wall, u_stone, 0.55);
    float x = abs(p.x), arch = length(vec2(abs(mod(x + 0.14, 0.28) - 0.14) + 0.06, max(p.y - 0.34, 0.0))) - 0.155;
    float hall = rounded_box(p - vec2(0.0, 0.25), vec2(0.44, 0.35), 0.0), within = max(arch, max(0.1 - p.y, x - 0.4));
    vec4 colour = shape(stone, 0.6 - 0.15 * p.x - 0.4 * bump(p.y, 0.6, 0.12), hall * size);
    colour = over(paint(mix(LAMP, u_wall * 0.6, unit(1.9 * p.y - 0.1)), inside(within * size)), colour);
    float rise = unit((p.y - 0.72) / 0.66), wide = 0.4 * (sqrt(1.0 - sq(min(rise * 1.5 - 0.28, 1.0))) + 0.6 * rise * (1.0 - rise) * step(0.4, rise) * (rise - 0.4));
    float dome = max(max(0.7 * (x - wide), 0.7 - p.y), p.y - 1.38), across = p.x / max(wide, 0.01);
    float ribs = 0.07 * cos(9.0 * asin(clamp(across, -1.0, 1.0)));
    float finial = min(length(p - vec2(0.0, 1.39)) - 0.045, petal(p - vec2(0.0, 1.28), 0.28, 0.022));
    colour = over(shape(GOLD, 0.7 - 5.0 * p.x, finial * size), colour);
    colour = over(shape(u_water * 0.8, 0.62 - 0.3 * across - 0.15 * sq(across) + 0.3 * rise + ribs, dome * size), colour);
    colour = over(shape(GOLD, 0.65 - 0.6 * p.x, rounded_box(p - vec2(0.0, 0.72), vec2(0.39, 0.03), 0.02) * size), colour);
    float eaves = max(abs(p.y - 0.64) - 0.05, 0.7 * (x - 0.5 + 1.4 * (p.y - 0.64)));
    return over(shape(stone, 0.85 - 0.25 * p.x + 2.0 * (p.y - 0.64), eaves * size), colour);
}

// About 1.4 high, and leaning to the right.
vec4 palm(vec2 place, float size) {
    vec2 p = place / size, crown = p - vec2(0.14, 1.0);
    float trunk = max(abs(p.x - 0.14 * sq(p.y)) - 0.036 + 0.014 * p.y, max(p.y - 1.0, -p.y));
    vec4 colour = shape(mix(u_wall, u_stone, 0.4), 0.35 + 0.2 * fract(p.y * 14.0), trunk * size);
    for (float frond = -3.0; frond < 4.0; frond++) {
        vec2 along = turned(crown + vec2(0.0, 1.3 * sq(crown.x)), 0.5 * frond + 0.08);
        float notches = 0.018 * fract(along.y * 22.0 - 18.0 * abs(along.x));
        colour = over(shape(LEAF, 0.42 + 0.5 * along.y + 0.12 * sign(along.x), (petal(along, 0.46, 0.065) + notches) * size), colour);
    }
    return colour;
}

vec4 ground(vec2 p, float aside, float surface) {
    vec2 own = p / u_tool;
    float strata = own.y * 0.7 + 0.8 * mottle(own * vec2(0.22, 0.3));
    float light = 0.3 + 0.14 * luck(vec2(floor(strata), 3.0)) + 0.08 * fract(strata);
    vec2 cell = floor(own / 1.3), from = (fract(own / 1.3) - 0.3 - 0.4 * luck(cell + 3.0)) * vec2(1.0, 1.5);
    float pebble = inside((length(from) - 0.5 * (luck(cell) - 0.55)) * u_tool);
    vec3 colour = lit(mix(u_stone, u_wall, 0.68), light + pebble * (0.16 + 0.6 * from.y));
    float turf = surface - p.y - u_tool * (0.3 + 0.1 * abs(sin(own.x * 4.0)));
    colour = mix(colour, lit(LEAF, 0.6), inside(turf));
    colour = mix(colour, vec3(0.04, 0.025, 0.08), inside(abs(aside - 0.5) - 0.5));
    float deepest = u_bottom - u_room.y - 0.6 * u_tool;
    return paint(colour, inside(p.y - surface) * smoothstep(deepest, mix(deepest, 0.0, 0.75), p.y));
}

void main() {
    float middle = u_chamber.x / 2.0, surface = u_chamber.y + 0.15, roof = surface + 2.1 * u_tool;
    vec2 p = vec2(abs(v_own.x - middle), v_own.y);
    float size = min((u_room.y + 0.6 * u_tool) / 1.55, 0.27 * (u_chamber.x + 2.5)), side = sign(v_own.x - middle);
    o_colour = ground(v_own, p.x - middle, surface);
    if (p.y > surface && u_room.x > 3.5 * u_tool) {
        o_colour += over(palm(p - vec2(middle + 3.0 * u_tool, surface), 2.3 * u_tool), palm(p - vec2(middle + 5.2 * u_tool, surface), 1.6 * u_tool));
    }
    if (p.y > roof && size > 1.4 * u_tool) {
        float corner = middle + 1.25 - 0.4 * size;
        o_colour = palm(p - vec2(0.45 * corner, roof), 0.8 * size);
        o_colour = over(pavilion(vec2(side * (p.x - corner), p.y - roof), 0.66 * size), o_colour);
        o_colour = over(pavilion(v_own - vec2(middle, roof), size), o_colour);
    }
    o_colour *= u_opacity;
}
