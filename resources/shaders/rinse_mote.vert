// One of many motes.
uniform mat4 u_matrix;
in vec2 a_corner;
in vec4 a_mote;  // x, y, its radius and its angle
in vec2 a_look;  // its opacity and its kind
out vec2 v_own;  // in radii
flat out vec4 v_mote;
flat out vec2 v_look;

void main() {
    v_own = (a_corner * 2.0 - 1.0) * 1.3;
    v_mote = a_mote;
    v_look = a_look;
    gl_Position = u_matrix * vec4(a_mote.xy + v_own * a_mote.z, 0.0, 1.0);
}
