// A picture, whose first row is its top, times a tint.
uniform sampler2D u_picture;
uniform vec4 u_tint;
in vec2 v_uv;

void main() { o_colour = texture(u_picture, vec2(v_uv.x, 1.0 - v_uv.y)) * u_tint; }
