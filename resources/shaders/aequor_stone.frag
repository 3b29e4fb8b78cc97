// One column: a block to a cell, on bedrock.
#include "aequor_common.glsl"
uniform float u_flourish;
flat in vec4 v_first;  // the column, its top, and the tops to its left and right
flat in vec4 v_second;  // how cracked its top course is

vec3 bedrock(vec2 p) {
    vec2 own = p / u_tool;
    float strata = own.y * 2.6;
#if !DRAFT
    strata += 0.9 * mottle(vec2(own.x * 0.7, own.y));
#endif
    float light = 0.36 + 0.13 * luck(vec2(floor(strata), 3.0)) + 0.1 * fract(strata) + 0.1 * own.y;
    return lit(mix(u_stone, vec3(0.42, 0.33, 0.38), 0.6), light + 0.35 * fade(0.05, 0.16, -p.y));
}

vec3 block(vec2 p, float top) {
    vec2 size = vec2(1.0, u_tall), cell = vec2(v_first.x, floor(p.y / u_tall)), own = p - (cell + 0.5) * size;
    float edge = rounded_box(own, size / 2.0 - 0.02, 0.1), bevel = smoothstep(-0.13, -0.02, edge);
    vec2 facing = own / size * 2.0;
    float light = 0.64 + 0.11 * luck(cell) + 0.05 * facing.y - 0.16 * unit((top - p.y) / (6.0 * u_tall * u_tool));
    light += bevel * dot(facing * abs(facing), vec2(-0.14, 0.2));
#if !DRAFT
    light += 0.08 * (mottle(p * vec2(2.2, 7.0)) - 0.5);
#endif
    vec3 tint = u_stone * mix(vec3(1.0), vec3(1.0, 0.9, 0.86), luck(cell.yx + 7.0));
    return mix(lit(tint, light), lit(u_stone, 0.12), 0.8 * inside(-edge) * unit(0.12 / u_pixel));
}

float crack(vec2 p, float top) {
    vec2 own = vec2(p.x - v_first.x - 0.5, (top - p.y) / u_tall);
    float shift = luck(vec2(v_first.x, 5.0)), zigzag = abs(fract(own.y * 2.3 + shift) - 0.5) - 0.25;
    float down = own.x + 0.6 * zigzag, across = own.y - 0.45 + 0.5 * (abs(fract(p.x * 1.7) - 0.5) - 0.25);
    return max(stroke(down, 0.06 * v_second.x), stroke(across * u_tall, 0.05 * v_second.x)) * step(own.y, 1.0);
}

void main() {
    vec2 p = v_own;
    float top = v_first.y, across = p.x - v_first.x, course = ceil(top / u_tall - 1e-4) * u_tall;
    top += v_second.x * sin(3.14159 * (course - top) / u_tall) * (abs(fract(p.x * 2.4) - 0.5) - 0.4) * 0.7;
    float beside = across < 0.5 ? v_first.z : v_first.w, side = min(across, 1.0 - across);
    float radius = 0.11 * unit((top - beside) * 4.0);
    float outline = length(max(vec2(radius - side, p.y - top + radius), 0.0)) - radius;
    float solid = radius > 0.0 && p.y > top - radius ? inside(outline) : inside(p.y - top);

    vec3 colour = p.y < 0.0 ? bedrock(p) : block(p, top);
    float bare = step(beside, p.y) * fade(0.04, 0.16, side), cap = top - p.y;
    colour = mix(colour, across < 0.5 ? lit(u_stone, 0.95) : lit(u_stone, 0.25), 0.55 * bare * step(0.0, p.y));
    colour *= 1.0 - 0.2 * bump(cap, 0.24, 0.12);
    colour = mix(colour, lit(u_stone, 1.22 - 1.3 * cap), inside(cap - 0.2) * (1.0 - 0.5 * stroke(side, 0.02)));
    colour = mix(colour, u_stone * 0.16, crack(p, course));
    float sweep = (p.x + 0.5 * p.y) / (u_chamber.x + 0.5 * u_chamber.y);
    colour += GOLD * 0.2 * bump(sweep, u_flourish * 1.6 - 0.3, 0.16) * step(0.0, p.y);
    o_colour = paint(colour, solid * above_depths(p.y));
}
