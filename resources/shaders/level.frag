// Adds to a field of particles the density that level liquid would have.
uniform vec3 u_plane;  // the way up, and the surface's height along it
uniform float u_reach, u_weight;
in vec2 v_own;

void main() {
    o_colour = vec4(u_weight * unit(0.5 + (u_plane.z - dot(v_own, u_plane.xy)) / u_reach), 0.0, 0.0, 0.0);
}
