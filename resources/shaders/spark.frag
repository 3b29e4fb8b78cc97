// A star with four points.
uniform vec4 u_tint;
in vec2 v_uv;

void main() {
    vec2 place = abs(v_uv * 2.0 - 1.0);
    float star = unit((1.0 - sqrt(place.x) - sqrt(place.y)) * 6.0);
    o_colour = u_tint * unit(star + 0.5 * bump(length(place), 0.0, 0.7));
}
