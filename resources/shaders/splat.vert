uniform vec4 u_box;
uniform float u_radius;
in vec2 a_corner;
in vec4 a_particle;  // where, its weight, and how much it foams
out vec2 v_offset;
out vec2 v_load;

void main() {
    v_offset = a_corner * 2.0 - 1.0;
    v_load = a_particle.zw;
    vec2 place = (a_particle.xy + v_offset * u_radius - u_box.xy) / (u_box.zw - u_box.xy);
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
