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
        const std::span normals(shape.m_normals, shape.m_count);
        const auto nearest =
            std::ranges::max_element(normals, {}, [&](b2Vec2 n) { return b2Dot(n, normal); });
        return static_cast<int>(nearest - normals.begin());
    }
};

struct FaceContacts {
    std::array<ContactPoint, 2> points{};
    int count = 0;
};

/// The contacts of Box2D's manifold. The margin has lengthened its reference edge, so the points
/// are clipped to the true edge. Those that lie more than `beyond` past its end are dropped.
FaceContacts face_contacts(const b2Manifold& manifold, const PlacedPiece& a, const PlacedPiece& b,
                           double beyond) {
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
    if (std::max(from, to) < -beyond || std::min(from, to) > length + beyond) return {};
    FaceContacts found;
    for (; found.count < manifold.pointCount; ++found.count) {
        const double along = std::clamp(std::clamp(found.count == 0 ? from : to, 0.0, length),
                                        std::min(from, to), std::max(from, to));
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
    // So close together, the direction between the nearest points is lost in rounding.
    if (nearest.distance < exposure_distance)
        return face_contacts(manifold, a, b, outline_tolerance);
    const FaceContacts face = face_contacts(manifold, a, b, 0);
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
    double area = 0;
    for (ConvexPiece& piece : pieces_) {
        area += area_of(piece.corners);
        if (!sdf_.is_filled() && sdf_.cuts().empty())
            hull_.radius = piece.radius = std::max(piece.radius, min_capsule_radius * cell);
        hull_.corners.insert(hull_.corners.end(), piece.corners.begin(), piece.corners.end());
        const auto [low, high] = bounds_of_piece(piece);
        if (tree_) tree_->CreateProxy({to_box2d(low / cell), to_box2d(high / cell)}, &piece);
    }
    hull_.corners = convex_hull(std::move(hull_.corners));
    is_convex_ = area > 0.99 * area_of(hull_.corners);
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

/// Of the exposed faces of a piece that have all of `other` in front of them, the one that is
/// farthest from it, as a contact with its nearest corner. `frame` places `other`.
std::optional<ContactPoint> Collider::separating_face(const ConvexPiece& piece,
                                                      const ConvexPiece& other,
                                                      const RigidFrame& frame) const {
    std::optional<ContactPoint> best;
    const Polyline& corners = piece.corners;
    for (std::size_t i = 0; corners.size() > 1 && i < corners.size(); ++i) {
        const Vec2 end = corners[(i + 1) % corners.size()];
        const Vec2 normal = -perpendicular(glm::normalize(end - corners[i]));
        const Vec2 inward = frame.unrotate(normal);
        const Vec2 corner = *std::ranges::min_element(
            other.corners, {}, [&](Vec2 point) { return glm::dot(point, inward); });
        const Vec2 point = frame.to_world(corner) - other.radius * normal;
        const double gap = glm::dot(point - end, normal) - piece.radius;
        if (gap > (best ? best->gap : -exposure_distance * cell_) &&
            is_exposed(piece, (corners[i] + end) / 2.0 + piece.radius * normal, normal))
            best = {point, normal, gap};
    }
    return best;
}

/// The signed distance to the whole shape, and its gradient.
NearestPoint Collider::way_out(Vec2 point) const {
    const double distance = sdf_.distance(point);
    const double step = exposure_distance * cell_;
    return {distance, Vec2(sdf_.distance(point + Vec2(step, 0)) - distance,
                           sdf_.distance(point + Vec2(0, step)) - distance) /
                          step};
}

/// Sorts the contacts between the pieces of two shapes.
struct Collider::Pair {
    const Collider& first;
    const Collider& second;
    const RigidFrame& frame;
    double margin;
    std::vector<ContactPoint>& contacts;
    /// The sums of the points and of the ways out where the shapes overlap deeply, and the depth.
    ContactPoint buried{{0, 0}, {0, 0}, 0};
    double buried_count = 0;

    void add_buried(Vec2 point) {
        const NearestPoint a = first.way_out(point);
        const NearestPoint b = second.way_out(frame.to_local(point));
        if (std::max(a.distance, b.distance) > outline_tolerance * first.cell_) return;
        buried = {buried.point + point, buried.normal + a.normal - frame.rotate(b.normal),
                  std::min({buried.gap, a.distance, b.distance})};
        ++buried_count;
    }

    void collide(const ConvexPiece& a, const ConvexPiece& b) {
        const double cell = first.cell_;
        bool on_first_seam = false;
        bool on_second_seam = false;
        bool found_any = false;
        collide_pieces(a, b, frame, cell, margin, [&](const ContactPoint& found) {
            const Vec2 on_a = found.point - found.gap * found.normal;
            const bool a_seam = !first.is_exposed(a, on_a, found.normal);
            const bool b_seam =
                !second.is_exposed(b, frame.to_local(found.point), frame.unrotate(-found.normal));
            if (!a_seam && !b_seam) {
                found_any = true;
                contacts.push_back(found);
            } else if (found.gap < -deep_overlap * cell) {
                add_buried(on_a);
                add_buried(found.point);
            } else if (found.gap > outline_tolerance * cell) {
                on_first_seam = on_first_seam || (a_seam && !first.is_convex_);
                on_second_seam = on_second_seam || (b_seam && !second.is_convex_);
            }
        });
        if (found_any) return;
        // The pieces are nearest at a seam, but in a concave corner they can still meet at a face.
        if (const auto face = on_first_seam ? first.separating_face(a, b, frame) : std::nullopt) {
            contacts.push_back(*face);
        } else if (const auto back = on_second_seam ? second.separating_face(b, a, frame.inverse())
                                                    : std::nullopt) {
            contacts.push_back({frame.to_world(back->point - back->gap * back->normal),
                                -frame.rotate(back->normal), back->gap});
        }
    }
};

void Collider::find_contacts(const Collider& other, const RigidFrame& frame, double margin,
                             std::vector<ContactPoint>& contacts) const {
    contacts.clear();
    Pair pair{*this, other, frame, margin, contacts};
    other.for_pieces(frame.inverse().to_world(bounds_), margin, [&](const ConvexPiece& b) {
        const Bounds box = tree_ ? frame.to_world(bounds_of_piece(b)) : bounds_;
        for_pieces(box, margin, [&](const ConvexPiece& a) { pair.collide(a, b); });
    });
    // Buried pieces would push in all directions, so they make one contact together.
    const auto [sum, out, depth] = pair.buried;
    if (depth > -deep_overlap * cell_) return;
    const double length = glm::length(out);
    const Vec2 normal = length > 1e-6 ? out / length : Vec2(0, 1);
    std::erase_if(contacts, [&](const ContactPoint& c) { return glm::dot(c.normal, normal) < 0; });
    contacts.push_back({sum / pair.buried_count, normal, depth});
}

} // namespace whorl
