// A stream: a round body of its liquid, with gleams that run down it.
uniform vec3 u_colour;
uniform vec2 u_ends;  // the lengths at which its tail and its head are
uniform float u_parting;  // how far its tail has parted into drops
uniform float u_time, u_specular;
in vec4 v_place;

const float BEAD = 0.27;  // the length of each of those

void main() {
    float gone = v_place.z, behind = gone - u_ends.x, half_width = max(v_place.y, 1e-4);
    float beaded = u_parting * fade(1.5 * BEAD, 4.5 * BEAD, behind), in_bead = (fract(behind / BEAD) - 0.5) * BEAD;
    float past_ends = max(max(gone - u_ends.y, -behind) + half_width, 0.0);  // both are round
    float from_middle = length(vec2(v_place.x, max(past_ends, 0.9 * beaded * abs(in_bead))));
    float across = clamp(v_place.x / half_width, -1.0, 1.0), free = smoothstep(-0.15, 0.35, gone);
    float running = sin(gone * 3.1 - u_time * 21.0) + 0.6 * sin(gone * 7.3 - u_time * 44.0);
    float light = 0.15 + free * (0.08 * running + 0.4 * bump(across, 0.5, 0.3));
    vec3 colour = juice(u_colour, across * mix(0.25, 0.85, free), light);
    float gleam = bump(across, -0.42 + 0.05 * running, 0.34) * unit(0.8 + 0.25 * running) * free;
    colour = mix(colour, vec3(1.0), unit(0.72 * gleam * u_specular));
    o_colour = paint(colour, cover(from_middle - half_width) * unit(v_place.w));
}
