// A rectangle in the plane z = 0 of some frame.
uniform mat4 u_matrix;
uniform vec4 u_box;  // left, bottom, right, top
in vec2 a_corner;
out vec2 v_own;
out vec2 v_uv;

void main() {
    v_uv = a_corner;
    v_own = mix(u_box.xy, u_box.zw, a_corner);
    gl_Position = u_matrix * vec4(v_own, 0.0, 1.0);
}
