// Blurs a level up to the next larger one, to which it is added.
uniform sampler2D source;
in vec2 at;
out vec4 color;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner)
        sum += texture(source, at + texel * (quad_corner(corner) - 0.5)).rgb;
    color = vec4(0.25 * sum, 1.0);
}
