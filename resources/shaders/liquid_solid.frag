// Drawn on the near side of the tube's inside. Above the liquid, the ray goes on to meet its surface.
#include "liquid.glsl"
uniform vec3 u_eye;
uniform mat3 u_facing;
in vec3 v_own;
in vec3 v_normal;

// Negative inside the glass.
float wall_at(vec3 own) { return max(vessel(vec2(length(own.xz), own.y)).x, own.y - u_height); }

vec3 top(vec3 colour, vec3 slope, float wall, float foam) {
    float light = 0.9 + 0.55 * slope.x + 0.5 * slope.z + 0.3 * bump(wall, 0.0, 0.075);
    return mix(lit(colour, light), u_foam.rgb, unit(u_foam.a * foam));
}

void main() {
    vec3 ray = normalize(v_own - u_eye), place = level(v_own), normal = normalize(v_normal);
    float light = 0.4 + 0.3 * normal.z - 0.16 * normal.x + 0.2 * u_rim * sq(sq(1.0 - abs(normal.z)));
    light += sunlit(place) + 0.18 * bump(normal.x, 0.45, 0.4);  // and what the liquid focuses on its far side
    vec3 side = layered(place);
#if PARTICLES
    // The flat body of particles fills the tube's depth.
    float bore = max(length(v_own.xz), 0.05);
    float far = min(max(-2.0 * dot(v_own.xz, ray.xz), 0.0) / max(dot(ray.xz, ray.xz), 0.05), 2.0);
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
    vec4 beyond = paint(top(u_top_colour, slope, length(hit.xz) - bore, 0.5 * there.y), cover(there.x));
    side = frothed(lit(mingled(place, here.y), light + 1.3 * u_rim_lightness * bump(depth, 0.0, 0.04)), place, here);
#else
    float depth = u_surface + swell(place) + 0.012 - place.y;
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
#if STIRRED
    slope.xz += 0.5 * (vec2(swell(hit + vec3(0.02, 0.0, 0.0)), swell(hit + vec3(0.0, 0.0, -0.02))) - swell(hit)) / 0.02;
    foam = u_impact.y * bump(length(vec2(hit.x - u_impact.x, hit.z)), 0.12, 0.16);
    foam += u_stir * bump(wall, 0.0, u_foam_width + 1e-4);
#endif
    vec4 beyond = paint(top(u_top_colour, slope, wall, foam), max(cover(wall), cover(-depth - 0.02)));
    side = aerated(lit(side, light + 0.45 * bump(depth, 0.0, 0.04)), place, depth);
#endif
    o_colour = mix(beyond, vec4(side, 1.0), cover(-depth));
}
