// The finished picture, in a device's bezel.
uniform sampler2D u_picture;
uniform vec4 u_screen;  // its middle and half-size
uniform float u_corner, u_bezel;
in vec2 v_own;

void main() {
    vec2 place = v_own - u_screen.xy, beyond = abs(place) - u_screen.zw + u_corner;
    float outside = length(max(beyond, 0.0)) - u_corner - step(u_corner, 0.0);
    vec3 picture = textureLod(u_picture, 0.5 + vec2(0.5, -0.5) * place / u_screen.zw, 0.0).rgb;
    vec3 body = mix(vec3(0.02, 0.024, 0.04), vec3(0.42, 0.45, 0.5), unit(outside - u_bezel + 2.0));
    o_colour = paint(mix(picture, body, unit(outside + 0.5)), u_bezel + 0.5 - outside);
}
