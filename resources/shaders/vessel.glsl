// What is known of the tube that is being drawn. Lengths are tube widths, in the tube's frame.
uniform sampler2D u_vessel;
uniform vec4 u_vessel_box;
uniform float u_height;
uniform vec3 u_glass;
uniform float u_rim, u_specular;
uniform float u_glow, u_finished;

const vec3 GOLD = vec3(1.0, 0.8, 0.25);
const float SIDE = 0.09, BASE = 0.18;  // how thick the glass is drawn

// The distance to the inside wall, negative within it; the place across the tube, from -1 to 1; and the way out.
vec4 vessel(vec2 own) { return textureLod(u_vessel, uv_in(u_vessel_box, own), 0.0); }

#if !DRAFT
uniform sampler2D u_behind;  // the picture before any tube was drawn
uniform vec2 u_bend;  // the tube's x axis, in pixels

// What lies behind the tubes, this far from the pixel along the tube's axes.
vec3 behind(vec2 shift) {
    vec2 pixel = gl_FragCoord.xy + shift.x * u_bend + shift.y * vec2(-u_bend.y, u_bend.x);
    return texelFetch(u_behind, clamp(ivec2(pixel), ivec2(0), textureSize(u_behind, 0) - 1), 0).rgb;
}
#endif
