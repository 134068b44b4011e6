#include "live/slice.h"

#include "base/quantities.h"
#include "geometry/contour_distance.h"
#include "geometry/image.h"
#include "geometry/mesh.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl::live {
namespace {

constexpr std::array sliced_vectors{parts::centred, parts::raw, parts::gradient, parts::mean,
                                    parts::rms};

/// Returns which component of a vector a quantity is, or −1 if it is a scalar.
int component_of(Quantity quantity) {
    int part = -1;
    for (const parts::Axes& vector : sliced_vectors)
        part = std::max(part, axis_in(vector, quantity));
    return part;
}

/// Returns the t at which the line from + t × direction enters and leaves the rectangle ±half.
Vec2 chord_through(Vec2 half, Vec2 from, Vec2 direction) {
    Vec2 span(std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
    for (int axis = 0; axis < 2; ++axis) {
        const double rate =
            std::copysign(std::max(std::abs(direction[axis]), 1e-12), direction[axis]);
        const double middle = -from[axis] / rate;
        const double reach = half[axis] / std::abs(rate);
        span = {std::max(span.x, middle - reach), std::min(span.y, middle + reach)};
    }
    return span;
}

} // namespace

Vec2 SlicePlane::size() const {
    return {grid_.extent()[box_axis(0)], grid_.extent()[box_axis(1)]};
}

Vec3 SlicePlane::point_in_box(Vec2 at, double height) const {
    Vec3 corner(0, 0, grid_.extent().z);
    corner[axis()] = slice_.fraction * grid_.extent()[axis()];
    return corner + vector_in_box(at, height);
}

Vec3 SlicePlane::vector_in_box(Vec2 vector, double height) const {
    Vec3 whole(vector, height);
    if (axis() < 2) whole.z = -vector[axis()], whole[axis()] = height;
    return whole;
}

Vec2 SlicePlane::vector_in_plane(Vec3 vector) const {
    Vec2 flat(vector.x, vector.y);
    if (axis() < 2) flat[axis()] = -vector.z;
    return flat;
}

Quantity SlicePlane::source_of(Quantity quantity) const {
    if (quantity == Quantity::curl) return parts::curl.at(axis());
    for (const parts::Axes& vector : sliced_vectors)
        if (const int part = axis_in(vector, quantity); part >= 0)
            return vector.at(part == 2 ? axis() : box_axis(part));
    return quantity;
}

FieldView SlicePlane::extract(Quantity quantity, FieldView source,
                              std::vector<float>& values) const {
    const std::array counts{source.columns, source.rows, source.layers};
    const std::array<std::ptrdiff_t, 3> strides{1, source.stride, source.layer_stride};
    const int count = counts.at(axis());
    const int layer = std::clamp(static_cast<int>(slice_.fraction * count), 0, count - 1);
    const float* first = source.data + layer * strides.at(axis());
    std::array steps{strides.at(box_axis(0)), strides.at(box_axis(1))};
    if (axis() < 2) first += (source.layers - 1) * source.layer_stride, steps.at(axis()) *= -1;
    const float sign =
        axis() < 2 && component_of(quantity) == axis() && axis_in(parts::rms, quantity) < 0 ? -1
                                                                                            : 1;

    const int columns = counts.at(box_axis(0));
    const int rows = counts.at(box_axis(1));
    values.clear();
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x)
            values.push_back(sign * first[y * steps[1] + x * steps[0]]);
    return {values.data(), columns, rows, columns};
}

Scene::Edges SlicePlane::edges_of(const Scene& scene) const {
    const auto edge = [&](int own, int end) {
        Edge found = *all_edges(scene).at(2 * box_axis(own) + (own == axis() ? 1 - end : end));
        const int slides_along = box_axis(own) == 0 ? 1 : 0;
        if (found.kind == EdgeKind::no_slip && slides_along == axis()) found.speed = 0;
        return found;
    };
    return {edge(0, 0), edge(0, 1), edge(1, 0), edge(1, 1)};
}

std::optional<Obstacle> SlicePlane::section(const Obstacle& solid, const Pose& pose) const {
    Vec3 centre(pose.at, pose.z);
    const double height = height_of(centre);
    if (mesh_of(solid)) return mesh_section(solid, pose);
    if (solid.shape == Shape::sphere) {
        if (std::abs(height) >= solid.radius) return std::nullopt;
        return Obstacle{.at = point_in_plane(centre),
                        .radius = std::sqrt(solid.radius * solid.radius - height * height)};
    }
    Obstacle flat{.shape = Shape::box, .at = point_in_plane(centre), .size = solid.size};
    const double depth = size_3d(solid.size, solid.z.size).z;
    if (axis() == 2) {
        flat.angle = glm::degrees(pose.angle);
        return std::abs(height) < depth / 2 ? std::optional(flat) : std::nullopt;
    }
    // A box rotates only about z, so its section is a chord of its face, extruded along z.
    const int other = 1 - axis();
    Vec2 from(0, 0);
    Vec2 direction(0, 0);
    from[axis()] = -height;
    direction[other] = 1;
    const Pose rotation{{0, 0}, pose.angle};
    const Vec2 chord =
        chord_through(solid.size / 2.0, rotation.to_local(from), rotation.to_local(direction));
    if (chord.y <= chord.x) return std::nullopt;
    centre[other] += (chord.x + chord.y) / 2;
    flat.at = point_in_plane(centre);
    flat.size[axis()] = depth;
    flat.size[other] = chord.y - chord.x;
    return flat;
}

// The section is a picture, since it may have holes and pieces. Its opacity follows the signed
// distance.
std::optional<Obstacle> SlicePlane::mesh_section(const Obstacle& solid, const Pose& pose) const {
    const Mesh::Voxels& voxels = mesh_of(solid)->voxels();
    const double scale = mesh_scale(solid);
    const Vec3 centre(pose.at, pose.z);
    const Vec3 half = Vec3(voxels.counts) * (voxels.side * scale / 2);
    const double radius = glm::length(Vec2(half));
    const Vec2 size =
        2.0 * glm::abs(vector_in_plane(pose.angle == 0 ? half : Vec3(radius, radius, half.z)));
    const double pixel = voxels.side * scale;
    const glm::ivec2 pixels = glm::ceil(size / pixel);
    const auto image = std::make_shared<Image>(Image{pixels.x, pixels.y});
    const Pose rotation{.angle = pose.angle};
    bool is_cut = false;
    for (int y = pixels.y; y-- > 0;) {
        for (int x = 0; x < pixels.x; ++x) {
            const Vec3 arm =
                vector_in_box((Vec2(x, y) + 0.5 - Vec2(pixels) / 2.0) * pixel, -height_of(centre));
            const double cells =
                voxels.distance(Vec3(rotation.to_local(arm), arm.z) / scale) / voxels.side;
            is_cut = is_cut || cells < -0.1;
            image->rgba.insert(
                image->rgba.end(),
                {0, 0, 0,
                 static_cast<std::uint16_t>(65535 * std::clamp(0.5 - cells / 2, 0.0, 1.0))});
        }
    }
    if (!is_cut || contours_of(*image)->loops().empty()) return std::nullopt;
    return Obstacle{.shape = Shape::picture,
                    .at = point_in_plane(centre),
                    .size = Vec2(pixels) * pixel,
                    .picture = {solid.file.name, image}};
}

Pose current_pose(const BodyReadout& body) {
    return {body.at, glm::radians(body.turn), body.z};
}

} // namespace whorl::live
