#pragma once

#include "geometry/polyline.h"

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace whorl {

/// A closed surface of triangles, with its signed distance. Its coordinates are those of its file,
/// less the centre of its bounding box. Threads may share it.
class Mesh {
public:
    using Triangle = std::array<glm::vec3, 3>;

    /// Throws `InputError`, with the cause, if the triangles enclose no volume.
    explicit Mesh(std::vector<Triangle> triangles);

    [[nodiscard]] Vec3 centre() const { return centre_; } ///< In the file's coordinates.
    [[nodiscard]] Vec3 size() const { return size_; }
    /// The convex hull of its projection along z, anticlockwise.
    [[nodiscard]] const Polyline& hull() const { return hull_; }
    /// Twice the volume over the area, which for a slab is its thickness.
    [[nodiscard]] double thickness() const { return thickness_; }
    [[nodiscard]] std::size_t triangle_count() const { return triangles_.size(); }

    /// It is negative inside.
    [[nodiscard]] double distance(Vec3 at) const;
    /// The area of its projection along a unit vector.
    [[nodiscard]] double frontal_area(Vec3 direction) const;

    /// The signed distance at the centres of voxels that cover the mesh and a margin, for drawing
    /// it.
    struct Voxels {
        static constexpr int band = 4; ///< The distances are clamped to this many voxels.
        /// Interpolates linearly, and gives a length.
        [[nodiscard]] double distance(Vec3 at) const;

        glm::ivec3 counts;
        double side;
        std::vector<std::uint8_t> codes; ///< From 0 for −band to 255 for +band, with x fastest.
    };
    /// They are computed on first use.
    [[nodiscard]] const Voxels& voxels() const;

private:
    /// A node of the bounding volume hierarchy. A leaf has the triangles from `first` on. Any other
    /// node has no count, and its children are the next node and the node `first`.
    struct Node {
        glm::vec3 low;
        glm::vec3 high;
        int first;
        int count;
    };

    void check_closed();
    void build(int first, int count);
    [[nodiscard]] double unsigned_distance(Vec3 at) const;
    [[nodiscard]] bool contains(Vec3 at) const;

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
    Vec3 centre_{0};
    Vec3 size_{0};
    Polyline hull_;
    double thickness_ = 0;
    bool is_oriented_ = true; ///< Neighbouring triangles wind the same way.

    mutable std::mutex mutex_;
    mutable std::pair<Vec3, double> last_area_{Vec3(0), 0};
    mutable std::optional<Voxels> voxels_;
};

} // namespace whorl
