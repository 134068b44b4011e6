#include "render/export/frames.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>

// This is push-pull interpolation: colours are averaged up a pyramid, each by its alpha, and a
// texel that has none takes that of its neighbours or else that of the level above.
namespace whorl::render {
namespace {

/// Below this many codes of alpha, a premultiplied colour does not hold a hue.
constexpr float faint_codes = 16;

/// The picture as the base of the pyramid. A texel is a colour and its weight.
struct BaseLevel {
    glm::ivec2 size;
    Picture& picture;
    float min_alpha; ///< A texel with less alpha has no weight.
    float codes;     ///< The code of 1.

    [[nodiscard]] float weight(int x, int y) const {
        const float alpha = picture.at(picture.index(x, y)).a;
        return alpha < min_alpha ? 0.0F : alpha;
    }
    [[nodiscard]] glm::vec3 color(int x, int y) const { return picture.at(picture.index(x, y)); }
    void fill(int x, int y, glm::vec3 color) const {
        const glm::vec4 own = picture.at(picture.index(x, y));
        if (own.a > 0) {
            const glm::vec3 over_black = glm::round(glm::vec3(own) * own.a * codes);
            color = glm::clamp(color, glm::ceil((over_black - 1.0F) / own.a) / codes,
                               glm::floor((over_black + 1.0F) / own.a) / codes);
        }
        picture.set(picture.index(x, y), {color, own.a});
    }
};

struct CoarseLevel {
    glm::ivec2 size;
    std::vector<glm::vec4> texels;

    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * size.x + x;
    }
    [[nodiscard]] float weight(int x, int y) const { return texels[index(x, y)].a; }
    [[nodiscard]] glm::vec3 color(int x, int y) const { return texels[index(x, y)]; }
    void fill(int x, int y, glm::vec3 color) { texels[index(x, y)] = {color, 0}; }
};

/// The weighted mean colour, and the total weight, of the texels from `low` to `high`.
template <class Level>
glm::vec4 mean_color(const Level& level, glm::ivec2 low, glm::ivec2 high) {
    low = glm::max(low, 0);
    high = glm::min(high, level.size - 1);
    glm::vec4 sum(0);
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (const float weight = level.weight(x, y); weight > 0)
                sum += weight * glm::vec4(level.color(x, y), 1);
    return sum.a > 0 ? glm::vec4(glm::vec3(sum) / sum.a, sum.a) : sum;
}

template <class Level>
void push_and_pull(Level& level) {
    if (level.size == glm::ivec2(1, 1)) {
        if (level.weight(0, 0) == 0) level.fill(0, 0, glm::vec3(1));
        return;
    }
    CoarseLevel above{(level.size + 1) / 2, {}};
    above.texels.reserve(above.index(0, above.size.y));
    for (int y = 0; y < level.size.y; y += 2)
        for (int x = 0; x < level.size.x; x += 2)
            above.texels.push_back(mean_color(level, {x, y}, {x + 1, y + 1}));
    push_and_pull(above);
    for (int y = 0; y < level.size.y; ++y) {
        for (int x = 0; x < level.size.x; ++x) {
            if (level.weight(x, y) > 0) continue;
            const glm::vec4 around = mean_color(level, {x - 1, y - 1}, {x + 1, y + 1});
            level.fill(x, y, around.a > 0 ? glm::vec3(around) : above.color(x / 2, y / 2));
        }
    }
}

} // namespace

void bleed_colors(Picture& picture) {
    if (!picture.pixel.has_alpha) return;
    float max_alpha = 0;
    for (std::size_t i = 0; i < picture.count(); ++i)
        max_alpha = std::max(max_alpha, picture.at(i).a);
    const float codes = picture.pixel.depth == Pixel::Depth::byte ? 255 : 65535;
    BaseLevel base{{picture.width, picture.height},
                   picture,
                   (std::clamp(std::floor(max_alpha * codes / 2), 1.0F, faint_codes) - 0.5F) /
                       codes,
                   codes};
    push_and_pull(base);
}

} // namespace whorl::render
