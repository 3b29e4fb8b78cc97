// A flat look's shelf.
#include "shelf.glsl"
uniform float u_stretch;  // from its middle to its outermost tubes
uniform float u_pixel;
in vec2 v_own;

void main() {
    vec2 corner = vec2(abs(v_own.x) - u_stretch - 0.62, abs(v_own.y + THICK / 2.0) - THICK / 2.0 + 0.1);
    float light = 0.82 + 1.0 * v_own.y + 0.25 * bump(v_own.y, -0.04, 0.035);
    vec3 colour = lit(material(vec3(v_own, 0.0), 0.0, u_pixel), light);
    o_colour = paint(colour, 0.5 - (length(max(corner, 0.0)) - 0.1) / u_pixel);
}
