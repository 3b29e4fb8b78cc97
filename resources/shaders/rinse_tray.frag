// Two flaps at the top of the cell, hinged at its sides.
#include "rinse_cell.glsl"
uniform vec3 u_tray;

void main() {
    float angle = 1.5 * unit(v_amount);
    vec2 from_hinge = vec2(0.5 - abs(v_own.x), v_own.y + 0.5) - vec2(0.11, 0.125);
    vec2 along = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * from_hinge;
    float flap = rounded_box(along - vec2(0.14, 0.0), vec2(0.25, 0.12 - 0.04 * unit(v_amount)), 0.06);
    vec3 colour = lit(u_tray, 0.78 - 2.6 * along.y);
    vec4 both = paint(mix(colour, lit(u_tray, 0.2), inside(-flap - 0.022)), inside(flap));
    float pin = length(from_hinge);
    both = over(paint(lit(u_tray, 0.15), inside(pin - 0.07)), both);
    o_colour = over(paint(lit(STEEL, 1.1 - 6.0 * from_hinge.y), inside(pin - 0.048)), both);
}
