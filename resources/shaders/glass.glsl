// The shading that flat and solid glass share.
#include "vessel.glsl"
uniform float u_streaks;  // how strong the lamps' reflections are
uniform vec4 u_cast;  // the colour that the lowest unit throws into the base, and how strongly

vec3 glass_colour() { return mix(u_glass, vec3(1.0, 0.9, 0.5), u_glow); }

// On a light backdrop the glass is dark, to give it an outline. Within that it is still pale.
vec3 pale_glass() { return glass_colour() / max(max(glass_colour().g, glass_colour().b), max(glass_colour().r, 0.5)); }

// The wall, seen through its own thickness. `inner` and `outer` are the distances to its two faces, negative within
// them, and `way` points out of the tube.
vec4 wall_colour(float inner, float outer, vec2 way, float in_wall) {
    float share = unit(inner / max(inner - outer, 1e-3)), low = sq(unit(-way.y));
    float lamp = abs(dot(way, vec2(-0.86, 0.5)));  // it enters on one side, and leaves on the other
    vec3 body = mix(pale_glass() * vec3(0.68, 0.84, 1.0), u_cast.rgb, u_cast.a * low);
    vec4 colour = paint(body, in_wall * (0.18 + 0.2 * share + low * (0.14 + 0.36 * u_cast.a)));
    float strength = 0.3 + 0.7 * u_rim, outline = bump(outer, -0.008, 0.038) * (0.6 + 0.35 * lamp);
#if !DRAFT && !defined(OWN_MESH)  // a coarse mesh's normals would break these thin lines
    float caught = 0.34 * bump(inner, 0.012, 0.022) + 0.7 * low * bump(share, 0.5, 0.2) * bump(way.x, 0.15, 0.75);
    colour = over(paint(mix(body, vec3(1.0), 0.75), caught * strength), colour);
#endif
    return over(paint(glass_colour(), outline * strength), colour);
}

// The long reflections of a broad lamp on the left and a narrow one on the right.
// `aside` is the distance from each, and `seen` how much of it shows here.
vec4 lamps(vec2 aside, vec2 seen, float y) {
    float down = u_height - y, high = y / u_height, width = 0.052 * smoothstep(-0.25, 0.9, y) * (0.7 + 0.3 * high);
    float along = max(0.32 - down, 0.0);  // its top is rounded
    float broad = unit((width - length(vec2(aside.x, along))) * 60.0) * (0.16 + 0.5 * sq(high)) * unit(y * 4.0);
    float narrow = 0.0;
#if !DRAFT
    narrow = 0.36 * bump(aside.y, 0.0, 0.028) * unit(down * 3.0 - 0.8) * unit(y * 4.0) * (1.0 - 0.6 * high);
    broad += 0.12 * bump(aside.x, 0.0, 0.14) * high * unit(down * 3.0 - 0.5);
#endif
    vec4 light = paint(mix(pale_glass(), vec3(1.0), 0.7), dot(vec2(broad, narrow), seen) * u_streaks * u_specular);
    return light * vec4(1.0, 1.0, 1.0, 0.75);  // in part it adds to what is behind, which so keeps its colour
}

// The round rim, by its normal in the camera's frame.
vec4 rim_colour(vec3 normal) {
    vec3 glass = mix(pale_glass() * vec3(0.8, 0.92, 1.0), GOLD, u_finished);
    float edge = unit(1.7 * sq(1.0 - abs(normal.z))), sky = bump(normal.y, 0.55, 0.3) * (1.0 - 0.4 * normal.x);
    float light = unit(0.85 * sky + 0.7 * bump(normal.y, -0.55, 0.22));
    float gleam = 1.4 * bump(dot(normal, vec3(-0.4, 0.53, 0.75)), 1.0, 0.07);
    vec4 bead = paint(tone(glass, 1.3 * light - 0.2), 0.42 + 0.5 * light + 0.55 * u_finished);
    bead = over(paint(mix(glass_colour(), GOLD, u_finished), 0.9 * edge), bead);
    return over(paint(vec3(1.0), gleam * u_specular), bead);
}

// The far wall. It bends what lies behind it, most of all near the outline and in the base.
vec4 far_wall(float across, vec2 bend) {
    float sheen = 0.06 + 0.13 * sq(sq(across)) + 0.07 * bump(across, 0.3, 0.16) + 0.14 * u_glow;
    vec4 colour = paint(pale_glass() * vec3(0.75, 0.88, 1.0), sheen);
#if !DRAFT
    colour = over(colour, paint(behind(bend), 0.8));
#endif
    return colour;
}
