// Flat shapes as distances, negative inside, for looks in which all pixels are of one size.
uniform float u_pixel;  // its width

// Like `cover`, but with no derivatives, so that it may be used in a branch.
float inside(float distance) { return unit(0.5 - distance / u_pixel); }

float rounded_box(vec2 place, vec2 reach, float radius) {
    vec2 beyond = abs(place) - reach + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}
