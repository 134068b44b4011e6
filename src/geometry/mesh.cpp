#include "geometry/mesh.h"

#include "grid/rows.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace whorl {
namespace {

constexpr int triangles_in_leaf = 4;

/// An edge of a triangle. Its ends are rounded, so that corners which differ only by the rounding
/// of a text file are one, and sorted.
struct MeshEdge {
    std::array<int, 6> ends;
    int direction; ///< It is 1 if the triangle goes from the first end to the second, or else −1.
};

double squared_distance_to_segment(Vec3 from, Vec3 to) {
    const Vec3 along = to - from;
    const double fraction =
        std::clamp(-glm::dot(from, along) / std::max(glm::dot(along, along), 1e-300), 0.0, 1.0);
    const Vec3 nearest = from + fraction * along;
    return glm::dot(nearest, nearest);
}

/// From the origin to the triangle with the corners a, b and c.
double squared_distance_to_triangle(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = glm::cross(b - a, c - a);
    if (glm::dot(normal, glm::cross(a, b)) > 0 && glm::dot(normal, glm::cross(b, c)) > 0 &&
        glm::dot(normal, glm::cross(c, a)) > 0)
        return std::pow(glm::dot(normal, a), 2) / glm::dot(normal, normal);
    return std::min({squared_distance_to_segment(a, b), squared_distance_to_segment(b, c),
                     squared_distance_to_segment(c, a)});
}

/// It is ±1 if the ray from the origin crosses that triangle, by the side that it meets, and else
/// 0.
int ray_crossing(Vec3 ray, Vec3 a, Vec3 b, Vec3 c) {
    const bool forward = glm::dot(ray, glm::cross(a, b)) > 0;
    if (forward != (glm::dot(ray, glm::cross(b, c)) > 0) ||
        forward != (glm::dot(ray, glm::cross(c, a)) > 0) ||
        forward != (glm::dot(a, glm::cross(b, c)) > 0))
        return 0;
    return forward ? 1 : -1;
}

/// Marks the pixels of a square picture whose centres are in a triangle.
void rasterise(const std::array<Vec2, 3>& corners, std::vector<bool>& covered, int side) {
    const auto& [a, b, c] = corners;
    const double area = cross(b - a, c - a);
    if (area == 0) return;
    const glm::ivec2 low = glm::max(glm::ceil(glm::min(a, glm::min(b, c)) - 0.5), 0.0);
    const glm::ivec2 high = glm::min(glm::floor(glm::max(a, glm::max(b, c)) - 0.5), side - 1.0);
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (const Vec2 at = Vec2(x, y) + 0.5;
                std::min({cross(b - a, at - a) * area, cross(c - b, at - b) * area,
                          cross(a - c, at - c) * area}) >= 0)
                covered[static_cast<std::size_t>(y) * side + x] = true;
}

} // namespace

Mesh::Mesh(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
    if (triangles_.empty()) throw InputError("it has no triangles");
    glm::vec3 low = triangles_[0][0];
    glm::vec3 high = low;
    for (const Triangle& triangle : triangles_)
        for (const glm::vec3 corner : triangle)
            low = glm::min(low, corner), high = glm::max(high, corner);
    centre_ = (Vec3(low) + Vec3(high)) / 2.0, size_ = Vec3(high) - Vec3(low);
    if (!(std::min({size_.x, size_.y, size_.z}) > 0))
        throw InputError("it is flat, and encloses no volume");
    Polyline projected;
    double volume = 0;
    double area = 0;
    for (Triangle& triangle : triangles_) {
        for (glm::vec3& corner : triangle)
            corner = Vec3(corner) - centre_, projected.emplace_back(corner);
        const Vec3 normal =
            glm::cross(Vec3(triangle[1] - triangle[0]), Vec3(triangle[2] - triangle[0]));
        volume += glm::dot(Vec3(triangle[0]), normal) / 6, area += glm::length(normal) / 2;
    }
    check_closed();
    hull_ = convex_hull(std::move(projected));
    thickness_ =
        is_oriented_ ? 2 * std::abs(volume) / area : std::min({size_.x, size_.y, size_.z}) / 3;
    build(0, static_cast<int>(triangles_.size()));
}

// A surface is closed if an even number of triangles meet at each of its edges.
void Mesh::check_closed() {
    const double unit = 1e-6 * glm::length(size_);
    std::vector<MeshEdge> edges;
    edges.reserve(3 * triangles_.size());
    for (const Triangle& triangle : triangles_) {
        for (std::size_t k = 0; k < 3; ++k) {
            // The shift keeps round coordinates away from the steps of the rounding.
            const glm::ivec3 a = glm::floor(Vec3(triangle[k]) / unit + 0.382);
            const glm::ivec3 b = glm::floor(Vec3(triangle[(k + 1) % 3]) / unit + 0.382);
            if (a == b) continue;
            edges.push_back(std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z)
                                ? MeshEdge{{a.x, a.y, a.z, b.x, b.y, b.z}, 1}
                                : MeshEdge{{b.x, b.y, b.z, a.x, a.y, a.z}, -1});
        }
    }
    std::ranges::sort(edges, {}, &MeshEdge::ends);
    int open = 0;
    Vec3 example(0);
    for (auto edge = edges.begin(); edge != edges.end();) {
        const std::array ends = edge->ends;
        int balance = 0;
        for (; edge != edges.end() && edge->ends == ends; ++edge) balance += edge->direction;
        is_oriented_ = is_oriented_ && balance == 0;
        if (balance % 2 != 0 && open++ == 0)
            example = centre_ + unit * Vec3(ends[0], ends[1], ends[2]);
    }
    if (open > 0)
        throw InputError(fmt::format("its surface is not closed: {} edges border a hole, one of "
                                     "them near [{:.4g}, {:.4g}, {:.4g}]",
                                     open, example.x, example.y, example.z));
}

// It splits the triangles at their median along the longest side.
void Mesh::build(int first, int count) {
    const auto begin = triangles_.begin() + first;
    Node node{(*begin)[0], (*begin)[0], first, count};
    for (const Triangle& triangle : std::span(begin, count))
        for (const glm::vec3 corner : triangle)
            node.low = glm::min(node.low, corner), node.high = glm::max(node.high, corner);
    const std::size_t index = nodes_.size();
    nodes_.push_back(node);
    if (count <= triangles_in_leaf) return;
    const glm::vec3 sides = node.high - node.low;
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int k) { return sides[k]; });
    std::ranges::nth_element(begin, begin + count / 2, begin + count, {}, [&](const Triangle& one) {
        return one[0][axis] + one[1][axis] + one[2][axis];
    });
    build(first, count / 2);
    nodes_[index].first = static_cast<int>(nodes_.size()), nodes_[index].count = 0;
    build(first + count / 2, count - count / 2);
}

double Mesh::unsigned_distance(Vec3 at) const {
    const auto to_box = [&](int index) {
        const Vec3 outside = at - glm::clamp(at, Vec3(nodes_[index].low), Vec3(nodes_[index].high));
        return std::pair(glm::dot(outside, outside), index);
    };
    double nearest = std::numeric_limits<double>::infinity();
    std::array<std::pair<double, int>, 40> waiting{to_box(0)};
    for (std::size_t count = 1; count > 0;) {
        const auto [least, index] = waiting[--count];
        if (least >= nearest) continue;
        const Node& node = nodes_[index];
        for (const auto& [a, b, c] :
             std::span(triangles_).subspan(node.count > 0 ? node.first : 0, node.count))
            nearest = std::min(
                nearest, squared_distance_to_triangle(Vec3(a) - at, Vec3(b) - at, Vec3(c) - at));
        if (node.count > 0) continue;
        const auto [nearer, further] = std::minmax({to_box(index + 1), to_box(node.first)});
        waiting[count++] = further, waiting[count++] = nearer;
    }
    return std::sqrt(nearest);
}

// With an orientation it takes the winding number, so parts that overlap are solid. Otherwise it
// takes the even-odd rule. The ray is askew, so that it meets no edge of a regular mesh.
bool Mesh::contains(Vec3 at) const {
    constexpr Vec3 ray(0.8728716, 0.2182179, 0.4364358 + 1.3e-3);
    int winding = 0;
    std::array<int, 40> waiting{};
    for (std::size_t count = 1; count > 0;) {
        const int index = waiting[--count];
        const Node& node = nodes_[index];
        const Vec3 enters = (Vec3(node.low) - at) / ray;
        const Vec3 leaves = (Vec3(node.high) - at) / ray;
        if (std::max({enters.x, enters.y, enters.z, 0.0}) >
            (1 + 1e-9) * std::min({leaves.x, leaves.y, leaves.z}))
            continue;
        for (const auto& [a, b, c] :
             std::span(triangles_).subspan(node.count > 0 ? node.first : 0, node.count))
            winding += ray_crossing(ray, Vec3(a) - at, Vec3(b) - at, Vec3(c) - at);
        if (node.count == 0) waiting[count++] = index + 1, waiting[count++] = node.first;
    }
    return is_oriented_ ? winding != 0 : winding % 2 != 0;
}

double Mesh::distance(Vec3 at) const {
    return (contains(at) ? -1 : 1) * unsigned_distance(at);
}

double Mesh::frontal_area(Vec3 direction) const {
    const std::scoped_lock lock(mutex_);
    if (last_area_.first == direction) return last_area_.second;
    const Vec3 across = glm::normalize(
        glm::cross(direction, std::abs(direction.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    const Vec3 up = glm::cross(direction, across);
    const auto project = [&](Vec3 corner) {
        return Vec2(glm::dot(corner, across), glm::dot(corner, up));
    };
    Bounds seen{project(triangles_[0][0]), project(triangles_[0][0])};
    for (const Triangle& triangle : triangles_)
        for (const glm::vec3 corner : triangle)
            seen = {glm::min(seen.low, project(corner)), glm::max(seen.high, project(corner))};
    constexpr int side = 256;
    const Vec2 pixel = (seen.high - seen.low) / double{side};
    const auto in_pixels = [&](Vec3 corner) { return (project(corner) - seen.low) / pixel; };
    std::vector<bool> covered(std::size_t{side} * side);
    for (const auto& [a, b, c] : triangles_)
        rasterise({in_pixels(a), in_pixels(b), in_pixels(c)}, covered, side);
    last_area_ = {direction, static_cast<double>(std::count(covered.begin(), covered.end(), true)) *
                                 pixel.x * pixel.y};
    return last_area_.second;
}

// A distance changes by at most one voxel from each voxel to the next, so those far from the
// surface are skipped.
const Mesh::Voxels& Mesh::voxels() const {
    const std::scoped_lock lock(mutex_);
    if (voxels_) return *voxels_;
    const double side =
        std::max(std::cbrt(size_.x * size_.y * size_.z) / 56, glm::length(size_) / 256);
    const glm::ivec3 counts = glm::ivec3(size_ / side) + 5;
    Voxels made{counts, side, {}};
    for (const Row row : Rows{{0, counts.y}, {0, counts.z}}) {
        for (int x = 0; x < counts.x;) {
            const double to =
                distance((Vec3(row.cell(x)) + 0.5 - Vec3(counts) / 2.0) * side) / side;
            const auto code = static_cast<std::uint8_t>(
                std::lround(127.5 * (1 + std::clamp(to / Voxels::band, -1.0, 1.0))));
            const int end = std::min(
                x + 1 + std::max(static_cast<int>(std::abs(to)) - Voxels::band, 0), counts.x);
            made.codes.insert(made.codes.end(), end - x, code);
            x = end;
        }
    }
    return voxels_.emplace(std::move(made));
}

double Mesh::Voxels::distance(Vec3 at) const {
    at = glm::clamp(at / side + Vec3(counts) / 2.0 - 0.5, Vec3(0), Vec3(counts) - 1.001);
    const glm::ivec3 low = at;
    double sum = 0;
    for_cells(low, low + 1, [&](glm::ivec3 voxel) {
        const Vec3 weights = 1.0 - glm::abs(at - Vec3(voxel));
        sum += weights.x * weights.y * weights.z *
               codes[(static_cast<std::size_t>(voxel.z) * counts.y + voxel.y) * counts.x + voxel.x];
    });
    return (sum / 127.5 - 1) * band * side;
}

} // namespace whorl
