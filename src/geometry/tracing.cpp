#include "geometry/tracing.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace whorl {
namespace {

/// Less transparency than this share of the pixels is only a frame's rounded corners.
constexpr double least_clear_share = 0.02;
/// Tones that are closer than this are one, and no drawing on a ground.
constexpr float least_contrast = 0.1F;
/// In a picture no larger than this, each pixel is meant.
constexpr int pixel_art_side = 128;
// In pixels.
constexpr double tracing_slack = 0.12;
constexpr double speck_size = 2.5;

/// From 1/2 where a picture is solid to −1/2 where it is not, with the rows from the bottom up.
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
    [[nodiscard]] bool has(glm::ivec2 p) const {
        return p.x >= 0 && p.y >= 0 && p.x < size.x && p.y < size.y;
    }
    [[nodiscard]] float at(glm::ivec2 p) const { return values[index(p)]; }
    [[nodiscard]] bool is_solid(glm::ivec2 p) const { return has(p) && at(p) > 0; }
};

Solidity solidity_of(const Image& image) {
    const glm::ivec2 size(image.width, image.height);
    const auto pixel = [&](int x, int y) {
        const std::uint16_t* p =
            &image.rgba[4 * (static_cast<std::size_t>(size.y - 1 - y) * size.x + x)];
        return glm::vec4(p[0], p[1], p[2], p[3]) / float{0xffff};
    };
    Solidity opaque = Solidity::of(size, [&](int x, int y) { return pixel(x, y).a; });
    const float most_alpha = std::max(std::ranges::max(opaque.values), 1e-6F);
    for (float& value : opaque.values) value = value / most_alpha - 0.5F;
    const auto clear = std::ranges::count_if(opaque.values, [](float value) { return value < 0; });
    if (static_cast<double>(clear) >= least_clear_share * size.x * size.y) return opaque;

    // As if it lay on white paper. Dark is nearer to its darkest tone than to its lightest.
    Solidity dark = Solidity::of(size, [&](int x, int y) {
        const glm::vec4 p = pixel(x, y);
        return p.a / most_alpha * (1 - (0.299F * p.r + 0.587F * p.g + 0.114F * p.b));
    });
    auto [lightest, darkest] = std::ranges::minmax(dark.values);
    if (darkest - lightest < least_contrast) {
        if (clear > 0) return opaque;
        lightest = 0, darkest = 1;
    }
    for (float& value : dark.values) value = (value - lightest) / (darkest - lightest) - 0.5F;
    return dark;
}

Solidity halved(const Solidity& fine) {
    return Solidity::of((fine.size + 1) / 2, [&](int x, int y) {
        float sum = 0;
        for (int k = 0; k < 4; ++k)
            sum += fine.at(glm::min(glm::ivec2(2 * x + k % 2, 2 * y + k / 2), fine.size - 1));
        return sum / 4;
    });
}

/// Marching squares, as a walk with the solid on the left. `pixel` is solid and `pixel + out` is
/// not. Pixels that meet at a corner are joined, so a slanted line does not leak.
Polyline walk_around(const Solidity& field, glm::ivec2 start, std::vector<bool>& left_side_seen) {
    const glm::ivec2 leftward(-1, 0);
    Polyline loop;
    glm::ivec2 pixel = start;
    glm::ivec2 out = leftward;
    do {
        if (out == leftward) left_side_seen[field.index(pixel)] = true;
        const float inner = field.at(pixel);
        const double share = field.has(pixel + out) ? inner / (inner - field.at(pixel + out)) : 0.5;
        loop.push_back(Vec2(pixel) + 0.5 + share * Vec2(out));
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

/// Takes out the stairs of an edge that has no shades between.
void smooth_stairs(Polyline& loop) {
    for (int pass = 0; pass < 3; ++pass) {
        Vec2 before = loop[loop.size() - 2];
        for (std::size_t i = 0; i + 1 < loop.size(); ++i)
            before = std::exchange(loop[i], (before + 2.0 * loop[i] + loop[i + 1]) / 4.0);
        loop.back() = loop.front();
    }
}

/// None if they need too many points.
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
            Polyline loop = walk_around(field, p, seen);
            walked += loop.size();
            if (walked > 32 * most_traced_points) return std::nullopt;
            const auto [low, high] = bounds_of(loop);
            if (has_specks && std::max(high.x - low.x, high.y - low.y) < speck_size) continue;
            if (has_stairs) smooth_stairs(loop);
            kept += loops.emplace_back(thinned(loop, tracing_slack)).size();
            if (kept > most_traced_points) return std::nullopt;
        }
    }
    return loops;
}

} // namespace

std::vector<Polyline> trace_solid(const Image& image) {
    Solidity field = solidity_of(image);
    const Vec2 size = field.size;
    const bool small = std::max(image.width, image.height) <= pixel_art_side;
    const bool two_toned =
        std::ranges::all_of(field.values, [](float value) { return std::abs(value) > 0.49F; });
    if (small && two_toned) {
        constexpr int gain = 8; // Its corners stay square.
        field = Solidity::of(field.size * gain, [&](int x, int y) {
            return field.at({x / gain, y / gain});
        });
    }
    auto loops = loops_of(field, two_toned && !small, !small);
    while (!loops) {
        field = halved(field);
        loops = loops_of(field, false, !small);
    }
    for (Polyline& loop : *loops)
        for (Vec2& point : loop) point = (point / Vec2(field.size) - 0.5) * size;
    return *std::move(loops);
}

} // namespace whorl
