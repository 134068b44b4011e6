// Ray-traces one body, behind the smoke in front of it. Four rays antialias its outline.
// `shapes` has this body and then any that may hide it, as (centre, angle), (half size, kind).
// The kind is 1 for a sphere, 0 for a box, and -1 for a mesh, whose voxels fill the box.
uniform vec4 shapes[32];
uniform int count;
uniform vec4 slice; // the plane of an opaque slice, or zero
uniform vec2 texel;
uniform vec3 lamp;
uniform sampler3D lamplight;
uniform sampler3D voxels; // Mesh::Voxels
uniform float band;
in vec2 at;
out vec4 color;

const float no_hit = 1e30;

// The mesh's signed distance, in voxels.
float mesh_distance(vec3 position, vec3 half_size) {
    return band * (2.0 * textureLod(voxels, 0.5 + 0.5 * position / half_size, 0.0).r - 1.0);
}

// Sphere tracing within a span of a ray. Returns the normal and the distance. A wall that is thinner
// than a voxel has no inside, so the surface is taken to lie a little further out.
vec4 trace_mesh(vec3 from, vec3 direction, vec2 span, vec3 half_size) {
    float side = 2.0 * half_size.x / float(textureSize(voxels, 0).x);
    float t = span.x;
    for (int i = 0; i < 400 && t < span.y; ++i) {
        vec3 position = from + t * direction;
        float gap = mesh_distance(position, half_size) - 0.25;
        if (gap < 0.05) {
            vec3 normal;
            for (int axis = 0; axis < 3; ++axis) {
                vec3 shift = side * vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
                normal[axis] = mesh_distance(position + shift, half_size) -
                               mesh_distance(position - shift, half_size);
            }
            return vec4(normalize(normal - 1e-3 * direction), t);
        }
        t += side * max(gap, 0.2);
    }
    return vec4(0.0, 0.0, 0.0, no_hit);
}

// Intersects a ray with the part of a shape inside the box. Returns the normal and the distance.
vec4 intersect(int index, vec3 direction, vec2 inside) {
    vec4 position = shapes[2 * index];
    vec4 size = shapes[2 * index + 1];
    vec3 from = eye - position.xyz;
    vec2 span;
    vec3 normal;
    if (size.w > 0.0) {
        float middle = -dot(from, direction);
        vec3 nearest = from + middle * direction;
        float square = size.x * size.x - dot(nearest, nearest);
        span = middle + vec2(-1.0, 1.0) * sign(square) * sqrt(abs(square));
        normal = (from + span.x * direction) / size.x;
    } else {
        mat2 rotation = mat2(cos(position.w), sin(position.w), -sin(position.w), cos(position.w));
        vec3 local_from = vec3(from.xy * rotation, from.z);
        vec3 local_direction = vec3(direction.xy * rotation, direction.z);
        span = ray_box(local_from, local_direction, -size.xyz, size.xyz);
        vec3 beyond = abs(local_from + span.x * local_direction) - size.xyz;
        normal = -sign(local_direction) * step(largest(beyond), beyond);
        if (size.w < 0.0) {
            vec2 traced = vec2(max(span.x, inside.x), min(span.y, inside.y));
            vec4 hit = trace_mesh(local_from, local_direction, traced, size.xyz);
            normal = hit.xyz;
            span.x = hit.w;
        }
        normal.xy = rotation * normal.xy;
    }
    if (span.x < inside.x) { // It is cut off by a side of the box.
        vec3 beyond = abs(eye + inside.x * direction - 0.5 * box) - 0.5 * box;
        normal = -sign(direction) * step(largest(beyond), beyond);
        span.x = inside.x;
    }
    return vec4(normal, span.x < min(span.y, inside.y) ? span.x : no_hit);
}

vec3 shaded(vec3 position, vec3 normal, vec3 direction) {
    // The light is read a little way out, clear of the body's own cells.
    vec3 beside = position + (2.0 * normal + lamp) / float(textureSize(lamplight, 0).y);
    float lit = 0.15 + 0.85 * textureLod(lamplight, beside / box, 0.0).r;
    float facing = max(dot(normal, lamp), 0.0);
    float gloss = pow(max(dot(normal, normalize(lamp - direction)), 0.0), 60.0);
    float rim = pow(clamp(1.0 + dot(normal, direction), 0.0, 1.0), 3.0);
    return vec3(0.17, 0.19, 0.245) * (lit * facing + 0.17 + 0.07 * normal.y + 0.25 * rim) +
           0.2 * lit * gloss;
}

void main() {
    vec4 sum = vec4(0.0);
    float cover = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 corner = quad_corner(i) - 0.5;
        vec3 direction = ray_through(at + (0.5 * corner + 0.25 * vec2(-corner.y, corner.x)) * texel);
        vec2 inside = ray_box(eye, direction, vec3(0.0), box);
        vec4 hit = intersect(0, direction, inside);
        bool seen = hit.w < no_hit;
        if (seen) {
            float side = dot(slice.xyz, eye) - slice.w;
            float crossing = -side / (dot(slice.xyz, direction) + 1e-20);
            seen = side == 0.0 || crossing < inside.x || crossing > hit.w;
        }
        for (int k = 1; k < count; ++k) seen = seen && intersect(k, direction, inside).w >= hit.w;
        if (seen) {
            sum += hit;
            cover += 1.0;
        }
    }
    color = vec4(0.0);
    if (cover == 0.0) return;
    vec3 direction = ray_through(at);
    float far = sum.w / cover;
    vec4 before = march(direction, far, 0.7, 0.0);
    vec3 surface = shaded(eye + far * direction, sum.xyz / max(length(sum.xyz), 1e-6), direction);
    surface += 0.1 * firelight(eye + far * direction);
#ifdef DYE
    vec3 shown = before.rgb + (1.0 - before.a) * toned(surface);
#else
    vec3 shown = dithered(toned(before.rgb + (1.0 - before.a) * surface), gl_FragCoord.xy).rgb;
#endif
    color = vec4(shown, 1.0) * 0.25 * cover;
}
