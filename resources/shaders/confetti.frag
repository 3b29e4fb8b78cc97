// A scrap of paper, or a star with four points.
in vec2 v_own;
in vec4 v_tint;
in float v_spark;

void main() {
    vec2 place = abs(v_own);
    float star = unit((1.0 - sqrt(place.x) - sqrt(place.y)) * 6.0) + 0.5 * bump(length(place), 0.0, 0.7);
    o_colour = paint(v_tint.rgb, v_tint.a * mix(cover(max(place.x, place.y) - 0.85), unit(star), v_spark));
}
