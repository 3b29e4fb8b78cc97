// Lengths are cell widths, from the bottom left of cell (0, 0).
#include "shapes.glsl"
uniform float u_tall;  // a cell's height
uniform float u_tool;
uniform float u_bottom;  // of the bedrock
uniform vec2 u_chamber;
uniform vec3 u_stone;
uniform vec3 u_water;
uniform sampler2D u_columns;
in vec2 v_own;

const vec3 GOLD = vec3(1.0, 0.82, 0.25);

// The top of a column's stone, of that to its left and to its right, and of its water.
vec4 column_at(float x) { return texelFetch(u_columns, ivec2(clamp(x, 0.0, u_chamber.x - 0.5), 0), 0); }

// A line that fades, rather than flickers, where it is thinner than a pixel.
float stroke(float distance, float reach) {
    return inside(abs(distance) - max(reach, 0.5 * u_pixel)) * unit(2.0 * reach / u_pixel);
}

float merged(float a, float b, float reach) { return min(a, b) - sq(max(reach - abs(a - b), 0.0)) / (4.0 * reach); }

vec2 turned(vec2 p, float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p; }

// Pointed at (0, 0) and at (0, span).
float petal(vec2 p, float span, float wide) {
    float radius = (sq(span / 2.0) + sq(wide)) / (2.0 * wide);
    return length(vec2(abs(p.x) + radius - wide, p.y - span / 2.0)) - radius;
}

float luck(vec2 cell) {
    vec2 q = fract(cell * vec2(0.3713, 0.5917) + 0.13) * 23.0;
    return fract(q.x * q.y + q.x * 0.37 + q.y);
}

float mottle(vec2 p) {
    vec2 cell = floor(p), share = smoothstep(0.0, 1.0, p - cell);
    float low = mix(luck(cell), luck(cell + vec2(1.0, 0.0)), share.x);
    return mix(low, mix(luck(cell + vec2(0.0, 1.0)), luck(cell + 1.0), share.x), share.y);
}

// To the nearest edge of a cell.
float to_joint(vec2 p) {
    vec2 size = vec2(1.0, u_tall), away = (0.5 - abs(fract(p / size) - 0.5)) * size;
    return min(away.x, away.y);
}

// The well has no bottom: everything melts into the backdrop.
float above_depths(float y) { return smoothstep(u_bottom, 0.45 * u_bottom, y); }
