// Extracts the contours of a picture's solid part.
#include "geometry/contour_distance.h"
#include "geometry/image.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace whorl {
namespace {

/// Transparency in a smaller fraction of the pixels is taken for a frame's rounded corners.
constexpr double min_transparent_fraction = 0.02;
/// A picture with less contrast than this is taken to be of one tone.
constexpr float min_contrast = 0.1F;
/// A picture no larger than this is pixel art, in which single pixels are kept.
constexpr int pixel_art_side = 128;
// These two are in pixels. Contours smaller than `speck_size` are dropped as noise.
constexpr double simplify_tolerance = 0.12;
constexpr double speck_size = 2.5;

/// A level set from +1/2 (solid) to −1/2 (empty) at each pixel, with rows from the bottom up.
struct Solidity {
    glm::ivec2 size;
    std::vector<float> values;

    template <class Value>
    static Solidity of(glm::ivec2 size, const Value& value) {
        Solidity made{size, std::vector<float>(static_cast<std::size_t>(size.x) * size.y)};
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) made.values[made.index({x, y})] = value(x, y);
        return made;
    }
    [[nodiscard]] std::size_t index(glm::ivec2 p) const {
        return static_cast<std::size_t>(p.y) * size.x + p.x;
    }
    [[nodiscard]] bool contains(glm::ivec2 p) const {
        return p.x >= 0 && p.y >= 0 && p.x < size.x && p.y < size.y;
    }
    [[nodiscard]] float at(glm::ivec2 p) const { return values[index(p)]; }
    [[nodiscard]] bool is_solid(glm::ivec2 p) const { return contains(p) && at(p) > 0; }
};

Solidity solidity_of(const Image& image) {
    const glm::ivec2 size(image.width, image.height);
    const auto pixel = [&](int x, int y) {
        const std::uint16_t* p =
            &image.rgba[4 * (static_cast<std::size_t>(size.y - 1 - y) * size.x + x)];
        return glm::vec4(p[0], p[1], p[2], p[3]) / float{0xffff};
    };
    Solidity opaque = Solidity::of(size, [&](int x, int y) { return pixel(x, y).a; });
    const float max_alpha = std::max(std::ranges::max(opaque.values), 1e-6F);
    for (float& value : opaque.values) value = value / max_alpha - 0.5F;
    const auto transparent =
        std::ranges::count_if(opaque.values, [](float value) { return value < 0; });
    if (static_cast<double>(transparent) >= min_transparent_fraction * size.x * size.y)
        return opaque;

    // Composite over white. A pixel is dark if it is nearer to the darkest tone than the lightest.
    Solidity dark = Solidity::of(size, [&](int x, int y) {
        const glm::vec4 p = pixel(x, y);
        return p.a / max_alpha * (1 - (0.299F * p.r + 0.587F * p.g + 0.114F * p.b));
    });
    auto [lightest, darkest] = std::ranges::minmax(dark.values);
    if (darkest - lightest < min_contrast) {
        if (transparent > 0) return opaque;
        lightest = 0, darkest = 1;
    }
    for (float& value : dark.values) value = (value - lightest) / (darkest - lightest) - 0.5F;
    return dark;
}

Solidity downsampled(const Solidity& fine) {
    return Solidity::of((fine.size + 1) / 2, [&](int x, int y) {
        float sum = 0;
        for (int k = 0; k < 4; ++k)
            sum += fine.at(glm::min(glm::ivec2(2 * x + k % 2, 2 * y + k / 2), fine.size - 1));
        return sum / 4;
    });
}

/// Marching squares along one contour, with the solid on the left. `pixel` is solid and `pixel +
/// out` is not. Pixels that meet at a corner are joined, so a slanted line does not leak.
Polyline follow_contour(const Solidity& field, glm::ivec2 start,
                        std::vector<bool>& left_side_seen) {
    const glm::ivec2 leftward(-1, 0);
    Polyline loop;
    glm::ivec2 pixel = start;
    glm::ivec2 out = leftward;
    do {
        if (out == leftward) left_side_seen[field.index(pixel)] = true;
        const float inner = field.at(pixel);
        const double fraction =
            field.contains(pixel + out) ? inner / (inner - field.at(pixel + out)) : 0.5;
        loop.push_back(Vec2(pixel) + 0.5 + fraction * Vec2(out));
        const glm::ivec2 ahead(-out.y, out.x);
        if (field.is_solid(pixel + ahead + out))
            pixel += ahead + out, out = -ahead;
        else if (field.is_solid(pixel + ahead))
            pixel += ahead;
        else
            out = ahead;
    } while (pixel != start || out != leftward);
    loop.push_back(loop.front());
    return loop;
}

/// Smooths the staircase of an edge that is not antialiased.
void smooth_stairs(Polyline& loop) {
    for (int pass = 0; pass < 3; ++pass) {
        Vec2 before = loop[loop.size() - 2];
        for (std::size_t i = 0; i + 1 < loop.size(); ++i)
            before = std::exchange(loop[i], (before + 2.0 * loop[i] + loop[i + 1]) / 4.0);
        loop.back() = loop.front();
    }
}

/// All the contours, or nothing if they need too many points.
std::optional<std::vector<Polyline>> loops_of(const Solidity& field, bool has_stairs,
                                              bool has_specks) {
    std::vector<Polyline> loops;
    std::vector<bool> seen(field.values.size());
    std::size_t walked = 0;
    std::size_t kept = 0;
    for (glm::ivec2 p(0); p.y < field.size.y; ++p.y) {
        for (p.x = 0; p.x < field.size.x; ++p.x) {
            if (field.at(p) <= 0 || field.is_solid({p.x - 1, p.y}) || seen[field.index(p)])
                continue;
            Polyline loop = follow_contour(field, p, seen);
            walked += loop.size();
            if (walked > 32 * max_contour_points) return std::nullopt;
            const auto [low, high] = bounds_of(loop);
            if (has_specks && std::max(high.x - low.x, high.y - low.y) < speck_size) continue;
            if (has_stairs) smooth_stairs(loop);
            kept += loops.emplace_back(simplified(loop, simplify_tolerance)).size();
            if (kept > max_contour_points) return std::nullopt;
        }
    }
    return loops;
}

} // namespace

std::vector<Polyline> extract_contours(const Image& image) {
    Solidity field = solidity_of(image);
    const Vec2 size = field.size;
    const bool small = std::max(image.width, image.height) <= pixel_art_side;
    const bool two_toned =
        std::ranges::all_of(field.values, [](float value) { return std::abs(value) > 0.49F; });
    if (small && two_toned) {
        constexpr int upscale = 8; // Upscaling keeps the corners of pixel art square.
        field = Solidity::of(field.size * upscale,
                             [&](int x, int y) { return field.at({x / upscale, y / upscale}); });
    }
    auto loops = loops_of(field, two_toned && !small, !small);
    while (!loops) {
        field = downsampled(field);
        loops = loops_of(field, false, !small);
    }
    for (Polyline& loop : *loops)
        for (Vec2& point : loop) point = (point / Vec2(field.size) - 0.5) * size;
    return *std::move(loops);
}

std::shared_ptr<const ContourDistance> contours_of(const Image& image) {
    auto& [mutex, contours] = *image.contour_cache;
    const std::scoped_lock lock(mutex);
    if (!contours) contours = std::make_shared<ContourDistance>(extract_contours(image));
    return contours;
}

} // namespace whorl
