#pragma once

#include "base/picture.h"
#include "gl/texture.h"
#include "render/flow.h"

#include <array>
#include <vector>

namespace whorl::render {

/// A picture that goes beside a sprite's colours, for a game's shader. The lightmaps are those of
/// six-way lighting: A holds the light from the right, the top and the back, and the opacity; B
/// holds the light from the left, the bottom and the front, and the emission.
enum class SpriteMap { normal, emission, motion, lightmap_a, lightmap_b };
inline constexpr std::array sprite_map_names{"normal", "emission", "motion", "lightmap-a",
                                             "lightmap-b"};

/// What a pixel sees of the flow. Directions are right, up and toward the viewer.
struct SpriteSample {
    glm::vec3 normal{0, 0, 1};
    glm::vec2 velocity{0}; ///< In widths and heights of the picture a second.
    // The rest is only for 3D.
    glm::vec3 right_top_back{1};
    glm::vec3 left_bottom_front{1};
    float opacity = 0;
    float emission = 0;
};

/// The samples of a picture's pixels, with row 0 at the bottom.
struct SpriteSamples {
    glm::ivec2 size{0};
    std::vector<SpriteSample> pixels;

    explicit SpriteSamples(glm::ivec2 sides)
        : size(sides), pixels(static_cast<std::size_t>(sides.x) * sides.y) {}
    [[nodiscard]] SpriteSample& at(int x, int y) {
        return pixels[static_cast<std::size_t>(y) * size.x + x];
    }
};

/// Samples a 2D flow or a slice, whose `visible` fractions fill `area` of a picture of `size`. The
/// normal is that of a surface whose height is the amount of ink.
[[nodiscard]] SpriteSamples sample_plane(const Flow& flow, const DisplaySettings& display,
                                         glm::ivec2 size, const gl::Viewport& area,
                                         const Bounds& visible);

/// Samples 3D smoke, as the mean along each ray weighted by what is seen. The light is computed
/// only `with_light`.
[[nodiscard]] SpriteSamples sample_volume(const Flow& flow, const DisplaySettings& display,
                                          glm::ivec2 size, bool with_light);

/// How vectors become colours: code = (1 + component) / 2.
struct MapCoding {
    Pixel::Depth depth = Pixel::Depth::byte;
    double full_speed = 1; ///< The velocity whose component is 1.
    bool y_down = false;   ///< Green grows toward the bottom of the picture.

    [[nodiscard]] Pixel pixel_of(SpriteMap map) const {
        return {depth, map >= SpriteMap::lightmap_a, map != SpriteMap::emission};
    }
};

/// Encodes any map but the emission, which the renderer draws.
[[nodiscard]] Picture encode_map(const SpriteSamples& samples, SpriteMap map,
                                 const MapCoding& coding);

/// Interpolates `value(x, y, z)` linearly on a grid of `size`, with the centre of the first cell at
/// the origin, and clamps at the edges.
template <class Values>
[[nodiscard]] auto interpolate_cells(glm::ivec3 size, glm::vec3 position, const Values& value) {
    position = glm::clamp(position, glm::vec3(0), glm::vec3(size - 1));
    const glm::ivec3 low = position;
    const glm::ivec3 high = glm::min(low + 1, size - 1);
    const glm::vec3 f = position - glm::vec3(low);
    const auto along = [&](int y, int z) {
        return glm::mix(value(low.x, y, z), value(high.x, y, z), f.x);
    };
    const auto across = [&](int z) { return glm::mix(along(low.y, z), along(high.y, z), f.y); };
    return f.z == 0 ? across(low.z) : glm::mix(across(low.z), across(high.z), f.z);
}

/// Interpolates a field linearly at fractions of its box, and clamps at the edges.
[[nodiscard]] float sample_at(FieldView field, glm::vec3 fractions);

} // namespace whorl::render
