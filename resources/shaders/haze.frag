// A soft light or shadow around an upright line.
uniform vec2 u_spine;  // the line's ends
uniform float u_reach;
uniform vec4 u_tint;
in vec2 v_own;

void main() {
    float away = length(vec2(v_own.x, v_own.y - clamp(v_own.y, u_spine.x, u_spine.y)));
    o_colour = u_tint * bump(away, 0.0, u_reach);
}
