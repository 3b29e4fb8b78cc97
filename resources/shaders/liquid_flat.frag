// A flat look's liquid, in layers or as a body of particles.
#include "liquid.glsl"
in vec2 v_own;

void main() {
    vec4 found = vessel(v_own);
    float wall = found.x, across = clamp(found.y, -1.0, 1.0), near_wall = unit(1.0 + wall / 0.24);
    vec3 place = level(vec3(v_own, 0.0));
    float under = unit(-found.w) * unit(1.5 - v_own.y);
    float pooled = under * bump(wall, -0.14, 0.26), light = -0.7 * under * sq(sq(near_wall));
    float meniscus = 0.085 * sq(near_wall) * near_wall * unit(u_chord.y * 4.0) * sq(u_up.y);
#if PARTICLES
    vec2 here = body(v_own - u_up * (meniscus - 0.015));
    float depth = -here.x, band = min(0.1, 0.36 * u_reach), shine = 2.86 * u_rim_lightness;
    Layer layer = mingled(place, here.y);
#else
    float depth = u_surface + swell(place) + meniscus - 0.015 - place.y, band = 0.1, shine = 1.0;
    Layer layer = layered(place, 0.0);
#endif
    vec3 colour = body_colour(layer, v_own, across, pooled, light);
#if PARTICLES
    colour = frothed(colour, v_own, place, here);
#else
    colour = aerated(colour, v_own, place, depth);
#endif
    // The surface is seen a little from above: a glossy band, which narrows to the walls.
    band *= 1.0 - 0.6 * sq(near_wall);
    float along = (place.x - u_chord.x) / u_chord.y;
    vec3 top = tone(colour_of(layer.paint, v_own), 1.0 - 0.5 * depth / band);
    float gloss = 0.55 * bump(depth, 0.0, 0.028) + 0.6 * bump(depth / band, 0.55, 0.3) * bump(along, 0.1, 0.55);
    top = mix(top, vec3(1.0), unit(0.1 + gloss * u_specular));
    colour = mix(colour, top, unit(shine) * cover(depth - band));
    o_colour = paint(colour, cover(-depth) * cover(wall - 0.004) * cover(v_own.y - u_height));
}
