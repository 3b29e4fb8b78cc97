// Spray, suds, crumbs and sparkles, and the dots and ring of a guide.
#include "rinse_common.glsl"
uniform vec3 u_water;
uniform vec3 u_grime;
in vec2 v_own;
flat in vec4 v_particle;
flat in vec2 v_look;

const int SPRAY = 0, SUD = 1, CRUMB = 2, SPARKLE = 3, DOT = 4, RING = 5;

float within(float radii) { return inside(radii * v_particle.z); }

void main() {
    int kind = int(v_look.y + 0.5);
    float radius = length(v_own), angle = v_particle.w, shine = bump(length(v_own + 0.35), 0.0, 0.4);
    vec2 turned = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * v_own;
    vec3 guide = mix(mix(u_water, vec3(1.0), 0.7), GOLD, unit(angle));
    if (kind == SPRAY) {
        o_colour = paint(lit(u_water, 1.0 + shine), within(radius - 1.0));
    } else if (kind == SUD) {
        float skin = 0.35 + 0.6 * smoothstep(0.55, 0.9, radius) + shine;
        vec3 colour = mix(vec3(1.0), u_water, 0.35 * smoothstep(0.8, 1.0, radius));
        o_colour = paint(colour, unit(skin) * within(radius - 1.0));
    } else if (kind == CRUMB) {
        float edge = rounded_box(turned, vec2(0.95, 0.75), 0.55);
        o_colour = paint(lit(u_grime, 0.55 + 0.3 * dot(v_own, TO_LIGHT)), within(edge));
    } else if (kind == SPARKLE) {
        float star = 1.0 - sqrt(abs(turned.x)) - sqrt(abs(turned.y));
        o_colour = over(paint(vec3(1.0), 7.0 * (star - 0.05)), paint(GOLD * vec3(1.0, 0.9, 0.5), 7.0 * (star + 0.14)));
    } else if (kind == DOT) {
        o_colour = over(paint(guide, within(radius - 0.8)), paint(guide * 0.3, 0.5 * within(radius - 1.1)));
    } else {
        float ring = abs(length(v_own * vec2(1.0, 2.6)) - 0.85) * mix(1.0, 0.45, abs(v_own.y) / max(radius, 1e-4));
        o_colour = over(paint(guide, within(ring - 0.08)), paint(guide * 0.3, 0.6 * within(ring - 0.14)));
    }
    o_colour *= v_look.x;
}
