// A flat look's shelf, and the shadow under it.
uniform vec3 u_colour;
uniform float u_stretch;  // from its middle to its outermost tubes
in vec2 v_own;

void main() {
    vec2 place = vec2(max(abs(v_own.x) - u_stretch - 0.56, 0.0), v_own.y + 0.19);
    float light = 0.62 + 1.6 * place.y + 0.3 * bump(place.y, 0.09, 0.04);
    vec4 shadow = paint(vec3(0.0, 0.0, 0.05), 0.35 * bump(length(place + vec2(0.0, 0.15)), 0.0, 0.33));
    o_colour = over(paint(lit(u_colour, light), cover(length(place) - 0.12)), shadow);
}
