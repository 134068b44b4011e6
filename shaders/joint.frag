// A segment with round ends.
in vec2 local;
flat in vec2 half_size;
flat in vec4 tint;
out vec4 color;

void main() {
    float gap = length(vec2(max(abs(local.x) - half_size.x, 0.0), local.y));
    color = tint * clamp(half_size.y - gap + 0.5, 0.0, 1.0);
}
