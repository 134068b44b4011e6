// One sphere or box, lit, behind the smoke that is before it. Four rays smooth its outline.
uniform vec4 shapes[32]; // it, and those that may hide it: centre and turn; half size and roundness
uniform int count;
uniform vec4 sheet;      // the plane of a picture that hides what is behind it, or zero
uniform vec2 texel;
uniform vec3 lamp;
uniform sampler3D lamplight;
in vec2 at;
out vec4 color;

const float never = 1e30;

// The normal where a ray meets what the box holds of a shape, and the distance.
vec4 meet(int index, vec3 way, vec2 inside) {
    vec4 place = shapes[2 * index];
    vec4 size = shapes[2 * index + 1];
    vec3 from = eye - place.xyz;
    vec2 span;
    vec3 normal;
    if (size.w > 0.0) {
        float middle = -dot(from, way);
        vec3 nearest = from + middle * way;
        float square = size.x * size.x - dot(nearest, nearest);
        span = middle + vec2(-1.0, 1.0) * sign(square) * sqrt(abs(square));
        normal = (from + span.x * way) / size.x;
    } else {
        mat2 turn = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w));
        vec3 own_from = vec3(from.xy * turn, from.z);
        vec3 own_way = vec3(way.xy * turn, way.z);
        span = span_of(own_from, own_way, -size.xyz, size.xyz);
        vec3 beyond = abs(own_from + span.x * own_way) - size.xyz;
        normal = -sign(own_way) * step(largest(beyond), beyond);
        normal.xy = turn * normal.xy;
    }
    if (span.x < inside.x) { // It is cut off by a side of the box.
        vec3 beyond = abs(eye + inside.x * way - 0.5 * box) - 0.5 * box;
        normal = -sign(way) * step(largest(beyond), beyond);
        span.x = inside.x;
    }
    return vec4(normal, span.x < min(span.y, inside.y) ? span.x : never);
}

vec3 shaded(vec3 place, vec3 normal, vec3 way) {
    // The light is read a little way out, clear of the body's own cells.
    vec3 beside = place + (2.0 * normal + lamp) / float(textureSize(lamplight, 0).y);
    float lit = 0.15 + 0.85 * textureLod(lamplight, beside / box, 0.0).r;
    float facing = max(dot(normal, lamp), 0.0);
    float gloss = pow(max(dot(normal, normalize(lamp - way)), 0.0), 60.0);
    float rim = pow(clamp(1.0 + dot(normal, way), 0.0, 1.0), 3.0);
    return vec3(0.17, 0.19, 0.245) * (lit * facing + 0.17 + 0.07 * normal.y + 0.25 * rim) +
           0.2 * lit * gloss;
}

void main() {
    vec4 sum = vec4(0.0);
    float cover = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 corner = quad_corner(i) - 0.5;
        vec3 way = ray_through(at + (0.5 * corner + 0.25 * vec2(-corner.y, corner.x)) * texel);
        vec2 inside = span_of(eye, way, vec3(0.0), box);
        vec4 hit = meet(0, way, inside);
        bool seen = hit.w < never;
        if (seen) {
            float side = dot(sheet.xyz, eye) - sheet.w;
            float crossing = -side / (dot(sheet.xyz, way) + 1e-20);
            seen = side == 0.0 || crossing < inside.x || crossing > hit.w;
        }
        for (int k = 1; k < count; ++k) seen = seen && meet(k, way, inside).w >= hit.w;
        if (seen) {
            sum += hit;
            cover += 1.0;
        }
    }
    color = vec4(0.0);
    if (cover == 0.0) return;
    vec3 way = ray_through(at);
    float far = sum.w / cover;
    vec4 before = march(way, far, 0.7, 0.0);
    vec3 own = shaded(eye + far * way, sum.xyz / max(length(sum.xyz), 1e-6), way);
    vec3 shown = dithered(toned(before.rgb + (1.0 - before.a) * own), gl_FragCoord.xy).rgb;
    color = vec4(shown, 1.0) * 0.25 * cover;
}
