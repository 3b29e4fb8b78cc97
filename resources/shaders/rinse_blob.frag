// Adds up to a field: density in red, then dirt and opacity, each weighted by alpha.
// Blobs in neighbouring cells add up to exactly 1 between them, so a pool is even and its surface is flat.
#include "rinse_common.glsl"
in vec2 v_offset;
in vec2 v_place;
flat in vec3 v_seen;
flat in vec4 v_state;
flat in float v_bare;

// What the solid cells would add here if they were drops. Leaving that out of the whole makes water meet them.
float solid_share() {
    vec2 cell = floor(v_place - 0.5), between = smoothstep(0.0, 1.0, v_place - 0.5 - cell);
    vec2 above = cell + 0.5 + vec2(between.x, 0.0);
    return mix(solids_at(above).r, solids_at(above + vec2(0.0, 1.0)).g, between.y);
}

void main() {
    float tail = 1.0 + 0.9 * v_state.x * unit(0.1 - v_offset.y);
    float along = max(v_offset.y, -v_offset.y * (1.0 + 0.75 * v_bare));
    float density = fade(0.0, 1.0, abs(v_offset.x) * tail) * fade(0.0, 1.0, along) * v_state.w;
    float say = density * density;  // so that a drop's dirt stays its own
    o_colour = vec4(density / max(1.0 - v_state.z * solid_share(), 0.02), say * v_seen.z, say * v_seen.x, say);
}
