// The two edges of a stream.
uniform mat4 u_matrix;
in vec3 a_position;
in vec2 a_place;  // across from -1 to 1, and the length gone
out vec2 v_place;

void main() {
    v_place = a_place;
    gl_Position = u_matrix * vec4(a_position, 1.0);
}
