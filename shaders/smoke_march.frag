// Ray-marches the smoke. The rays of each 2 × 2 block start at different offsets, and
// smoke_tone.frag averages them, which leaves neither banding nor noise.
uniform vec2 texel;
uniform float step_size; // in cells
in vec2 at;
out vec4 color;

void main() {
    ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
    float phase = 0.5 * float(odd.x ^ odd.y) + 0.25 * float(odd.y);
    color = march(ray_through(at - 0.5 * texel), 1e30, step_size, phase);
}
