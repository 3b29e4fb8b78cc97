// The rounded outline of cells that are joined to their neighbours.
#include "rinse_common.glsl"
uniform float u_rounding;
in vec2 v_own;
in vec2 v_place;
flat in float v_amount;
flat in int v_joins;  // left, right, above, below, then the corners in reading order

bool joins(int bit) { return ((v_joins >> bit) & 1) == 1; }

// Of the shape that this cell is part of: the way out of it, and how deep in it this point is.
vec3 outline() {
    ivec2 side = ivec2(step(0.0, v_own));
    vec2 outward = vec2(side) * 2.0 - 1.0, gap = 0.5 - abs(v_own);
    bool beside = joins(side.x), stacked = joins(2 + side.y);
    if (beside && stacked) {
        float depth = joins(4 + side.x + 2 * side.y) ? 0.5 : length(gap);
        return vec3(outward * gap / max(length(gap), 1e-4), depth);
    }
    if (beside) return vec3(0.0, outward.y, gap.y);
    if (stacked) return vec3(outward.x, 0.0, gap.x);
    vec2 corner = max(u_rounding - gap, 0.0);
    if (min(corner.x, corner.y) > 0.0) return vec3(outward * normalize(corner), u_rounding - length(corner));
    return gap.x < gap.y ? vec3(outward.x, 0.0, gap.x) : vec3(0.0, outward.y, gap.y);
}

// A rounded edge, lit from above, and a dark line that sets the shape off from any backdrop.
vec4 bevelled(vec3 colour, vec3 edge) {
    float slope = fade(0.03, 0.17, edge.z), facing = dot(edge.xy, TO_LIGHT);
    colour = mix(colour, vec3(1.0), 0.5 * slope * unit(facing));
    colour *= mix(vec3(1.0), vec3(0.56, 0.66, 0.8), slope * unit(0.12 - facing));
    colour *= mix(vec3(1.0), vec3(0.42, 0.52, 0.7), inside(edge.z - 0.022 - 0.5 * u_pixel) * unit(0.07 / u_pixel));
    return paint(colour, inside(0.5 * u_pixel - edge.z));
}
