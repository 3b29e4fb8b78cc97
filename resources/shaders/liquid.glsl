// Layers in a tube. A `level` place is along the board's axes, from the tube's origin.
#include "vessel.glsl"
#include "hidden.glsl"
uniform vec2 u_up;  // the board's, in the tube's frame
uniform float u_joins[LAYERS];  // where each layer begins
uniform vec4 u_colours[LAYERS];  // each with how hidden it is
uniform vec4 u_top_colour;
uniform float u_seed;  // so that no two tubes have the same bubbles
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

struct Layer {
    vec4 paint;
    float above, below;  // how far the place is from the join under it, and from the join or surface over it
};

// Joins are a pixel wide, and `blur` more.
Layer layered(vec3 place, float blur) {
    float depth = max(u_surface - place.y, 0.0), height = place.y - rock(place.x) / (1.0 + depth);
    float sharp = 1.0 / max(fwidth(height) + 0.03 * u_stir + blur, 1e-4);
    Layer found = Layer(u_colours[0], 2.0, min(depth, 2.0));
    for (int layer = 1; layer < LAYERS; layer++) {
        float past = clamp(height - u_joins[layer], -2.0, 2.0), share = unit(0.5 + past * sharp);
        found.paint = mix(found.paint, u_colours[layer], share);
        found.above = mix(found.above, abs(past), share);
        found.below = mix(min(found.below, abs(past)), found.below, share);
    }
    return found;
}

vec3 colour_of(vec4 paint, vec2 own) {
#if VEILED
    return mix(paint.rgb, smoke(own), paint.a);
#else
    return paint.rgb;
#endif
}

// The liquid, seen from the side. `pooled` is 1 where the base gathers the light.
vec3 body_colour(Layer layer, vec2 own, float across, float pooled, float light) {
    light += 0.42 * sq(unit(1.0 - layer.above)) - 0.5 * sq(unit(1.0 - 1.1 * layer.below)) + 0.8 * pooled;
#if !DRAFT
    light += 0.55 * bump(across, 0.64, 0.24);  // the far wall's highlight, which the liquid magnifies
    // It is a lens, in which what lies behind is mirrored.
    vec3 bent = behind(vec2(-across * (0.9 + 0.8 * sq(across)), 0.0));
    bent -= behind(vec2(0.0, 0.5 * u_height) - own);  // only its detail counts, so a colour is the same on any backdrop
    light += clamp(dot(bent, vec3(0.8)), -0.14, 0.14);
    // Caustics: ribbons of light, which the liquid's roundness crowds towards its edges.
    vec2 wave = vec2(across * (1.5 + sq(across)) + u_seed, own.y * 2.1);
    wave += 0.8 * sin(wave.yx * vec2(1.3, 1.5) + 1.0);
    float ribbons = 1.0 - abs(sin(wave.x + 0.6 * wave.y));
    light += (0.42 * sq(ribbons) * (0.55 + 0.45 * sin(wave.y * 1.7)) - 0.08) * (1.0 - sq(across));
#endif
    return juice(colour_of(layer.paint, own), across, light * (1.0 - 0.65 * layer.paint.a) - 0.2 * layer.paint.a);
}

// At most one bubble to each cell of a grid, in this share of the cells.
vec3 bubbled(vec3 colour, vec2 grid, float share, float largest) {
    vec3 dice = fract((floor(grid.xyx) + u_seed) * vec3(0.1372, 0.2719, 0.1931));
    dice = fract((dice + dot(dice, dice.yzx + 19.19)) * (dice.zxy + 7.7));
    float size = largest * (0.4 + 0.6 * sq(dice.y)) * unit((share - dice.z) * 12.0);
    vec2 from_middle = (fract(grid) - 0.5 - (dice.xy - 0.5) * (0.95 - 2.0 * largest)) / (size + 1e-4);
    float out_from = dot(from_middle, from_middle), within = unit((1.0 - out_from) * 4.0);
    vec2 from_gleam = from_middle - vec2(-0.33, 0.38);
    colour = mix(colour, tone(colour, 1.2), within * (0.15 + out_from));
    return mix(colour, vec3(1.0), within * (0.3 * out_from + 0.8 * unit(1.3 - 9.0 * dot(from_gleam, from_gleam))));
}

// A few bubbles cling to the glass. While the liquid is stirred, more rise, to foam under the surface.
vec3 aerated(vec3 colour, vec2 own, vec3 place, float depth) {
#if !DRAFT
    colour = bubbled(colour, own * 4.0, 0.26, 0.17);
#endif
#if STIRRED && !DRAFT
    vec2 grid = place.xy * 6.0;
    grid.y -= u_time * (4.0 + 3.5 * fract(floor(grid.x) * 0.618));
    colour = bubbled(colour, grid, u_stir * (1.0 - 0.4 * depth), 0.26);
#endif
#if STIRRED
    colour = mix(colour, u_foam.rgb, u_foam.a * u_stir * sq(unit(1.0 - depth / (u_foam_width * 1.5 + 1e-4))));
#endif
    return colour;
}

#if PARTICLES
uniform sampler2D u_field;
uniform vec4 u_field_box;
uniform float u_reach, u_rim_lightness;
uniform float u_lean;  // the slope at which gravity lays the liquid

// How far outside the body of particles a place is, up to half a reach; and how fresh the liquid is there.
vec2 body(vec2 own) {
    vec2 field = textureLod(u_field, uv_in(u_field_box, own), 0.0).rg;
    return vec2((0.5 - field.r) * u_reach, field.g / (field.r + 0.02));
}

// Liquid that has just landed plunges into the layer below, and then withdraws to its own.
Layer mingled(vec3 place, float fresh) {
    place.y -= u_lean * (place.x - u_chord.x);
    Layer found = layered(place, 0.0);
    found.paint = mix(found.paint, u_top_colour, smoothstep(0.2, 0.3, fresh));
    return found;
}

vec3 frothed(vec3 colour, vec2 own, vec3 place, vec2 here) {
    float froth = unit(1.5 * here.y) * sq(unit(1.0 + here.x / (u_foam_width * 1.5 + 1e-4)));
    return aerated(mix(colour, u_foam.rgb, u_foam.a * froth), own, place, max(u_surface - place.y, 1.5 * u_foam_width));
}
#endif
