// A solid look's shelf.
#include "shelf.glsl"
uniform float u_pixel;
in vec3 v_own;
in float v_up;

void main() {
    float top = step(0.95, v_up);
    float light = mix(0.74 + 0.8 * v_own.y + 0.3 * v_up, 0.68 + 0.14 * v_own.z, top);
    o_colour = vec4(lit(material(v_own, top, u_pixel), light), 1.0);
}
