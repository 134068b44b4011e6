#include "io/documents/byte_planes.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace whorl::io {

std::string to_byte_planes(std::span<const float> values) {
    std::string bytes(4 * values.size(), '\0');
    for (std::size_t k = 0; k < 4; ++k)
        std::ranges::transform(values, bytes.data() + k * values.size(), [k](float value) {
            return static_cast<char>(std::bit_cast<std::uint32_t>(value) >> (8 * k));
        });
    return bytes;
}

std::vector<float> from_byte_planes(std::string_view bytes) {
    std::vector<float> values(bytes.size() / 4);
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::uint32_t bits = 0;
        for (std::size_t k = 0; k < 4; ++k)
            bits |= std::uint32_t{static_cast<unsigned char>(bytes[k * values.size() + i])}
                    << (8 * k);
        values[i] = std::bit_cast<float>(bits);
    }
    return values;
}

} // namespace whorl::io
