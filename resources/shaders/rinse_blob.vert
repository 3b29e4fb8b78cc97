// One of many drops, as a square on the field that they add up to.
uniform vec4 u_field_box;
uniform float u_stretch;
in vec2 a_corner;
in vec2 a_middle;
in vec3 a_seen;  // its opacity, size and dirt
in vec4 a_state;  // how much it falls, slides and clings to walls, and its weight
in float a_bare;
out vec2 v_offset;
out vec2 v_place;
flat out vec3 v_seen;
flat out vec4 v_state;
flat out float v_bare;

void main() {
    float fall = a_state.x * u_stretch, slide = a_state.y;
    vec2 reach = vec2(1.0 - 0.32 * fall + 0.14 * slide, 1.0 + 0.3 * fall - 0.18 * slide) * a_seen.y;
    v_offset = a_corner * 2.0 - 1.0;
    v_place = a_middle + vec2(0.0, 0.13 * slide - 0.08 * fall) + v_offset * reach;
    v_seen = a_seen;
    v_bare = a_bare;
    v_state = vec4(fall, a_state.yzw);
    gl_Position = vec4((v_place - u_field_box.xy) / (u_field_box.zw - u_field_box.xy) * 2.0 - 1.0, 0.0, 1.0);
}
