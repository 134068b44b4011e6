#include "geometry/convex_pieces.h"

#include "geometry/trapezoids.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl {
namespace {

/// The convex hull, without the corners that are within `slack` of the edge that would replace
/// them.
Polyline pruned_hull(Polyline points, double slack) {
    Polyline hull = convex_hull(std::move(points));
    for (std::size_t i = hull.size(); i-- > 0 && hull.size() > 2;) {
        const std::size_t n = hull.size();
        if (squared_distance(hull[i], hull[(i + n - 1) % n], hull[(i + 1) % n]) <= slack * slack)
            hull.erase(hull.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (hull.size() == 2 && squared_length(hull[1] - hull[0]) <= slack * slack) hull.pop_back();
    return hull;
}

/// Joins each trapezoid to the piece below it, as long as that stays convex.
class TrapezoidMerger {
public:
    TrapezoidMerger(double tolerance, std::size_t max_corners)
        : tolerance_(tolerance), max_corners_(max_corners) {}

    void add(const Chord& bottom, const Chord& top) {
        std::erase_if(open_, [&](const Open& open) { return open.top.y < bottom.y; });
        const Polyline corners{{bottom.left, bottom.y},
                               {bottom.right, bottom.y},
                               {top.right, top.y},
                               {top.left, top.y}};
        const double area =
            (bottom.right - bottom.left + top.right - top.left) * (top.y - bottom.y) / 2;
        for (Open& open : open_) {
            if (open.top.y != bottom.y || std::abs(open.top.left - bottom.left) > slack() ||
                std::abs(open.top.right - bottom.right) > slack())
                continue;
            Polyline& below = pieces[open.piece].corners;
            Polyline joined = below;
            joined.insert(joined.end(), corners.begin(), corners.end());
            joined = pruned_hull(std::move(joined), slack());
            if (joined.size() > max_corners_ || !is_tight(joined, open.area + area)) continue;
            below = std::move(joined);
            open = {open.piece, top, open.area + area};
            return;
        }
        open_.push_back({pieces.size(), top, area});
        pieces.push_back({pruned_hull(corners, slack())});
    }

    std::vector<ConvexPiece> pieces;

private:
    /// A piece that reaches up to the sweep line.
    struct Open {
        std::size_t piece;
        Chord top;
        double area;
    };

    [[nodiscard]] double slack() const { return tolerance_ / 100; }

    /// Whether a hull adds next to nothing to the `area` of the trapezoids in it.
    [[nodiscard]] bool is_tight(const Polyline& hull, double area) const {
        return area_of(hull) - area <= tolerance_ * slack();
    }

    double tolerance_;
    std::size_t max_corners_;
    std::vector<Open> open_;
};

} // namespace

NearestPoint nearest_point(const ConvexPiece& piece, Vec2 point) {
    const Polyline& corners = piece.corners;
    NearestPoint nearest{glm::length(point - corners.front())};
    if (nearest.distance > 0) nearest.normal = (point - corners.front()) / nearest.distance;
    NearestPoint face{-std::numeric_limits<double>::infinity()};
    for (std::size_t i = 0; corners.size() > 1 && i < corners.size(); ++i) {
        const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
        const double length = glm::length(edge);
        const Vec2 normal = -perpendicular(edge) / length;
        const Vec2 offset = point - corners[i];
        const double height = glm::dot(offset, normal);
        const double along = glm::dot(offset, edge) / length;
        if (height > face.distance) face = {height, normal};
        if (height >= 0 && along >= 0 && along <= length && height <= nearest.distance)
            nearest = {height, normal};
        else if (const double distance = glm::length(offset);
                 distance > 0 && distance < nearest.distance)
            nearest = {distance, offset / distance};
    }
    if (corners.size() > 2 && face.distance <= 0) nearest = face;
    return {nearest.distance - piece.radius, nearest.normal};
}

std::vector<ConvexPiece> convex_pieces_of(const SignedDistance& sdf, double tolerance,
                                          std::size_t max_corners) {
    if (!sdf.is_filled() && sdf.cuts().empty()) {
        const Polyline path = simplified(sdf.path(), tolerance);
        std::vector<ConvexPiece> capsules;
        for (std::size_t i = 1; i < path.size(); ++i)
            capsules.push_back(
                {pruned_hull({path[i - 1], path[i]}, tolerance / 100), sdf.radius()});
        return capsules;
    }
    TrapezoidMerger merger(tolerance, max_corners);
    for_trapezoids(sdf, tolerance,
                   [&](const Chord& bottom, const Chord& top) { merger.add(bottom, top); });
    return std::move(merger.pieces);
}

} // namespace whorl
