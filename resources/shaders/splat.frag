// Adds up to a field: density in red, and density times foam in green.
in vec2 v_offset;
in vec2 v_load;

void main() {
    float near = max(1.0 - dot(v_offset, v_offset), 0.0);
    o_colour = near * near * v_load.x * vec4(1.0, v_load.y, 0.0, 0.0);
}
