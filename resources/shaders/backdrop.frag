uniform vec3 u_top, u_bottom, u_accent;
uniform float u_glow;
uniform vec2 u_shape;  // the picture's sides, over the longer one
in vec2 v_uv;

void main() {
    vec2 place = (v_uv - vec2(0.5, 0.54)) * u_shape;
    vec3 colour = mix(u_bottom, u_top, v_uv.y);
    colour += u_glow * 0.5 * mix(u_top, u_accent, 0.55) * sq(max(1.0 - dot(place, place) * 3.2, 0.0));
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));  // against banding
    o_colour = vec4(colour + (grain - 0.5) / 255.0, 1.0);
}
