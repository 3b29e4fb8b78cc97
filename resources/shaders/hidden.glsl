// What a hidden unit is made of: dark smoke in slanting bands. No colour of a palette has a pattern.
vec3 smoke(vec2 place) {
    float along = 3.4 * (place.y - 0.7 * place.x), wisps = 0.0;
#if !DRAFT
    wisps = sin(place.x * 7.0 + 2.0 * sin(place.y * 4.3)) * sin(place.y * 5.1 + 1.5 * sin(place.x * 6.0));
    along += 0.06 * wisps;
#endif
    float band = smoothstep(0.21, 0.29, abs(fract(along) - 0.5));
    return mix(vec3(0.095, 0.085, 0.135), vec3(0.21, 0.19, 0.29), band + 0.22 * wisps);
}
