// A lump, which shrinks and cracks as its amount falls.
#include "rinse_cell.glsl"
uniform vec3 u_grime;

void main() {
    vec4 noise = noise_at(v_place);
    float broken = 1.0 - v_amount, turn = atan(v_own.y, v_own.x + 1e-6), seed = dot(v_place - v_own, vec2(1.7, 2.9));
    float lumps = 0.018 * sin(5.0 * turn + seed) + 0.014 * sin(8.0 * turn - 2.0 * seed);
    vec2 own = v_own / (1.0 - 0.35 * broken);
    ivec2 side = ivec2(step(0.0, v_own));
    bool beside = joins(side.x), stacked = joins(2 + side.y);
    // It is pressed against the tiles that it touches, so that a plug looks tight.
    vec2 reach = 0.465 + 0.06 * vec2(beside, stacked);
    float edge = rounded_box(own, reach, beside || stacked ? 0.24 : 0.36) + lumps;
    float crack = abs(noise.a - 0.5) - 0.75 * broken;
    vec2 slope = own * 2.0 * smoothstep(-0.35, 0.0, edge) + 0.45 * (noise.ag - 0.5);
    vec3 colour = lit(u_grime * vec3(1.0, 0.86, 0.8), 0.62 + 0.33 * dot(slope, TO_LIGHT));
    colour *= 1.0 - 0.22 * smoothstep(0.86, 0.92, noise.g);
    vec2 wet = own - vec2(-0.15, -0.25);
    colour += 0.38 * fade(0.05, 0.11, length(vec2(0.55 * wet.x, 1.3 * (wet.y + 0.35 * wet.x))));
    colour = mix(colour, u_grime * 0.3, 0.8 * inside(-edge - 0.035));
    o_colour = paint(colour, inside(edge) * (broken > 0.0 ? smoothstep(-0.04, 0.0, crack) : 1.0));
}
