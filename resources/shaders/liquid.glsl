// Layers in a tube. A `level` place is along the board's axes, from the tube's origin.
#include "vessel.glsl"
uniform vec2 u_up;  // the board's, in the tube's frame
uniform float u_joins[LAYERS];  // where each layer begins
uniform vec3 u_colours[LAYERS];
uniform vec3 u_top_colour;
uniform float u_surface;
uniform vec2 u_chord;  // the surface's middle and half-length
uniform float u_slope, u_stir, u_time;
uniform vec2 u_impact;  // where a stream lands, and how hard
uniform vec4 u_foam;  // its colour and strength
uniform float u_foam_width;

vec3 level(vec3 own) { return vec3(own.x * u_up.y - own.y * u_up.x, dot(own.xy, u_up), own.z); }

// The first sloshing mode, which meets the glass flat.
float rock(float x) {
#if STIRRED
    float along = clamp((x - u_chord.x) / u_chord.y, -1.0, 1.0);
    return u_slope * min(u_chord.y, 0.5) * along * (1.5 - 0.5 * sq(along));
#else
    return 0.0;
#endif
}

// How far the surface stands above its level.
float swell(vec3 place) {
#if STIRRED
    float from_stream = length(vec2(place.x - u_impact.x, place.z));
    float dent = u_impact.y * (0.055 * bump(from_stream, 0.21, 0.13) - 0.1 * bump(from_stream, 0.0, 0.17));
    float ripples = sin(from_stream * 24.0 - u_time * 19.0) + sin(place.x * 13.0 + place.z * 9.0 + u_time * 11.0);
    return rock(place.x) + dent + 0.009 * u_stir * ripples;
#else
    return 0.0;
#endif
}

vec3 layered(vec3 place) {
    float depth = max(u_surface - place.y, 0.0), height = place.y - rock(place.x) / (1.0 + depth);
    float soft = 0.012 + 0.03 * u_stir;
    vec3 colour = u_colours[0];
    for (int layer = 1; layer < LAYERS; layer++)
        colour = mix(colour, u_colours[layer], unit(0.5 + (height - u_joins[layer]) / (2.0 * soft)));
    return colour;
}

// Light that comes in through the surface, and fades on the way down.
float sunlit(vec3 place) { return 0.2 / (1.0 + 1.2 * max(u_surface - place.y, 0.0)) - 0.06; }

// Foam under the surface, and bubbles that rise to it.
vec3 aerated(vec3 colour, vec3 place, float depth) {
#if STIRRED
#if !DRAFT
    vec2 grid = vec2(place.x * 6.0, place.y * 5.0);
    grid.y -= u_time * (3.5 + 3.0 * fract(floor(grid.x) * 0.618));
    vec3 dice = fract(sin(dot(floor(grid), vec2(12.99, 78.23))) * vec3(437.5, 219.3, 751.9));
    vec2 from_bubble = (fract(grid) - 0.3 - 0.4 * dice.xy) / vec2(6.0, 5.0);
    float size = (0.012 + 0.026 * sq(dice.z)) * unit((u_stir * (1.3 - 0.8 * depth) - dice.x * 0.8) * 4.0);
    float bubble = unit((size - length(from_bubble)) * 110.0) * (0.3 + 0.25 * sq(length(from_bubble) / (size + 1e-4)));
    colour = mix(colour, vec3(1.0), unit(bubble));
#endif
    colour = mix(colour, u_foam.rgb, u_foam.a * u_stir * sq(unit(1.0 - depth / (u_foam_width * 1.5 + 1e-4))));
#endif
    return colour;
}

#if PARTICLES
uniform sampler2D u_field;
uniform vec4 u_field_box;
uniform float u_reach, u_rim_lightness;
uniform float u_lean;  // the slope at which gravity lays the liquid
uniform vec2 u_spout;  // the lip that it pours over, and how far the joins dip there

// How far outside the body of particles a place is, up to half a reach; and how fresh the liquid is there.
vec2 body(vec2 own) {
    vec2 field = textureLod(u_field, uv_in(u_field_box, own), 0.0).rg;
    return vec2((0.5 - field.r) * u_reach, field.g / (field.r + 0.02));
}

// Liquid that has just landed plunges into the layer below, and then withdraws to its own.
vec3 mingled(vec3 place, float fresh) {
    place.y += u_spout.y * bump(place.x, u_spout.x, 0.8) - u_lean * (place.x - u_chord.x);
    return mix(layered(place), u_top_colour, smoothstep(0.2, 0.3, fresh));
}

vec3 frothed(vec3 colour, vec3 place, vec2 here) {
    float froth = unit(1.5 * here.y) * sq(unit(1.0 + here.x / (u_foam_width * 1.5 + 1e-4)));
    return aerated(mix(colour, u_foam.rgb, u_foam.a * froth), place, max(u_surface - place.y, 1.5 * u_foam_width));
}
#endif
