#pragma once

#include "whorl/objects.h"

#include <glm/vec4.hpp>

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace whorl {

class ContourDistance;
class Mesh;

/// A picture with a longer side than this is downsampled as it is read.
inline constexpr int working_picture_side = 2048;

/// The contents of an `Artwork`: pixels or, from a shape's file, a section or a mesh.
struct Image {
    int width = 0;
    int height = 0;
    /// sRGB and straight alpha, four numbers a pixel, top row first.
    std::vector<std::uint16_t> rgba{};
    /// The bytes of a file that decodes to exactly these contents. Documents embed it.
    std::string file{};
    /// The absolute path of the file that it was read from, if any.
    std::string origin{};
    /// An airfoil's outline, anticlockwise, with a chord of 1 along x and its middle at the origin.
    std::vector<Vec2> section{};
    std::shared_ptr<const Mesh> mesh{};

    /// The result of `contours_of`, computed on first use.
    struct ContourCache {
        std::mutex mutex;
        std::shared_ptr<const ContourDistance> contours;
    };
    std::unique_ptr<ContourCache> contour_cache = std::make_unique<ContourCache>();
};

/// The side of a pixel when the picture is scaled to fit in `size`.
[[nodiscard]] double pixel_side(const Image& image, Vec2 size);

/// The linear intensity of each 16-bit sRGB code.
[[nodiscard]] std::span<const float> srgb_to_linear_table();

/// The integrals of linear RGB × alpha and of alpha over a rectangle, in pixels from the
/// picture's centre, with y up. Both are zero outside the picture.
[[nodiscard]] glm::dvec4 integrate_linear_rgba(const Image& image, Vec2 low, Vec2 high);

/// Whether all three channels of some visible pixel, in linear RGB and times `tint`, are below
/// `level`.
[[nodiscard]] bool has_pixel_below(const Image& image, glm::vec3 tint, float level);

/// The mesh that an obstacle is made of; null for the other shapes.
[[nodiscard]] inline const Mesh* mesh_of(const Obstacle& obstacle) {
    return obstacle.file.image ? obstacle.file.image->mesh.get() : nullptr;
}

/// The picture or text that an obstacle or a start is made of; null for the other shapes.
template <class Object>
[[nodiscard]] const Artwork* artwork_of(const Object& object) {
    using Kind = decltype(object.shape);
    if (object.shape == Kind::picture) return &object.picture;
    return object.shape == Kind::text ? &object.text : nullptr;
}

} // namespace whorl
