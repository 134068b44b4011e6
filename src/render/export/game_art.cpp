#include "render/export/game_art.h"

#include "base/color.h"
#include "geometry/image.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace whorl::render {
namespace {

struct Tap {
    int cell;
    float weight;
};

/// The taps of a tent filter for each pixel along an axis, with the radius of a cell or a pixel,
/// whichever is larger.
std::vector<std::vector<Tap>> tent_filters(int cells, int pixels, bool periodic) {
    const double ratio = 1.0 * cells / pixels;
    const double radius = std::max(ratio, 1.0);
    std::vector<std::vector<Tap>> all(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double centre = (pixel + 0.5) * ratio - 0.5;
        float sum = 0;
        for (auto i = static_cast<int>(std::floor(centre - radius)) + 1; i < centre + radius; ++i) {
            const auto weight = static_cast<float>(radius - std::abs(i - centre));
            all[pixel].push_back(
                {periodic ? (i % cells + cells) % cells : std::clamp(i, 0, cells - 1), weight});
            sum += weight;
        }
        for (Tap& tap : all[pixel]) tap.weight /= sum;
    }
    return all;
}

/// `index` counts channel values, which are two bytes each in a 16-bit picture.
int code_at(const Picture& picture, std::size_t index) {
    if (picture.pixel != Pixel::data16) return picture.rgb[index];
    return picture.rgb[2 * index] << 8 | picture.rgb[2 * index + 1];
}

void put_code(Picture& picture, std::size_t index, long code) {
    if (picture.pixel == Pixel::data16) {
        index = 2 * index + 1;
        picture.rgb[index - 1] = static_cast<std::uint8_t>(code >> 8);
    }
    picture.rgb[index] = static_cast<std::uint8_t>(code);
}

std::size_t codes_in(const Picture& picture) {
    return picture.rgb.size() / (picture.pixel == Pixel::data16 ? 2 : 1);
}

/// The 8-bit sRGB code of each of 65536 evenly spaced linear intensities.
std::vector<std::uint8_t> linear_to_srgb_table() {
    std::vector<std::uint8_t> codes(0x10000);
    for (int i = 0; i <= 0xffff; ++i)
        codes[i] = static_cast<std::uint8_t>(std::lround(255 * from_linear(i / 65535.0).red));
    return codes;
}

double change_between(const Picture& a, const Picture& b) {
    const bool has_alpha = a.pixel == Pixel::srgb_alpha;
    const auto seen = [&](const Picture& picture, std::size_t i) {
        return code_at(picture, i) * (has_alpha && i % 4 != 3 ? picture.rgb[i | 3] : 255);
    };
    double sum = 0;
    for (std::size_t i = 0; i < codes_in(a); ++i) sum += std::abs(seen(a, i) - seen(b, i));
    return sum;
}

} // namespace

double min_flow_scale(const Flow& flow) {
    float largest = 0;
    for (const Quantity part : {Quantity::centred_u, Quantity::centred_v}) {
        const FieldView field = flow.field(part);
        for (int y = 0; y < field.rows; ++y)
            for (const float value : field.row(y)) largest = std::max(largest, std::abs(value));
    }
    return largest;
}

Picture flow_map(const Flow& flow, glm::ivec2 size, const FlowCoding& coding) {
    const std::array parts{flow.field(Quantity::centred_u), flow.field(Quantity::centred_v)};
    const auto across = tent_filters(parts[0].columns, size.x, flow.periodic.x);
    const auto upward = tent_filters(parts[0].rows, size.y, flow.periodic.y);
    const std::size_t pixels = static_cast<std::size_t>(size.x) * size.y;
    Picture map{size.x, size.y, std::vector<std::uint8_t>(pixels * bytes_in(coding.pixel)),
                coding.pixel};
    std::vector<float> line;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const double gain = (part == 1 && coding.y_down ? -1 : 1) / coding.scale;
        std::size_t index = part;
        for (int y = size.y - 1; y >= 0; --y) {
            line.assign(parts[part].columns, 0);
            for (const auto [row, weight] : upward[y])
                for (int x = 0; x < parts[part].columns; ++x)
                    line[x] += weight * parts[part](x, row);
            for (const std::vector<Tap>& taps : across) {
                float speed = 0;
                for (const auto [column, weight] : taps) speed += weight * line[column];
                const double fraction = std::clamp(gain * speed, -1.0, 1.0);
                put_code(map, index,
                         coding.middle() + std::lround((coding.middle() - 1) * fraction));
                index += 3;
            }
        }
    }
    return map;
}

void cross_fade(Picture& picture, const Picture& other, float weight) {
    if (picture.pixel == Pixel::data8 || picture.pixel == Pixel::data16) {
        for (std::size_t i = 0; i < codes_in(picture); ++i)
            put_code(picture, i,
                     std::lround(std::lerp(code_at(picture, i), code_at(other, i), weight)));
        return;
    }
    static const std::vector<std::uint8_t> encoded = linear_to_srgb_table();
    const std::span<const float> decoded = srgb_to_linear_table(); // Its codes have 16 bits.
    const bool has_alpha = picture.pixel == Pixel::srgb_alpha;
    for (std::size_t i = 0; i < picture.rgb.size(); i += bytes_in(picture.pixel)) {
        std::uint8_t* const target = &picture.rgb[i];
        const std::uint8_t* const source = &other.rgb[i];
        float fraction = weight;
        if (has_alpha) {
            const float source_alpha = weight * static_cast<float>(source[3]);
            const float alpha = (1 - weight) * static_cast<float>(target[3]) + source_alpha;
            if (alpha > 0) fraction = source_alpha / alpha;
            target[3] = static_cast<std::uint8_t>(std::lround(alpha));
        }
        for (std::size_t k = 0; k < 3; ++k) {
            const float light =
                (1 - fraction) * decoded[257UL * target[k]] + fraction * decoded[257UL * source[k]];
            target[k] = encoded[static_cast<std::size_t>(std::min(light, 1.0F) * 0xffff)];
        }
    }
}

std::size_t best_loop_start(std::span<const Picture> loop) {
    std::size_t best = 0;
    double min_change = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const double change = change_between(i > 0 ? loop[i - 1] : loop.back(), loop[i]);
        if (change < min_change) min_change = change, best = i;
    }
    return best;
}

Picture atlas_of(std::span<const Picture> frames, int columns) {
    const Picture& first = frames.front();
    const int rows = static_cast<int>(frames.size()) / columns;
    const std::ptrdiff_t line = std::ptrdiff_t{first.width} * bytes_in(first.pixel);
    Picture atlas{first.width * columns, first.height * rows, {}, first.pixel};
    atlas.rgb.reserve(first.rgb.size() * frames.size());
    for (std::size_t left = 0; left < frames.size(); left += columns)
        for (int y = 0; y < first.height; ++y)
            for (const Picture& frame : frames.subspan(left, columns))
                atlas.rgb.insert(atlas.rgb.end(), frame.rgb.begin() + y * line,
                                 frame.rgb.begin() + (y + 1) * line);
    return atlas;
}

} // namespace whorl::render
