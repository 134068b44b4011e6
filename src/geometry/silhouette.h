#pragma once

#include "geometry/paths.h"

#include <cstdint>

namespace whorl {

/// What some closed paths enclose, holes left out, in a tree that finds distances fast.
class Silhouette {
public:
    explicit Silhouette(std::vector<Polyline> loops);

    /// To the nearest loop; negative inside, and infinite if there is none.
    [[nodiscard]] double distance(Vec2 point) const;

    [[nodiscard]] std::span<const Polyline> loops() const { return loops_; }
    [[nodiscard]] std::span<const Vec2> hull() const { return hull_; }
    /// As `mean_width` gives it.
    [[nodiscard]] double thickness() const { return thickness_; }

    bool operator==(const Silhouette& other) const {
        return this == &other || loops_ == other.loops_;
    }

private:
    struct Segment {
        Vec2 from;
        Vec2 to;
    };
    /// Around the segments from `begin` up to `end`. Its first child comes next; a leaf has none.
    struct Node {
        Bounds bounds;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t second_child = 0;
    };

    void add_node(std::uint32_t begin, std::uint32_t end);
    void approach(std::uint32_t index, Vec2 point, double& nearest_squared) const;
    [[nodiscard]] bool crosses_oddly(std::uint32_t index, Vec2 point) const;

    std::vector<Polyline> loops_;
    Polyline hull_;
    double thickness_;
    std::vector<Segment> segments_;
    std::vector<Node> nodes_;
};

} // namespace whorl
