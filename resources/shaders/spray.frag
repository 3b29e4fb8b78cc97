// Particles in the air, as one body with a rounded face.
uniform sampler2D u_field;
uniform vec2 u_texel;
uniform vec3 u_colour;
uniform float u_rim_lightness, u_specular;
in vec2 v_uv;

float density(vec2 shift) { return textureLod(u_field, v_uv + shift * u_texel, 0.0).r; }

void main() {
    float here = density(vec2(0.0));
    vec2 rise = vec2(density(vec2(1.0, 0.0)), density(vec2(0.0, 1.0))) - here;
    vec3 normal = normalize(vec3(-rise * 2.6 / (0.4 + here), 0.6));
    float light = 0.44 + 0.42 * dot(normal, KEY_LIGHT) + u_rim_lightness * bump(here, 0.16, 0.14);
    float gleam = bump(dot(normal, normalize(KEY_LIGHT + vec3(-0.3, 0.0, 0.7))), 1.0, 0.1);
    o_colour = paint(mix(lit(u_colour, light), vec3(1.0), unit(0.5 * gleam * u_specular)), cover(0.16 - here));
}
