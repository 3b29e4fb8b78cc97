// What a shelf is made of. Its origin is the middle of its top, and MATERIAL is a place in the style's list.
uniform vec3 u_colour;

const float THICK = 0.3;

// `top` is 1 on its top and 0 on its edge, and `pixel` is the size of one.
vec3 material(vec3 place, float top, float pixel) {
    float down = -place.y / THICK, along = place.x;
#if MATERIAL == 1  // lacquer, with gold lines and studs
    float stud = length(vec2((fract(along / 0.5) - 0.5) * 0.5, place.y + THICK / 2.0)) - 0.032;
    float gold = unit(0.5 - min(stud, (0.29 - abs(down - 0.5)) * THICK) / pixel) * (1.0 - top);
    return mix(u_colour * (0.72 + 0.28 * top), vec3(1.0, 0.8, 0.34) * (0.95 + 0.12 * sin(along * 1.7)), gold);
#elif MATERIAL == 2  // wood
    float ring = (place.z * 0.6 + place.y) * 9.0 + 0.55 * sin(along * 1.1 + place.z) + 0.16 * sin(along * 3.3);
    return u_colour * (1.1 - 0.32 * sq(abs(2.0 * fract(ring) - 1.0)) - 0.1 * fract(ring * 0.37));
#elif MATERIAL == 3  // bamboo poles, side by side
    float across = top > 0.5 ? place.z * 3.4 + 8.0 : down * 0.999;
    float node = abs(fract(along / 2.1 + floor(across) * 0.37) - 0.5) * 2.1;
    float light = 1.2 - 0.44 * sq(2.0 * fract(across) - 1.0) + 0.16 * bump(node, 0.06, 0.05);
    return u_colour * light * (0.76 + 0.24 * unit((node - 0.012) / pixel));
#elif MATERIAL == 4  // a striped sweet, iced on top
    float stripe = unit(0.5 + (abs(fract((along + place.y) / 0.56) - 0.5) - 0.25) * 0.5 / pixel);
    return mix(mix(u_colour, vec3(1.0, 0.97, 0.98), stripe), mix(u_colour, vec3(1.0), 0.52), top);
#elif MATERIAL == 5  // blocks of stone, with moss over the edge
    float block = along / 0.9 + 20.5, joint = unit((0.44 - abs(fract(block) - 0.5) * 0.9) / pixel + 0.5);
    vec3 stone = u_colour * (0.9 + 0.2 * fract(floor(block) * 0.618)) * (0.6 + 0.4 * joint);
    float hangs = 0.1 + 0.028 * sin(along * 17.0) + 0.04 * sin(along * 4.3);
    return mix(stone, vec3(0.45, 0.72, 0.3) + 0.1 * top, unit((hangs + place.y) / pixel + 0.5));
#else
    return u_colour;
#endif
}
