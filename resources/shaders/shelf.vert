// A round slab, whose two halves are drawn apart.
uniform mat4 u_matrix;
uniform float u_stretch;
in vec3 a_position;
in vec3 a_normal;
out vec3 v_own;
out float v_up;

void main() {
    v_own = vec3(a_position.x + sign(a_position.x) * u_stretch, a_position.yz);
    v_up = a_normal.y;
    gl_Position = u_matrix * vec4(v_own, 1.0);
}
