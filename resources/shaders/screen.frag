// The finished picture, with its corners rounded as a device's are.
uniform sampler2D u_picture;
uniform vec4 u_box;
uniform float u_corner;
uniform vec3 u_colour;
in vec2 v_own;
in vec2 v_uv;

void main() {
    vec2 beyond = abs(v_own - (u_box.xy + u_box.zw) / 2.0) - abs(u_box.zw - u_box.xy) / 2.0 + u_corner;
    float inside = unit(u_corner + 0.5 - length(max(beyond, 0.0)) + step(u_corner, 0.0));
#if PICTURE
    o_colour = paint(texture(u_picture, v_uv).rgb, inside);
#else
    o_colour = paint(u_colour, inside);
#endif
}
