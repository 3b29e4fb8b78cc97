// The two edges of a stream.
uniform mat4 u_matrix;
in vec3 a_position;
in vec4 a_place;  // across and its half-width, both in tube widths; the length gone; and its opacity, unclamped
out vec4 v_place;

void main() {
    v_place = a_place;
    gl_Position = u_matrix * vec4(a_position, 1.0);
}
