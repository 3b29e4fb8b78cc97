// Drawn once for each size and style, so it can afford detail.
uniform vec3 u_top, u_bottom, u_accent;
uniform float u_glow, u_scenery;
uniform vec2 u_shape;  // the picture's sides, over the longer one
uniform sampler2D u_picture;  // the scenery, if it is PAINTED, with its first row at the top
in vec2 v_uv;

vec3 dice(vec2 cell) { return fract(sin(dot(cell, vec2(12.99, 78.23))) * vec3(437.5, 219.3, 751.9)); }

// Scattered bubbles, at most one to a cell.
float bubbles(vec2 place, float cells, float share, float size) {
    vec2 grid = place * cells + 40.0;
    vec3 roll = dice(floor(grid) + cells);
    float radius = size * (0.45 + 0.55 * fract(roll.z * 9.0));
    float out_from = length(fract(grid) - 0.5 - (roll.xy - 0.5) * (0.96 - 2.0 * radius)) / radius;
    return step(roll.z, share) * fade(0.88, 1.0, out_from) * (0.5 + 0.5 * sq(sq(out_from)));
}

void main() {
    vec2 place = (v_uv - vec2(0.5, 0.54)) * u_shape;
    vec3 colour = mix(u_bottom, u_top, v_uv.y), light = mix(u_top, u_accent, 0.6);
    float glow = u_glow * 0.55 * sq(max(1.0 - dot(place, place) * 3.2, 0.0));
#if PAINTED
    colour += (1.0 - colour) * light * glow;
    vec4 scenery = texture(u_picture, vec2(v_uv.x, 1.0 - v_uv.y));
    colour = mix(colour, scenery.rgb, scenery.a * u_scenery);
#else
    float ray = atan(place.x + 0.16, 0.95 - place.y);
    float rays = sq(0.5 + 0.3 * sin(ray * 23.0) + 0.2 * sin(ray * 41.0 + 1.0)) * sq(v_uv.y);
    float aside = smoothstep(0.25, 0.9, length(v_uv * 2.0 - 1.0));
    float drift = 0.2 * bubbles(place, 7.0, 0.4, 0.27) + 0.3 * bubbles(place, 17.0, 0.16, 0.16);
    glow += u_scenery * (0.3 * rays + (drift + 0.7 * bubbles(place, 31.0, 0.07, 0.07)) * aside);
    colour += (1.0 - colour) * light * glow;
    for (int wave = 0; wave < 3; wave++) {
        float order = float(wave);
        float crest = 0.15 - 0.042 * order + 0.011 * sin(place.x * (13.0 + 3.0 * order) + 2.4 * order);
        float below = crest - v_uv.y * u_shape.y / max(u_shape.y, 0.75);
        colour = mix(colour, light, u_scenery * cover(-below) * (0.07 + 0.1 * bump(max(below, 0.0), 0.0, 0.05)));
    }
#endif
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));  // against banding
    o_colour = vec4(colour + (grain - 0.5) / 255.0, 1.0);
}
