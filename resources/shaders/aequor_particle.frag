// Spray, chips, dust, sparkles and petals, the dots of a jar's guide, and the beads of a partly filled course.
#include "aequor_common.glsl"
uniform vec3 u_lotus;
flat in vec4 v_first;  // x, y, its radius and its angle
flat in vec4 v_second;  // its opacity and its kind

const int SPRAY = 0, CHIP = 1, DUST = 2, SPARKLE = 3, PETAL = 4, DOT = 5, BEAD = 7;

void main() {
    int kind = int(v_second.y + 0.5);
    float size = max(v_first.z, 1e-4);
    vec2 own = (v_own - v_first.xy) / size, p = turned(own, v_first.w);
    float radius = length(own);
    if (kind == SPRAY) {
        o_colour = paint(lit(u_water, 1.15 + 0.2 * own.y), inside((radius - 1.0) * size));
    } else if (kind == CHIP) {
        float edge = max(max(-p.y, dot(p, vec2(0.8, 0.6))), max(dot(p, vec2(-0.87, 0.5)), abs(p.x) - 0.2)) - 0.55;
        float light = 0.6 + 0.2 * own.y + 0.25 * step(0.3 * p.y, p.x) - 0.4 * smoothstep(-0.2, 0.0, edge);
        o_colour = paint(lit(u_stone, light), inside(edge * size));
    } else if (kind == DUST) {
        o_colour = paint(lit(u_stone, 1.1), 0.5 * fade(0.1, 1.0, radius));
    } else if (kind == SPARKLE) {
        float star = 1.0 - sqrt(abs(p.x)) - sqrt(abs(p.y));
        o_colour = over(paint(vec3(1.0), 6.0 * star - 0.4), paint(GOLD, 6.0 * star + 0.8));
    } else if (kind == PETAL) {
        o_colour = paint(lit(u_lotus, 0.9 - 0.3 * p.y), inside(petal(p + vec2(0.0, 1.0), 2.0, 0.5) * size));
    } else if (kind == BEAD) {
        vec3 pearl = mix(lit(u_water, 1.15 + 0.3 * own.y), vec3(1.0), bump(length(own - vec2(-0.25, 0.3)), 0.0, 0.9));
        vec4 held = over(paint(pearl, inside((radius - 0.85) * size)), paint(u_water * 0.4, inside((radius - 1.05) * size)));
        vec4 gap = paint(lit(u_water, 1.3), 0.8 * stroke((radius - 0.6) * size, 0.1 * size));
        o_colour = mix(over(gap, paint(u_water * 0.3, 0.7 * inside((radius - 0.6) * size))), held, v_first.w);
    } else {
        vec3 colour = kind == DOT ? lit(u_water, 1.3) : GOLD;
        o_colour = paint(colour, inside((radius - 1.0) * size));
    }
    o_colour *= v_second.x;
}
