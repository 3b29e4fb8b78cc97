// A flat look's liquid, in layers or as a body of particles.
#include "liquid.glsl"
in vec2 v_own;

void main() {
    vec2 found = vessel(v_own);
    float wall = found.x, across = clamp(found.y, -1.0, 1.0);
    vec3 place = level(vec3(v_own, 0.0));
    float light = 0.7 - 0.1 * across - 0.2 * sq(sq(across)) - 0.1 * bump(wall, 0.0, 0.12);
    light += sunlit(place) + 0.1 * bump(across, 0.3, 0.5);
    vec3 colour = layered(place);
#if PARTICLES
    vec2 here = body(v_own);
    float depth = -here.x;
    colour = mingled(place, here.y);
    colour = frothed(lit(colour, light + 1.15 * u_rim_lightness * fade(0.14, 0.24, depth / u_reach)), place, here);
#else
    float meniscus = 0.05 * sq(unit(1.0 + wall / 0.16)) * unit(u_chord.y * 4.0) * sq(u_up.y);
    float depth = u_surface + swell(place) + meniscus - place.y;
    colour = aerated(lit(colour, light + 0.4 * fade(0.045, 0.075, depth)), place, depth);
#endif
    o_colour = paint(colour, cover(-depth) * cover(wall - 0.004) * cover(v_own.y - u_height));
}
