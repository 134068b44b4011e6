#pragma once

#include <glm/vec4.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

namespace whorl {

inline constexpr int max_picture_side = 16384;

/// The format of a picture's pixels. They are RGB, or RGBA with straight (not premultiplied) alpha.
struct Pixel {
    /// The bytes of a channel: 8 bits, 16 bits with the high byte first, or a float.
    enum class Depth : std::uint8_t { byte = 1, word = 2, real = 4 };

    Depth depth = Depth::byte;
    bool has_alpha = false;
    bool is_data = false; ///< Otherwise it is a colour: sRGB, or in floats linear RGB.

    static const Pixel srgb;
    static const Pixel srgb_alpha;
    static const Pixel data8;
    static const Pixel data16;

    [[nodiscard]] constexpr int channels() const { return has_alpha ? 4 : 3; }
    /// The code that stands for 1.
    [[nodiscard]] constexpr float max_code() const {
        return depth == Depth::byte ? 255.0F : depth == Depth::word ? 65535.0F : 1.0F;
    }
    bool operator==(const Pixel&) const = default;
};

inline constexpr Pixel Pixel::srgb{};
inline constexpr Pixel Pixel::srgb_alpha{.has_alpha = true};
inline constexpr Pixel Pixel::data8{.is_data = true};
inline constexpr Pixel Pixel::data16{.depth = Depth::word, .is_data = true};

[[nodiscard]] constexpr int bytes_in(Pixel pixel) {
    return pixel.channels() * static_cast<int>(pixel.depth);
}

/// A picture in memory, top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
    Pixel pixel = Pixel::srgb;

    /// Makes one that is all zero.
    [[nodiscard]] static Picture blank(int width, int height, Pixel pixel) {
        return {
            width, height,
            std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height * bytes_in(pixel)),
            pixel};
    }

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(width) * height; }
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * width + x;
    }

    /// A pixel's channels, each from 0 to 1 unless they are floats. A missing alpha is 1.
    [[nodiscard]] glm::vec4 at(std::size_t index) const {
        const std::uint8_t* bytes = &rgb[index * bytes_in(pixel)];
        glm::vec4 codes(pixel.max_code());
        for (int k = 0; k < pixel.channels(); ++k, bytes += static_cast<int>(pixel.depth)) {
            if (pixel.depth == Pixel::Depth::real)
                std::memcpy(&codes[k], bytes, sizeof(float));
            else
                codes[k] = static_cast<float>(
                    pixel.depth == Pixel::Depth::word ? bytes[0] << 8 | bytes[1] : bytes[0]);
        }
        return codes / pixel.max_code();
    }

    /// Stores a pixel. Whole codes are rounded and clamped.
    void set(std::size_t index, glm::vec4 channels) {
        std::uint8_t* bytes = &rgb[index * bytes_in(pixel)];
        for (int k = 0; k < pixel.channels(); ++k, bytes += static_cast<int>(pixel.depth)) {
            if (pixel.depth == Pixel::Depth::real) {
                std::memcpy(bytes, &channels[k], sizeof(float));
                continue;
            }
            const float twice = 2 * pixel.max_code() * std::min(1.0F, std::max(0.0F, channels[k]));
            const int code = (static_cast<int>(twice) + 1) / 2;
            bytes[0] =
                static_cast<std::uint8_t>(pixel.depth == Pixel::Depth::word ? code >> 8 : code);
            if (pixel.depth == Pixel::Depth::word) bytes[1] = static_cast<std::uint8_t>(code);
        }
    }
};

} // namespace whorl
