// A bud in its cell, which unfolds into a lotus on the surface, or is crossed out under it.
#include "aequor_common.glsl"
uniform vec3 u_lotus;
uniform float u_flourish;
flat in vec4 v_first;  // its cell's middle, and how open and how drowned it is

const vec3 LEAF = vec3(0.3, 0.72, 0.36), BUD = vec3(0.98, 0.92, 0.72), CROSS = vec3(0.95, 0.1, 0.14);
const int PETALS = 7;

vec4 blade(vec2 p, float size, float span, float wide, vec3 base, vec3 tip) {
    float edge = petal(p, span, wide) * size;
    vec3 colour = mix(base, tip, smoothstep(0.15, 0.9, p.y / span)) * (1.0 - 0.25 * p.x);
    return paint(mix(colour, lit(tip, 0.3), 0.8 * inside(-edge - 0.028)), inside(edge));
}

void main() {
    float opened = unit(v_first.z), drowned = unit(v_first.w), grown = smoothstep(0.0, 1.0, opened);
    float size = mix(0.92 + 0.2 * (u_tall - 1.0), 1.04, grown) * (1.0 + 0.22 * sin(3.14159 * u_flourish));
    vec2 own = v_own - v_first.xy, root = vec2(0.0, mix(-0.44 * size, u_tall / 2.0 - 0.42, grown));
    vec2 p = (own - root) / size;

    float halo = sq(fade(0.0, 1.2, length(p - vec2(0.0, 0.35)) * size));
    o_colour = paint(vec3(1.0, 0.93, 0.7), 0.5 * halo * grown);
    float niche = rounded_box(own, vec2(0.44, u_tall / 2.0 - 0.1), 0.3);
    o_colour = over(paint(vec3(0.07, 0.03, 0.12), 0.38 * inside(niche) * (1.0 - grown)), o_colour);
    float ends = max(own.y - root.y, 0.1 - u_tall / 2.0 - own.y);
    float stalk = max(abs(own.x - 0.05 * sin(5.0 * (own.y - root.y))) - 0.04, ends);
    o_colour = over(paint(lit(LEAF, 0.55), inside(stalk)), o_colour);
    float pad = (length(p * vec2(1.0, 4.0)) - 0.72 * grown) * size / 3.0;
    o_colour = over(paint(lit(LEAF, 0.6 + 1.5 * p.y), inside(pad) * unit(4.0 * grown)), o_colour);

    for (int n = 0; n < PETALS; n++) {  // from the outermost, which is the first to unfold
        float rank = float((PETALS - n) / 2), side = n % 2 == 0 ? 1.0 : -1.0;
        float unfolded = smoothstep(0.0, 0.4, opened - 0.1 * float(n));
        vec2 along = turned(p, side * rank * mix(0.055, 0.43, unfolded));
        vec3 base = mix(BUD, vec3(1.0, 0.97, 0.96), unfolded), tip = mix(mix(BUD, u_lotus, 0.3), u_lotus, unfolded);
        float span = mix(0.92 - 0.06 * rank, 0.98 - 0.04 * rank, unfolded);
        o_colour = over(blade(along, size, span, 0.22, base, tip), o_colour);
    }
    for (float side = -1.0; side < 2.0; side += 2.0) {
        vec2 along = turned(p, side * mix(0.42, 1.6, smoothstep(0.0, 0.3, opened)));
        o_colour = over(blade(along, size, 0.62, 0.15, LEAF * 0.8, LEAF * 1.15), o_colour);
    }
    float heart = (length((p - vec2(0.0, 0.17)) * vec2(1.0, 1.3)) - 0.15) * size;
    o_colour = over(paint(lit(GOLD, 0.6 + p.y), inside(heart) * smoothstep(0.7, 1.0, opened)), o_colour);
    o_colour.rgb = mix(o_colour.rgb, u_water * 0.6 * o_colour.a, 0.45 * drowned);

    vec2 aslant = turned(own, 0.7854);
    vec2 bar = vec2(0.47, 0.095) * (drowned + 0.5 * sin(3.14159 * drowned));
    float crossed = min(rounded_box(aslant, bar, bar.y * 0.8), rounded_box(aslant.yx, bar, bar.y * 0.8));
    vec4 mark = over(paint(CROSS, inside(crossed)), paint(vec3(1.0), inside(crossed - 0.045)));
    o_colour = over(mark * unit(5.0 * drowned), o_colour);
}
