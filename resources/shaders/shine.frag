// A slanting band of light that runs up a finished vessel.
#include "vessel.glsl"
uniform float u_at;  // its height
in vec2 v_own;

void main() {
    float along = v_own.y - 0.55 * v_own.x - u_at;
    float light = 0.7 * bump(along, 0.0, 0.5) + 0.45 * bump(along, -0.62, 0.12);
    o_colour = paint(vec3(1.0), light * fade(0.03, 0.08, vessel(v_own).x) * step(v_own.y, u_height));
}
