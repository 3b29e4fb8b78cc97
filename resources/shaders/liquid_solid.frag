// Drawn on the near side of the tube's inside. Above the liquid, the ray goes on to meet its surface.
#include "liquid.glsl"
uniform vec3 u_eye;
uniform mat3 u_facing;
in vec3 v_own;
in vec3 v_normal;

// Negative inside the glass.
float wall_at(vec3 own) { return max(vessel(vec2(length(own.xz), own.y)).x, own.y - u_height); }

// The surface mirrors a window behind the tube, and brightens where it climbs the wall.
vec3 top(vec3 slope, float wall, float foam) {
    float climb = sq(unit(1.0 + wall / 0.085));
    vec3 colour = colour_of(u_top_colour, slope.xz * 3.0);
#if DRAFT
    colour = mix(tone(colour, 0.6), vec3(1.0), (0.4 * climb + unit(0.06 - 2.5 * slope.z)) * u_specular);
#else
    colour = tone(colour, 0.5 + 1.6 * slope.x - 4.0 * slope.z + 0.7 * climb);
    float window = fade(0.5, 1.0, length((slope.xz - vec2(-0.025, -0.035)) / vec2(0.075, 0.026)));
    colour = mix(colour, vec3(1.0), unit((0.06 + 0.55 * window + 0.45 * sq(climb)) * u_specular));
#endif
    return mix(colour, u_foam.rgb, unit(u_foam.a * foam));
}

// The liquid behind the near wall. The join under it shows through, as a disc that the liquid foreshortens.
vec3 side_colour(Layer layer, vec3 ray, vec3 normal, float far) {
    vec3 to_eye = -(u_facing * ray), axis = u_facing[1];
    float across = dot(normal, normalize(cross(axis, to_eye) + 1e-4)), facing = unit(dot(normal, to_eye));
    float under = unit(-1.5 * dot(normal, axis)) * unit(1.5 - v_own.y);
    float pooled = bump(v_own.y, 0.16, 0.4) * unit(facing * 1.8) * (1.0 - sq(across));
    float light = -0.9 * under * sq(1.0 - facing) + 0.25 * (u_rim - 1.0) * sq(1.0 - facing);
#if !DRAFT
    light += 0.2 * unit((0.7 * far * max(-level(ray).y, 0.0) - layer.above) * 30.0);
#endif
    return body_colour(layer, v_own.xy, across, pooled, light);
}

void main() {
    vec3 ray = normalize(v_own - u_eye), place = level(v_own), normal = normalize(v_normal);
    float far = min(max(-2.0 * dot(v_own.xz, ray.xz), 0.0) / max(dot(ray.xz, ray.xz), 0.05), 2.0);
    // Where the ray passes the axis. Bubbles are placed by it, and so are round in the picture.
    vec2 on_glass = vec2(dot(v_own.xz, normalize(vec2(-ray.z, ray.x) + 1e-5)), v_own.y + 0.5 * far * ray.y);
#if PARTICLES
    // The flat body of particles fills the tube's depth.
    float bore = max(length(v_own.xz), 0.05);
    vec2 here = body(v_own.xy), there = here;
    float depth = -here.x, gone = 0.0;
    const int STEPS = DRAFT == 1 ? 1 : 4;
    for (int step = 1; step <= STEPS; step++) {
        vec2 next = body(v_own.xy + ray.xy * far * float(step) / float(STEPS));
        if (there.x > 0.0) gone = (float(step) - 1.0 + unit(there.x / max(there.x - next.x, 1e-5))) / float(STEPS);
        if (next.x < there.x) there = next;
    }
    vec3 hit = v_own + ray * far * gone;
    vec3 slope = vec3(-0.15 * clamp((level(hit).x - u_chord.x) / max(u_chord.y, 0.1), -1.0, 1.0), 0.0, 0.25 * hit.z);
#if STIRRED && !DRAFT
    vec2 aside = vec2(u_up.y, -u_up.x) * 0.08;
    slope.x += clamp((body(hit.xy - aside).x - body(hit.xy + aside).x) * 2.5, -0.25, 0.25);
#endif
    vec4 beyond = paint(top(slope, length(hit.xz) - bore, 0.5 * there.y), cover(there.x));
    vec3 side = frothed(side_colour(mingled(place, here.y), ray, normal, far), on_glass, place, here);
    float shine = 2.86 * u_rim_lightness;
#else
    float depth = u_surface + swell(place) + 0.025 - place.y;
    vec3 fall = level(ray), hit = place;
    float drop = max(-fall.y, 0.02), gone = (place.y - u_surface) / drop;
#if STIRRED
    // Between the near wall and the level surface's hit, the slosh is close to a plane.
    float near = -depth;
    gone = max(gone, 0.0) + 0.3;
    float then = place.y - drop * gone - u_surface - rock(place.x + fall.x * gone);
    gone *= max(near, 0.0) / max(near - then, 1e-3);
#endif
    hit = place + fall * gone;
    float wall = wall_at(v_own + ray * gone), foam = 0.0;
    vec3 slope = vec3(-0.15 * (hit.x - u_chord.x) / u_chord.y, 0.0, 0.25 * hit.z);
#if STIRRED && !DRAFT
    slope.xz += 0.5 * (vec2(swell(hit + vec3(0.02, 0.0, 0.0)), swell(hit + vec3(0.0, 0.0, -0.02))) - swell(hit)) / 0.02;
#endif
#if STIRRED
    foam = u_impact.y * bump(length(vec2(hit.x - u_impact.x, hit.z)), 0.12, 0.16);
    foam += u_stir * bump(wall, 0.0, u_foam_width + 1e-4);
#endif
    vec4 beyond = paint(top(slope, wall, foam), max(cover(wall), cover(-depth - 0.02)));
    vec3 side = aerated(side_colour(layered(place, 0.0), ray, normal, far), on_glass, place, depth);
    float shine = 1.0;
#endif
    side = mix(side, 0.9 * side + 0.4, unit(shine * bump(depth, 0.0, 0.04)));  // the meniscus on the near wall
    o_colour = mix(beyond, vec4(side, 1.0), cover(-depth));
}
