// The light that liquid throws into the wall of its tube, and a little beyond.
#include "liquid.glsl"
in vec2 v_own;

void main() {
    float wall = vessel(v_own).x, beyond = max(wall, 0.0);
    vec3 place = level(vec3(v_own, 0.0));
    vec4 colour = layered(place, 0.04 + 1.5 * beyond).paint;
    float wet = smoothstep(-0.02, 0.1 + beyond, u_surface + rock(place.x) - place.y) * unit((u_height - v_own.y) * 8.0);
    float light = 0.38 * fade(SIDE - 0.02, SIDE, wall) + 0.5 * sq(unit(1.0 - beyond / 0.27));
    o_colour = paint(tone(colour.rgb, 0.3), light * wet * (1.0 - colour.a) * unit(1.0 + wall * 30.0));
    o_colour.a *= 0.75;
}
