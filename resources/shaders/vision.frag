// The finished picture, as it is seen with a colour vision deficiency.
uniform sampler2D u_picture;
uniform mat3 u_below, u_above;  // for linear light, on each side of a plane
uniform vec3 u_plane;

void main() {
    vec3 shown = texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 light = mix(shown / 12.92, pow((shown + 0.055) / 1.055, vec3(2.4)), step(0.04045, shown));
    light = clamp(dot(light, u_plane) > 0.0 ? u_above * light : u_below * light, 0.0, 1.0);
    o_colour = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}
