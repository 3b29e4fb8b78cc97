// A mesh, in a frame of its own.
uniform mat4 u_matrix;
uniform mat3 u_facing;  // from the mesh's frame to the camera's
in vec3 a_position;
in vec3 a_normal;
out vec3 v_own;
out vec3 v_normal;

void main() {
    v_own = a_position;
    v_normal = u_facing * a_normal;
    gl_Position = u_matrix * vec4(a_position, 1.0);
}
