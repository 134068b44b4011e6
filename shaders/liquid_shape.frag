// Smooths a liquid's density, with a texel for each cell. Red is blurred over a cell, and green over
// several, which tells a thin sheet from a pool. Blue is the foam. Alpha is the depth below the
// surface against gravity, as a fraction of the box's height.
uniform sampler2D density, foam;
uniform vec2 up; // a step of the box's height against gravity, as fractions of the box
uniform vec2 periodic;
in vec2 at;
out vec4 color;

float filled(vec2 position) {
    return min(sample_floats(density, position).r, 1.0);
}

float depth() {
    const int taps = 20;
    const float reach = 0.75;
    float sum = 0.0;
    float before = 0.0;
    for (int i = 1; i <= taps; ++i) {
        float along = reach * float(i * i) / float(taps * taps);
        // The taps fan out, so a drop or a body casts a soft shadow.
        float aside = 0.22 * (2.0 * fract(float(i) * 0.618034) - 1.0) * along;
        vec2 position = at + along * up + aside * vec2(-up.y, up.x);
        vec2 outside = (1.0 - periodic) * abs(position - clamp(position, 0.0, 1.0));
        sum += (along - before) * filled(position) * (outside.x + outside.y > 0.0 ? 0.0 : 1.0);
        before = along;
    }
    return sum;
}

void main() {
    vec2 cell = 1.0 / vec2(textureSize(density, 0));
    vec3 sums = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = (2.0 * quad_corner(i) - 1.0) * cell;
        vec2 turned = vec2(corner.x * float(1 - (i & 1 ^ i >> 1)), corner.y * float(i & 1 ^ i >> 1));
        sums.r += filled(at + 0.5 * corner);
        sums.g += filled(at + 1.5 * corner) + filled(at + 2.5 * turned);
        sums.b += sample_floats(foam, at + 0.4 * corner).r;
    }
    color = vec4(sums.r / 4.0, (sums.r + sums.g) / 12.0, sums.b / 4.0, depth());
}
