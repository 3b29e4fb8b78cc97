// The carved back wall under its arcade, and the two shafts.
#include "aequor_common.glsl"
uniform vec3 u_wall;

float to_course(float y) { return (fract(y / u_tall + 0.5) - 0.5) * u_tall; }

// Flights of steps that cross in diamonds, as a stepwell's do.
float stairs(vec2 p) {
    vec2 own = vec2(p.x - floor(u_chamber.x / 2.0), p.y / u_tall) * 3.0;
    float tread = floor(abs(mod(own.x, 12.0) - 6.0)), under = mod(tread - own.y, 6.0);
    return 0.055 - 0.022 * under;
}

vec3 carved(vec2 p, float aside) {
    vec4 column = column_at(p.x);
    float across = fract(p.x), light = 0.5 + 0.2 * unit(p.y / u_chamber.y);
#if !DRAFT
    light += stairs(p) * unit(1.5 - 8.0 * u_pixel) + 0.04 * luck(floor(p / vec2(1.0, u_tall)));
#endif
    light -= 0.3 * fade(0.0, 0.6, across) * fade(-0.7, 0.0, p.y - column.y + across * 0.6);
    light -= 0.14 * fade(0.0, 0.3, 1.0 - across) * fade(-0.4, 0.0, p.y - column.z);
    light -= 0.12 * fade(0.0, 0.5, p.y - column.x);
    vec3 colour = mix(lit(u_wall, light), lit(u_wall, 1.0), 0.5 * stroke(to_joint(p), 0.022));
    float depth = unit((u_chamber.y - p.y) / min(u_chamber.y, 5.0));
    vec3 shaft = mix(u_wall * 0.42, vec3(0.04, 0.025, 0.08), depth) * (1.0 - 0.5 * bump(aside, 0.5, 0.6));
    shaft += u_wall * 0.14 * stroke(to_course(p.y), 0.02) * unit(p.y / u_chamber.y);
    return mix(colour, shaft, inside(-aside));
}

vec4 arcade(vec2 p, float span) {
    float bays = max(floor(span / (1.9 * u_tool) + 0.5), 1.0), bay = span / bays / u_tool;
    vec2 own = vec2((fract(p.x / span * bays + bays / 2.0) - 0.5) * bay, p.y / u_tool);
    float wide = 0.33 * bay, rise = max(own.y - 0.95, 0.0);
    float arch = max(length(vec2(abs(own.x) + 0.3, rise)) - wide - 0.3, 0.42 - own.y);
    float merlon = petal(vec2((fract(own.x / bay * 3.0 + 0.5) - 0.5) * bay / 3.0, own.y - 1.95), 0.72, 0.22);
    float solid = max(min(own.y - 2.3, merlon), -arch);
    float light = 0.72 + 0.14 * fade(0.08, 0.13, arch) + 0.2 * bump(own.y, 2.18, 0.14) + 0.2 * bump(own.y, 0.3, 0.14);
    light -= 0.25 * bump(own.y, 2.0, 0.1) + 0.3 * bump(own.y, 0.08, 0.14);
    vec4 gallery = paint(u_wall * 0.3, 0.25 * step(own.y, 2.0));
    return over(paint(lit(mix(u_wall, u_stone, 0.3), light), inside(solid * u_tool)), gallery);
}

void main() {
    vec2 p = v_own;
    float middle = u_chamber.x / 2.0, aside = abs(p.x - middle) - middle, eaves = u_chamber.y + 0.15;
#if ARCADE
    o_colour = arcade(p - vec2(middle, eaves), u_chamber.x + 2.5);
#else
    float pier = 0.62 - 0.3 * bump(aside, 1.0, 0.12) - 0.3 * stroke(to_course(p.y), 0.03);
    o_colour = vec4(mix(carved(p, aside), lit(mix(u_wall, u_stone, 0.4), pier), inside(1.0 - aside)), 1.0);
#endif
    o_colour *= inside(aside - 1.25) * above_depths(p.y);
}
