// A white arrow with a dark rim, so that it shows on every colour of the map.
in vec2 local;
flat in float strength;
out vec4 color;

float distance_to_segment(vec2 p, vec2 a, vec2 b) {
    return distance(p, mix(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

void main() {
    float half_length = 2.5 + 9.0 * sqrt(strength);
    vec2 p = vec2(local.x, abs(local.y));
    vec2 tip = vec2(half_length, 0.0);
    vec2 barb = tip + min(0.65 * half_length, 4.5) * vec2(-1.0, 0.65);
    float gap = min(distance_to_segment(p, -tip, tip), distance_to_segment(p, barb, tip));
    float line = clamp((0.6 - gap) * scale + 0.5, 0.0, 1.0);
    float rim = 0.35 * clamp((1.5 - gap) * scale + 0.5, 0.0, 1.0);
    color = vec4(vec3(line), max(line, rim)) * 0.9 * smoothstep(0.0, 0.05, strength);
}
