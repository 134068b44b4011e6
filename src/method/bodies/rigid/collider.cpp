// Box2D works in single precision, with absolute tolerances and with assertions that abort. So it
// gets lengths in cells from a nearby origin, and polygons whose normals are computed here.
#include "method/bodies/rigid/collider.h"

#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_dynamic_tree.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl {
namespace {

// These lengths are in cells.
constexpr double outline_tolerance = 0.1;
constexpr double min_capsule_radius = 0.25; ///< It keeps two thin walls from crossing.
constexpr double exposure_distance = 0.03;
constexpr double deep_overlap = 0.3;

using VisitContact = FunctionRef<void(const ContactPoint&)>;

b2Vec2 to_box2d(Vec2 v) {
    constexpr double limit = 1e8; // Its fourth power is finite in single precision.
    return {static_cast<float>(std::clamp(v.x, -limit, limit)),
            static_cast<float>(std::clamp(v.y, -limit, limit))};
}

Vec2 from_box2d(b2Vec2 v) {
    return {v.x, v.y};
}

Bounds bounds_of_piece(const ConvexPiece& piece) {
    const auto [low, high] = bounds_of(piece.corners);
    return {low - piece.radius, high + piece.radius};
}

/// A piece that has been moved into the frame of a pair, in cells.
struct PlacedPiece {
    std::array<Vec2, b2_maxPolygonVertices + 1> corners{}; ///< The first is repeated at the end.
    b2PolygonShape shape;
    double radius;

    PlacedPiece(const ConvexPiece& piece, const RigidFrame& frame, double cell)
        : radius(piece.radius / cell) {
        const std::size_t count = piece.corners.size();
        shape.m_count = static_cast<int>(count);
        for (std::size_t i = 0; i < count; ++i) {
            const Vec2 edge = frame.rotate(piece.corners[(i + 1) % count] - piece.corners[i]);
            corners[i] = frame.to_world(piece.corners[i]) / cell;
            shape.m_vertices[i] = to_box2d(corners[i]);
            shape.m_normals[i] = to_box2d(-perpendicular(glm::normalize(edge)));
        }
        corners[count] = corners[0];
    }

    [[nodiscard]] int edge_with(b2Vec2 normal) const {
        const b2Vec2* normals = shape.m_normals;
        return static_cast<int>(std::find(normals, normals + shape.m_count - 1, normal) - normals);
    }
};

struct FaceContacts {
    std::array<ContactPoint, 2> points{};
    int count = 0;
};

/// The contacts of Box2D's manifold. The margin has lengthened its reference edge, so the points
/// are clipped to the true edge.
FaceContacts face_contacts(const b2Manifold& manifold, const PlacedPiece& a, const PlacedPiece& b) {
    if (manifold.pointCount == 0) return {};
    const bool on_a = manifold.type == b2Manifold::e_faceA;
    const PlacedPiece& reference = on_a ? a : b;
    const int edge = reference.edge_with(manifold.localNormal);
    const Vec2 start = reference.corners[edge];
    const double length = glm::length(reference.corners[edge + 1] - start);
    if (length == 0) return {};
    const Vec2 tangent = (reference.corners[edge + 1] - start) / length;
    const Vec2 normal = -perpendicular(tangent);
    const Vec2 first = from_box2d(manifold.points[0].localPoint);
    const Vec2 last = from_box2d(manifold.points[manifold.pointCount - 1].localPoint);
    const double from = glm::dot(first - start, tangent);
    const double to = glm::dot(last - start, tangent);
    if (std::max(from, to) < 0 || std::min(from, to) > length) return {};
    FaceContacts found;
    for (; found.count < manifold.pointCount; ++found.count) {
        const double along = std::clamp(found.count == 0 ? from : to, 0.0, length);
        const Vec2 point =
            glm::mix(first, last, from == to ? found.count : (along - from) / (to - from));
        const double height = glm::dot(point - start, normal);
        const double gap = height - a.radius - b.radius;
        found.points[found.count] =
            on_a ? ContactPoint{point - b.radius * normal, normal, gap}
                 : ContactPoint{point - (height - b.radius) * normal, -normal, gap};
    }
    return found;
}

/// The contacts of two pieces that have edges, in cells: those along a face if there is one, and
/// otherwise the nearest points of two corners.
FaceContacts polygon_contacts(PlacedPiece& a, PlacedPiece& b, double margin) {
    b2DistanceInput input;
    input.proxyA.Set(a.shape.m_vertices, a.shape.m_count, 0);
    input.proxyB.Set(b.shape.m_vertices, b.shape.m_count, 0);
    input.transformA.SetIdentity();
    input.transformB.SetIdentity();
    input.useRadii = false;
    b2SimplexCache cache{};
    b2DistanceOutput nearest{};
    b2Distance(&nearest, &cache, &input);
    const double gap = nearest.distance - a.radius - b.radius;
    if (!(gap < margin)) return {};

    a.shape.m_radius = to_box2d(Vec2(a.radius + b.radius + margin)).x;
    b.shape.m_radius = 0;
    b2Manifold manifold{};
    b2CollidePolygons(&manifold, &a.shape, input.transformA, &b.shape, input.transformB);
    const FaceContacts face = face_contacts(manifold, a, b);
    if (nearest.distance < exposure_distance) return face;
    const Vec2 normal = from_box2d(nearest.pointB - nearest.pointA) / double{nearest.distance};
    if (face.count > 0 && glm::dot(face.points[0].normal, normal) > 0.999) return face;
    return {{ContactPoint{from_box2d(nearest.pointB) - b.radius * normal, normal, gap}}, 1};
}

void collide_pieces(const ConvexPiece& a, const ConvexPiece& b, const RigidFrame& frame,
                    double cell, double margin, VisitContact visit) {
    if (b.corners.size() == 1) {
        const Vec2 centre = frame.to_world(b.corners.front());
        const auto [distance, normal] = nearest_point(a, centre);
        if (distance - b.radius < margin)
            visit({centre - b.radius * normal, normal, distance - b.radius});
    } else if (a.corners.size() == 1) {
        const auto [distance, outward] = nearest_point(b, frame.to_local(a.corners.front()));
        const Vec2 normal = -frame.rotate(outward);
        if (distance - a.radius < margin)
            visit({a.corners.front() + distance * normal, normal, distance - a.radius});
    } else {
        const Vec2 origin = frame.to_world(b.corners.front());
        PlacedPiece placed_a(a, {-origin}, cell);
        PlacedPiece placed_b(b, {frame.origin - origin, frame.x_axis}, cell);
        const FaceContacts found = polygon_contacts(placed_a, placed_b, margin / cell);
        for (const auto& [point, normal, gap] : std::span(found.points).first(found.count))
            if (gap * cell < margin) visit({origin + point * cell, normal, gap * cell});
    }
}

} // namespace

RigidFrame RigidFrame::of(const Pose& pose) {
    return {pose.at, {std::cos(pose.angle), std::sin(pose.angle)}};
}

Bounds RigidFrame::to_world(const Bounds& local) const {
    const Vec2 centre = to_world((local.low + local.high) / 2.0);
    const Vec2 half = (local.high - local.low) / 2.0;
    const Vec2 extent = glm::abs(x_axis) * half.x + glm::abs(perpendicular(x_axis)) * half.y;
    return {centre - extent, centre + extent};
}

Collider::Collider(SignedDistance sdf, double cell)
    : sdf_(std::move(sdf)), cell_(cell),
      pieces_(convex_pieces_of(sdf_, outline_tolerance * cell, b2_maxPolygonVertices)) {
    if (pieces_.empty()) return;
    if (pieces_.size() > 1) tree_ = std::make_unique<b2DynamicTree>();
    for (ConvexPiece& piece : pieces_) {
        if (!sdf_.is_filled() && sdf_.cuts().empty())
            hull_.radius = piece.radius = std::max(piece.radius, min_capsule_radius * cell);
        hull_.corners.insert(hull_.corners.end(), piece.corners.begin(), piece.corners.end());
        const auto [low, high] = bounds_of_piece(piece);
        if (tree_) tree_->CreateProxy({to_box2d(low / cell), to_box2d(high / cell)}, &piece);
    }
    hull_.corners = convex_hull(std::move(hull_.corners));
    bounds_ = bounds_of_piece(hull_);
    for (const Vec2 corner : hull_.corners) reach_ = std::max(reach_, glm::length(corner));
}

Collider::~Collider() = default;

void Collider::for_pieces(const Bounds& box, double margin,
                          FunctionRef<void(const ConvexPiece&)> visit) const {
    if (!tree_) return visit(pieces_.front());
    struct Callback {
        const b2DynamicTree& tree;
        FunctionRef<void(const ConvexPiece&)> found;

        [[nodiscard]] bool QueryCallback(int proxy) const {
            found(*static_cast<const ConvexPiece*>(tree.GetUserData(proxy)));
            return true;
        }
    } callback{*tree_, visit};
    tree_->Query(&callback,
                 {to_box2d((box.low - margin) / cell_), to_box2d((box.high + margin) / cell_)});
}

/// Whether `normal` points out of the whole shape at a point of one piece, or right beside it. If
/// it does not, the contact is on a seam between pieces, where a sliding body must not catch.
bool Collider::is_exposed(const ConvexPiece& piece, Vec2 point, Vec2 normal) const {
    if (!tree_) return true;
    const double step = exposure_distance * cell_;
    for (const double side : {0, -2, 2}) {
        const Vec2 start = point + side * step * perpendicular(normal);
        if (side != 0 && std::abs(nearest_point(piece, start).distance) > 0.3 * step) continue;
        const Vec2 outside = start + step * normal;
        bool clear = true;
        for_pieces({outside, outside}, step, [&](const ConvexPiece& other) {
            clear =
                clear && (&other == &piece || nearest_point(other, outside).distance > 0.9 * step);
        });
        if (clear) return true;
    }
    return false;
}

/// The nearest point of the whole shape's surface.
NearestPoint Collider::way_out(Vec2 point) const {
    const double distance = sdf_.distance(point);
    const double step = exposure_distance * cell_;
    const Vec2 gradient(sdf_.distance(point + Vec2(step, 0)) - distance,
                        sdf_.distance(point + Vec2(0, step)) - distance);
    const double length = glm::length(gradient);
    return {distance, length > 1e-6 * step ? gradient / length : Vec2(0, 1)};
}

void Collider::for_contacts(const Collider& other, const RigidFrame& frame, double margin,
                            VisitContact visit) const {
    const auto check = [&](const ConvexPiece& a, const ConvexPiece& b, const ContactPoint& found) {
        const Vec2 on_a = found.point - found.gap * found.normal;
        const bool a_exposed = is_exposed(a, on_a, found.normal);
        if (a_exposed &&
            other.is_exposed(b, frame.to_local(found.point), frame.unrotate(-found.normal)))
            return visit(found);
        // A piece that is buried in the other shape leaves by the nearest part of its surface.
        if (found.gap > -deep_overlap * cell_) return;
        const Vec2 buried = (on_a + found.point) / 2.0;
        const auto [depth, out] =
            a_exposed ? other.way_out(frame.to_local(buried)) : way_out(buried);
        if (depth < -deep_overlap * cell_)
            visit({buried, a_exposed ? -frame.rotate(out) : out, depth});
    };
    other.for_pieces(frame.inverse().to_world(bounds_), margin, [&](const ConvexPiece& b) {
        const Bounds box = tree_ ? frame.to_world(bounds_of_piece(b)) : bounds_;
        for_pieces(box, margin, [&](const ConvexPiece& a) {
            collide_pieces(a, b, frame, cell_, margin,
                           [&](const ContactPoint& found) { check(a, b, found); });
        });
    });
}

} // namespace whorl
