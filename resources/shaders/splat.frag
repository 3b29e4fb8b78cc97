// Adds up to a field: density in red, and that of freshly landed liquid in green.
uniform sampler2D u_coverage;
in vec2 v_offset;
in vec2 v_load;

void main() {
    float density = sq(max(1.0 - dot(v_offset, v_offset), 0.0)) * v_load.x;
#if WALLED
    density /= texelFetch(u_coverage, ivec2(gl_FragCoord.xy), 0).r;
#endif
    o_colour = density * vec4(1.0, v_load.y, 0.0, 0.0);
}
