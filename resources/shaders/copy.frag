// A picture of the same size as the target, pixel for pixel.
uniform sampler2D u_picture;

void main() { o_colour = texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0); }
