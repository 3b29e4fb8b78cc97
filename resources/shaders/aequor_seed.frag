// A bud in its cell, which unfolds into a lotus on the surface, or wilts under it.
#include "aequor_common.glsl"
uniform vec3 u_lotus;
uniform float u_flourish;
flat in vec4 v_first;  // its cell's middle, and how open and how drowned it is
flat in vec4 v_second;  // the height of the water over it

const vec3 LEAF = vec3(0.3, 0.72, 0.36), BUD = vec3(0.98, 0.92, 0.72), PALE = vec3(0.9, 0.93, 0.84), LIMP = vec3(0.66, 0.7, 0.45);
const int PETALS = 7;

vec4 blade(vec2 p, float size, float span, float wide, vec3 base, vec3 tip) {
    float edge = petal(p, span, wide) * size;
    vec3 colour = mix(base, tip, smoothstep(0.15, 0.9, p.y / span)) * (1.0 - 0.25 * p.x);
    return paint(mix(colour, lit(tip, 0.3), 0.8 * inside(-edge - 0.028)), inside(edge));
}

// Bent over, with its bud hanging and its leaves limp. `p` is from its root.
vec4 wilted(vec2 p, float size) {
    vec2 crook = p - vec2(-0.02, 0.72);
    float stalk = crook.y > 0.0 ? abs(length(crook) - 0.22) : length(vec2(p.x + 0.24 - 0.2 * sq(crook.y), min(p.y, 0.0)));
    stalk = (stalk - 0.04) * size;
    vec4 colour = over(paint(LIMP, inside(stalk)), paint(lit(LIMP, 0.1), 0.8 * inside(stalk - 0.028)));
    colour = over(blade(turned(p - vec2(-0.21, 0.42), -2.65), size, 0.46, 0.09, LIMP, LIMP * 0.85), colour);
    colour = over(blade(turned(p - vec2(-0.16, 0.16), 1.8), size, 0.5, 0.08, LIMP, LIMP * 0.85), colour);
    vec2 head = turned(p - vec2(0.2, 0.78), 3.0);
    for (float side = -1.0; side < 2.0; side += 2.0) {
        colour = over(blade(turned(head, 0.36 * side), size, 0.56, 0.11, PALE, mix(PALE, u_lotus, 0.2) * 0.85), colour);
    }
    colour = over(blade(head, size, 0.64, 0.14, PALE, mix(PALE, u_lotus, 0.25)), colour);
    return over(blade(head, size, 0.22, 0.09, LIMP, LIMP), colour);
}

// They grow on their way from `low` to `high`.
vec4 bubbles(vec2 own, float low, float high) {
    float gap = 0.42, number = floor((own.y - low) / gap), radius = min(0.07 + 0.028 * number, 0.16);
    vec2 middle = vec2(0.14 + 0.17 * sin(2.3 * number + 1.0), low + (number + 0.5) * gap), from = own - middle;
    float edge = length(from) - radius, glint = inside(length(from - vec2(-0.3, 0.35) * radius) - 0.25 * radius);
    float opacity = max(max(0.9 * stroke(edge, 0.018), glint), 0.22 * inside(edge));
    return paint(vec3(0.95, 1.0, 1.0), opacity * step(0.0, number) * unit(8.0 * (high - middle.y - radius)));
}

// From a bud, when `opened` is 0, to a lotus. `own` is from its cell's middle.
vec4 living(vec2 own, float opened) {
    float grown = smoothstep(0.0, 1.0, opened), afloat = min(v_second.x - v_first.y, u_tall / 2.0) - 0.12;
    float size = mix(0.92 + 0.3 * (u_tall - 1.0), 1.15, grown) * (1.0 + 0.15 * sin(3.14159 * u_flourish));
    vec2 root = vec2(0.0, mix(-0.44 * size, afloat, grown)), p = (own - root) / size;

    float halo = sq(fade(0.0, 1.2, length(p - vec2(0.0, 0.35)) * size));
    vec4 colour = paint(vec3(1.0, 0.93, 0.7), 0.5 * halo * grown);
    float ends = max(own.y - root.y, 0.1 - u_tall / 2.0 - own.y);
    float stalk = max(abs(own.x - 0.05 * sin(5.0 * (own.y - root.y))) - 0.04, ends);
    colour = over(paint(lit(LEAF, 0.55), inside(stalk)), colour);
    float pad = (length(p * vec2(1.0, 4.0)) - 0.72 * grown) * size / 3.0;
    colour = over(paint(lit(LEAF, 0.6 + 1.5 * p.y), inside(pad) * unit(4.0 * grown)), colour);

    for (int n = 0; n < PETALS; n++) {  // from the outermost, which is the first to unfold
        float rank = float((PETALS - n) / 2), side = n % 2 == 0 ? 1.0 : -1.0;
        float unfolded = smoothstep(0.0, 0.4, opened - 0.1 * float(n));
        vec2 along = turned(p, side * rank * mix(0.055, 0.43, unfolded));
        vec3 base = mix(BUD, vec3(1.0, 0.97, 0.96), unfolded), tip = mix(mix(BUD, u_lotus, 0.3), u_lotus, unfolded);
        float span = mix(0.92 - 0.06 * rank, 0.98 - 0.04 * rank, unfolded);
        colour = over(blade(along, size, span, 0.22, base, tip), colour);
    }
    for (float side = -1.0; side < 2.0; side += 2.0) {
        vec2 along = turned(p, side * mix(0.42, 1.6, smoothstep(0.0, 0.3, opened)));
        colour = over(blade(along, size, 0.62, 0.15, LEAF * 0.8, LEAF * 1.15), colour);
    }
    float heart = (length((p - vec2(0.0, 0.17)) * vec2(1.0, 1.3)) - 0.15) * size;
    colour = over(paint(lit(GOLD, 0.6 + p.y), inside(heart) * smoothstep(0.7, 1.0, opened)), colour);
    return colour;
}

void main() {
    float drowned = unit(v_first.w), size = 1.0 + 0.33 * min(u_tall - 1.0, 1.0);
    vec2 own = v_own - v_first.xy;
    o_colour = drowned < 1.0 ? living(own, unit(v_first.z)) * (1.0 - drowned) : vec4(0.0);
    if (drowned > 0.0) {
        float foot = 0.03 - u_tall / 2.0, high = min(v_second.x - v_first.y, 3.0);
        vec4 shade = paint(u_water * vec3(0.1, 0.2, 0.4), 0.5 * fade(0.2, 0.75, length(own - vec2(0.0, foot + 0.55 * size))));
        vec4 plant = over(wilted((own - vec2(0.0, foot)) / size, size), shade);
        o_colour += drowned * over(plant, bubbles(own, foot + size, high));
    }
}
