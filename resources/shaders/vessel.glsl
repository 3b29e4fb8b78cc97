// What is known of the tube that is being drawn. Lengths are tube widths, in the tube's frame.
uniform sampler2D u_vessel;
uniform vec4 u_vessel_box;
uniform float u_height;
uniform vec3 u_glass;
uniform float u_rim, u_specular;
uniform float u_glow, u_finished;

const vec3 GOLD = vec3(1.0, 0.8, 0.25);
const float WALL = 0.07;

// The distance to the inside wall, negative within it; and the place across the tube, from -1 to 1.
vec2 vessel(vec2 own) { return textureLod(u_vessel, uv_in(u_vessel_box, own), 0.0).rg; }
