// One of many particles.
uniform mat4 u_matrix;
in vec2 a_corner;
in vec4 a_particle;  // x, y, its radius and its angle
in vec2 a_look;  // its opacity and its kind
out vec2 v_own;  // in radii
flat out vec4 v_particle;
flat out vec2 v_look;

void main() {
    v_own = (a_corner * 2.0 - 1.0) * 1.3;
    v_particle = a_particle;
    v_look = a_look;
    gl_Position = u_matrix * vec4(a_particle.xy + v_own * a_particle.z, 0.0, 1.0);
}
