// The sheet of liquid that a stream throws up around itself.
uniform vec3 u_colour;
uniform float u_time, u_strength;
in vec2 v_own;  // from where the stream lands

void main() {
    float out_from_stream = abs(v_own.x) - 0.55 * max(v_own.y, 0.0);
    float points = 0.5 + 0.5 * cos(v_own.x / (0.3 + v_own.y) * 19.0 + sin(u_time * 17.0) * 1.3);
    float height = u_strength * (0.07 + 0.13 * sq(points)) * (0.85 + 0.15 * sin(u_time * 29.0 + v_own.x * 9.0));
    float inside = cover(v_own.y - height) * cover(out_from_stream - 0.2);
    o_colour = paint(tone(u_colour, 0.4 + 2.5 * v_own.y), 0.92 * inside * smoothstep(-0.07, 0.0, v_own.y));
}
