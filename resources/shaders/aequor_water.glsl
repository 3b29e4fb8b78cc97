// The pools and the moving measures share their surface, so that one melts into the other.
#include "aequor_common.glsl"
uniform sampler2D u_line;
uniform float u_shine;

// The surface's height and slope, now and to come.
vec4 line_at(float x) {
    vec2 size = vec2(textureSize(u_line, 0));
    return textureLod(u_line, vec2(fract(x) * (size.x - 1.0) + 0.5, floor(x) + 0.5) / size, 0.0);
}

float to_line(vec2 p, vec2 line) { return (p.y - line.x) * inversesqrt(1.0 + sq(line.y)); }

float to_pool(vec2 p, vec4 line) {
    float dry = 0.3 - 12.0 * (line.x - column_at(p.x).x);
    return p.x < 0.0 || p.x >= u_chamber.x ? 9.0 : max(to_line(p, line.xy), dry);
}

vec3 foam() { return mix(lit(u_water, 0.95), vec3(0.93, 1.0, 1.0), unit(0.75 * u_shine)); }
