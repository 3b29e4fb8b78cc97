// One of many rectangles, each with twelve numbers whose meaning is up to the fragment shader.
uniform mat4 u_matrix;
in vec2 a_corner;
in vec4 a_box;  // left, bottom, right, top
in vec4 a_first;
in vec4 a_second;
in vec4 a_third;
out vec2 v_own;
flat out vec4 v_first;
flat out vec4 v_second;
flat out vec4 v_third;

void main() {
    v_own = a_box.xy * (1.0 - a_corner) + a_box.zw * a_corner;  // exact at the edges, so that neighbours meet
    v_first = a_first;
    v_second = a_second;
    v_third = a_third;
    gl_Position = u_matrix * vec4(v_own, 0.0, 1.0);
}
