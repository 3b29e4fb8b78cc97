// The stream of a layered pour.
uniform vec3 u_colour;
uniform float u_time, u_specular;
in vec2 v_place;

void main() {
    float across = v_place.x * 1.25;  // the ribbon is wider than the stream, which leaves room to smooth its edge
    float light = 0.74 - 0.14 * across - 0.2 * sq(across);
    float gleam = bump(across, -0.35, 0.3) * (0.65 + 0.35 * sin(v_place.y * 5.0 - u_time * 34.0));
    o_colour = paint(mix(lit(u_colour, light), vec3(1.0), unit(0.45 * gleam * u_specular)), cover(abs(across) - 1.0));
}
