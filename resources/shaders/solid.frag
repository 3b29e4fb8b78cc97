// An opaque mesh in one colour: a ball's own shape.
uniform vec3 u_colour;
uniform float u_specular;
in vec3 v_normal;

void main() {
    vec3 normal = normalize(v_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    float light = 0.36 + 0.5 * dot(normal, KEY_LIGHT) + 0.35 * sq(sq(1.0 - abs(normal.z)));
    vec3 colour = lit(u_colour, light);
    float gleam = bump(dot(normal, normalize(KEY_LIGHT + vec3(0.0, 0.0, 1.0))), 1.0, 0.04);
    o_colour = vec4(mix(colour, vec3(1.0), unit(0.6 * gleam * u_specular)), 1.0);
}
