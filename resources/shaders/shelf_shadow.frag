// The shadow under a shelf.
uniform float u_stretch;
in vec2 v_own;

void main() {
    vec2 away = vec2(max(abs(v_own.x) - u_stretch - 0.2, 0.0), v_own.y + 0.26);
    o_colour = paint(vec3(0.03, 0.0, 0.1), 0.3 * bump(length(away), 0.0, 0.55));
}
