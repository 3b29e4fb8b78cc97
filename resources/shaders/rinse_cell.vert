// One of many cells.
uniform mat4 u_matrix;
in vec2 a_corner;
in vec4 a_cell;  // x, y, its amount, and a bit for each neighbour that it joins
out vec2 v_own;  // from its middle
out vec2 v_place;
flat out float v_amount;
flat out int v_joins;

void main() {
    v_own = a_corner - 0.5;
    v_place = a_cell.xy + a_corner;
    v_amount = a_cell.z;
    v_joins = int(a_cell.w + 0.5);
    gl_Position = u_matrix * vec4(v_place, 0.0, 1.0);
}
