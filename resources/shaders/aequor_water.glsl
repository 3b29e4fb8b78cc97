// The pools and the moving measures share their shading, so that one melts into the other.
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

vec3 water(vec2 p, float distance, float depth) {
    float deep = 1.0 - exp(-max(depth, 0.0) / (2.6 * u_tall));
    vec3 colour = mix(lit(u_water, 0.78), u_water * vec3(0.25, 0.42, 0.68), deep);
    vec2 wavy = p * 2.6 + 0.8 * sin(p.yx * vec2(2.3, 1.9) + p * 0.7);
    float caustic = bump(sin(wavy.x) + sin(wavy.y * 1.3 + wavy.x * 0.4), 0.0, 0.4) * unit(depth);
    float rays = bump(sin(p.x * 2.1 + p.y * 0.7) * sin(p.x * 0.9 + p.y * 0.3), 1.0, 0.8);
    colour += u_shine * (0.045 * caustic + 0.08 * rays * unit(depth)) * (1.0 - deep) * vec3(0.8, 1.0, 1.0);
    colour = mix(colour, lit(u_water, 1.1), 0.3 * stroke(to_joint(p), 0.02) * unit(depth * 4.0));
    colour = mix(colour, lit(u_water, 1.1), 0.5 * fade(0.05, 0.3, -distance));
    return mix(colour, vec3(0.93, 1.0, 1.0), unit(0.75 * u_shine) * inside(-distance - 0.055));
}
