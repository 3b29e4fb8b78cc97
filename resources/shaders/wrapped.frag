// A flat picture bent round the front of a tube, which is seen from above.
uniform sampler2D u_picture;
uniform vec4 u_art_box;
uniform float u_sag;  // how much lower its middle seems than its sides
uniform vec4 u_cap;  // the colour of its top, if it has one: what lies between its front and its back
in vec2 v_own;

vec4 art(float sag) {
    vec2 place = v_own + vec2(0.0, sag * unit(1.0 - sq(v_own.x / 0.66)));
    vec2 share = uv_in(u_art_box, place);
    return texture(u_picture, vec2(share.x, 1.0 - share.y), -0.4);
}

void main() {
    vec4 front = art(u_sag);
    float behind = max(art(0.0).a, art(-u_sag).a);
    o_colour = front + u_cap * max(behind - front.a, 0.0);
}
