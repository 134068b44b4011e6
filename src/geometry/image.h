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

class Silhouette;

/// A picture with a longer side than this is averaged down to it as it is read.
inline constexpr int working_picture_side = 2048;

struct Image {
    int width = 0;
    int height = 0;
    /// sRGB and straight alpha, four numbers a pixel, top row first.
    std::vector<std::uint16_t> rgba{};
    /// A PNG or JPEG file that decodes to just these pixels. Documents carry it.
    std::string file{};
    /// The absolute path that it was read from, if it was.
    std::string origin{};

    /// What `silhouette_of` has found.
    struct Tracing {
        std::mutex turn;
        std::shared_ptr<const Silhouette> silhouette;
    };
    std::unique_ptr<Tracing> tracing = std::make_unique<Tracing>();
};

/// Its solid part, traced on the first call from any thread. The picture's middle is at the origin,
/// y is up, and a pixel is the unit of length.
[[nodiscard]] std::shared_ptr<const Silhouette> silhouette_of(const Image& image);

/// The side of a pixel when the picture is as large as fits in `size`.
[[nodiscard]] double pixel_side(const Image& image, Vec2 size);

/// The light that each 16-bit sRGB code stands for.
[[nodiscard]] std::span<const float> light_of_codes();

/// The integral of light × alpha, and of alpha, over a rectangle in the silhouette's coordinates.
/// There is nothing beyond the picture.
[[nodiscard]] glm::dvec4 light_within(const Image& image, Vec2 low, Vec2 high);

/// The artwork that an obstacle's or a start's shape shows; null for the other shapes.
template <class Object>
[[nodiscard]] const Artwork* artwork_of(const Object& object) {
    using Kind = decltype(object.shape);
    if (object.shape == Kind::picture) return &object.picture;
    return object.shape == Kind::text ? &object.text : nullptr;
}

} // namespace whorl
