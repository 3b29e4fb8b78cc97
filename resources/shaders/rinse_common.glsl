// Rinse's shaders work in cells, with y down.
#include "shapes.glsl"
uniform vec2 u_board;
uniform sampler2D u_noise;
uniform sampler2D u_solids;

const vec2 TO_LIGHT = vec2(-0.5, -0.866);
const vec3 GOLD = vec3(1.0, 0.8, 0.22);
const vec3 STEEL = vec3(0.66, 0.73, 0.84);

vec4 noise_at(vec2 place) { return textureLod(u_noise, place / 9.0, 0.0); }
vec4 solids_at(vec2 place) { return textureLod(u_solids, (place + 1.0) / (u_board + 2.0), 0.0); }
