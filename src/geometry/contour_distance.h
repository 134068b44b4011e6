#pragma once

#include "geometry/polyline.h"

#include <cstdint>
#include <memory>

namespace whorl {

/// The signed distance to a set of closed contours, which may have holes. The segments are kept in
/// a bounding volume hierarchy, since a picture can have thousands.
class ContourDistance {
public:
    explicit ContourDistance(std::vector<Polyline> loops);

    /// The distance to the nearest contour: negative inside, and infinite if there is none.
    [[nodiscard]] double distance(Vec2 point) const;

    [[nodiscard]] std::span<const Polyline> loops() const { return loops_; }
    [[nodiscard]] std::span<const Vec2> hull() const { return hull_; }
    /// The `mean_width` of the contours.
    [[nodiscard]] double thickness() const { return thickness_; }

    bool operator==(const ContourDistance& other) const {
        return this == &other || loops_ == other.loops_;
    }

private:
    struct Segment {
        Vec2 from;
        Vec2 to;
    };
    /// Bounds the segments [begin, end). Its first child follows it; a leaf has `second_child` 0.
    struct Node {
        Bounds bounds;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t second_child = 0;
    };

    void add_node(std::uint32_t begin, std::uint32_t end);
    void find_nearest(std::uint32_t index, Vec2 point, double& nearest_squared) const;
    [[nodiscard]] bool has_odd_crossings(std::uint32_t index, Vec2 point) const;

    std::vector<Polyline> loops_;
    Polyline hull_;
    double thickness_;
    std::vector<Segment> segments_;
    std::vector<Node> nodes_;
};

/// A picture whose contours need more points, such as a noisy photograph, is downsampled first.
inline constexpr std::size_t max_contour_points = 16000;

/// The closed contours of a picture's solid part, by marching squares, in pixels from its centre
/// with y up. Opaque parts are solid; in a picture with no transparency, dark parts are.
[[nodiscard]] std::vector<Polyline> extract_contours(const Image& image);

/// The signed distance to those contours. It is cached in the image, and thread-safe.
[[nodiscard]] std::shared_ptr<const ContourDistance> contours_of(const Image& image);

} // namespace whorl
