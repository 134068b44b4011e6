// A sweep line goes up through the edges of a shape and of its cuts. Between two heights at which
// edges end or cross, the solid is a row of trapezoids.
#include "geometry/trapezoids.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace whorl {
namespace {

/// A point is solid if it is inside an odd number of `outline`s or inside any `stroke`, and is
/// inside no `cut`.
enum class EdgeRole { outline, stroke, cut };

struct SweptEdge {
    Vec2 low;
    Vec2 high;
    EdgeRole role;
    int winding;  ///< +1 if a ray toward +x enters its polygon here, and −1 if it leaves.
    double key{}; ///< What the edges on the sweep line are sorted by.

    [[nodiscard]] double x_at(double y) const {
        return std::lerp(low.x, high.x, (y - low.y) / (high.y - low.y));
    }
};

void add_swept_edge(std::vector<SweptEdge>& edges, Vec2 from, Vec2 to, EdgeRole role) {
    if (from.y < to.y) edges.push_back({from, to, role, -1});
    if (from.y > to.y) edges.push_back({to, from, role, 1});
}

/// Adds the polygon for all points within `cut.radius` of a segment, anticlockwise.
void add_capsule(std::vector<SweptEdge>& edges, const Cut& cut, double tolerance, EdgeRole role) {
    if (cut.radius <= 0) return;
    const double needed = tolerance > 0 ? 1.2 * std::sqrt(cut.radius / tolerance) : 16;
    const int steps = static_cast<int>(std::clamp(std::ceil(needed), 3.0, 64.0));
    const double step = std::numbers::pi / steps;
    // The first and last corners of an arc lie on the straight sides. The others lie a little
    // outside the circle, which gives the polygon its area.
    const double inner = steps - 2;
    const double scale = (std::sqrt(1 + inner * std::numbers::pi / std::sin(step)) - 1) / inner;
    const double heading = std::atan2(cut.to.y - cut.from.y, cut.to.x - cut.from.x);
    const auto corner = [&](int k) {
        const int end = k / (steps + 1) % 2;
        const int i = k % (steps + 1);
        const double angle = heading + (end - 0.5) * std::numbers::pi + i * step;
        const double radius = cut.radius * (i == 0 || i == steps ? 1 : scale);
        return (end == 0 ? cut.to : cut.from) + radius * Vec2(std::cos(angle), std::sin(angle));
    };
    for (int k = 0; k < 2 * (steps + 1); ++k) add_swept_edge(edges, corner(k), corner(k + 1), role);
}

std::vector<SweptEdge> swept_edges_of(const SignedDistance& sdf, double tolerance) {
    std::vector<Polyline> lines;
    sdf.for_segments([&](Vec2 from, Vec2 to) {
        if (lines.empty() || lines.back().back() != from) lines.push_back({from});
        lines.back().push_back(to);
    });
    std::vector<SweptEdge> edges;
    const double radius = sdf.radius();
    // A shape that is thinner than the tolerance must not vanish.
    const double allowed = std::max(std::min(tolerance, sdf.thickness() / 8), radius / 200);
    for (Polyline& line : lines) {
        if (allowed > 0) line = simplified(line, allowed);
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (sdf.is_filled())
                add_swept_edge(edges, line[i - 1], line[i], EdgeRole::outline);
            else
                add_capsule(edges, {line[i - 1], line[i], radius}, tolerance, EdgeRole::stroke);
        }
    }
    for (const Cut& cut : sdf.cuts()) add_capsule(edges, cut, tolerance, EdgeRole::cut);
    std::ranges::stable_sort(edges, {}, [](const SweptEdge& edge) { return edge.low.y; });
    return edges;
}

/// An insertion sort, since the edges are nearly in order already.
void sort_along(std::vector<SweptEdge>& edges, double y) {
    for (SweptEdge& edge : edges) edge.key = edge.x_at(y);
    for (std::size_t i = 1; i < edges.size(); ++i)
        for (std::size_t k = i; k > 0 && edges[k].key < edges[k - 1].key; --k)
            std::swap(edges[k], edges[k - 1]);
}

/// The first height between `bottom` and `top` at which two edges cross, or else `top`.
double first_crossing(std::vector<SweptEdge>& edges, double bottom, double top) {
    sort_along(edges, bottom);
    double first = top;
    for (std::size_t i = 1; i < edges.size(); ++i) {
        const double below = edges[i].key - edges[i - 1].key;
        const double above = edges[i].x_at(top) - edges[i - 1].x_at(top);
        if (above < 0) first = std::min(first, std::lerp(bottom, top, below / (below - above)));
    }
    return first;
}

void visit_row(std::vector<SweptEdge>& edges, double bottom, double top,
               FunctionRef<void(const Chord&, const Chord&)> visit) {
    sort_along(edges, (bottom + top) / 2);
    bool odd = false;
    int strokes = 0;
    int cuts = 0;
    const SweptEdge* left = nullptr;
    for (const SweptEdge& edge : edges) {
        if (edge.role == EdgeRole::outline)
            odd = !odd;
        else
            (edge.role == EdgeRole::stroke ? strokes : cuts) += edge.winding;
        const bool solid = (odd || strokes > 0) && cuts <= 0;
        if (solid && left == nullptr) left = &edge;
        if (solid || left == nullptr) continue;
        if (edge.key > left->key)
            visit({bottom, left->x_at(bottom), edge.x_at(bottom)},
                  {top, left->x_at(top), edge.x_at(top)});
        left = nullptr;
    }
}

} // namespace

void for_trapezoids(const SignedDistance& sdf, double tolerance,
                    FunctionRef<void(const Chord&, const Chord&)> visit) {
    const std::vector<SweptEdge> edges = swept_edges_of(sdf, tolerance);
    if (edges.empty()) return;
    const Bounds bounds = sdf.bounds({});
    // Crossings that are closer than this share a row, which bounds the time for a scribble.
    const double min_height = (bounds.high.y - bounds.low.y) / 20000;
    std::vector<SweptEdge> active;
    auto next = edges.begin();
    for (double y = next->low.y; next != edges.end() || !active.empty();) {
        for (; next != edges.end() && next->low.y <= y; ++next) active.push_back(*next);
        double top = next == edges.end() ? active.front().high.y : next->low.y;
        for (const SweptEdge& edge : active) top = std::min(top, edge.high.y);
        const double lowest = std::max(y + min_height, std::nextafter(y, top));
        if (lowest < top) top = std::max(lowest, first_crossing(active, lowest, top));
        visit_row(active, y, top, visit);
        y = top;
        std::erase_if(active, [&](const SweptEdge& edge) { return edge.high.y <= y; });
    }
}

} // namespace whorl
