// Every fragment shader starts with this. Colours go out multiplied by their opacity.
out vec4 o_colour;

const vec3 KEY_LIGHT = vec3(-0.45, 0.6, 0.66);  // in the camera's frame

float sq(float x) { return x * x; }
float unit(float x) { return clamp(x, 0.0, 1.0); }

// From 1 down to 0. A smoothstep with its edges reversed is undefined.
float fade(float low, float high, float x) { return 1.0 - smoothstep(low, high, x); }

// The share of a pixel in which `distance` is negative.
float cover(float distance) { return unit(0.5 - distance / max(fwidth(distance), 1e-5)); }

// 1 at `middle`, falling to 0 at `reach` from it.
float bump(float x, float middle, float reach) { return sq(max(1.0 - sq((x - middle) / reach), 0.0)); }

// The texture coordinates of a place, in a texture that covers a box: left, bottom, right, top.
vec2 uv_in(vec4 box, vec2 place) { return (place - box.xy) / (box.zw - box.xy); }

vec4 paint(vec3 colour, float opacity) { return vec4(colour, 1.0) * unit(opacity); }
vec4 over(vec4 front, vec4 back) { return front + back * (1.0 - front.a); }

// Light from 0 to 1, with the colour itself at 0.7. Shadows deepen the hue instead of greying it.
vec3 lit(vec3 colour, float light) {
    vec3 shadow = colour * (0.3 + 0.3 * colour) + vec3(0.0, 0.0, 0.03);
    return mix(mix(shadow, colour, unit(light / 0.7)), colour * 0.7 + 0.42, unit((light - 0.7) / 0.6));
}

// A clear, coloured material: itself at 0, thick and saturated at -1, full of light at 1.
vec3 tone(vec3 colour, float light) {
    float most = max(max(colour.r, colour.g), max(colour.b, 0.05));
    vec3 hue = colour / most, pure = hue * hue;
    vec3 deep = pure * (0.35 + 0.65 * hue) * most * (0.55 + 0.53 * most) * vec3(0.68, 0.58, 0.66) + vec3(0.01, 0.0, 0.04);
    vec3 bright = mix(hue, pure, 0.3) * (most * (1.36 - 0.36 * most)) + (0.16 + 0.12 * (1.0 - hue)) * most * most + 0.02;
    return mix(colour, light < 0.0 ? deep : bright, min(abs(light), 1.3));
}

// A round body of liquid, `across` it from -1 to 1: a bright core between deep edges. `light` is added to its tone.
vec3 juice(vec3 colour, float across, float light) {
    float out_from = sq(across);
    return tone(colour, light + 0.5 - 0.08 * across - out_from * (2.3 - 0.95 * out_from));
}
