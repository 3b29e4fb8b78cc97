// One of many scraps and sparks, in a plane that faces the camera.
uniform mat4 u_matrix;
in vec2 a_corner;
in vec3 a_place;  // and its turn
in vec3 a_size;  // half its sides, and 1 for a spark
in vec4 a_tint;
out vec2 v_own;
out vec4 v_tint;
out float v_spark;

void main() {
    v_own = a_corner * 2.0 - 1.0;
    v_tint = a_tint;
    v_spark = a_size.z;
    vec2 out_to = v_own * a_size.xy, turn = vec2(cos(a_place.z), sin(a_place.z));
    gl_Position = u_matrix * vec4(a_place.xy + out_to.x * turn + out_to.y * vec2(-turn.y, turn.x), 0.0, 1.0);
}
