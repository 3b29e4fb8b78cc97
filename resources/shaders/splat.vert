// One of many particles, as a square on the field that they add up to.
uniform vec4 u_box;
in vec2 a_corner;
in vec2 a_place;
in vec3 a_shape;  // its long radius as a vector, and its short radius
in vec2 a_load;  // its weight, and how fresh it is
out vec2 v_offset;
out vec2 v_load;

void main() {
    v_offset = a_corner * 2.0 - 1.0;
    v_load = a_load;
    vec2 across = normalize(vec2(a_shape.y, -a_shape.x)) * a_shape.z;
    vec2 place = a_place + v_offset.x * across + v_offset.y * a_shape.xy;
    gl_Position = vec4((place - u_box.xy) / (u_box.zw - u_box.xy) * 2.0 - 1.0, 0.0, 1.0);
}
