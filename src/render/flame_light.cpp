#include "render/flame_light.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::render {

// Planck's law is sampled at one wavelength for each primary. These three follow the Planckian
// locus of sRGB within about 0.03 from 1000 to 3000 K.
glm::vec3 black_body_color(double kelvin) {
    constexpr double second_radiation_constant = 1.4388e7; // nm K
    const auto relative = [&](double nanometres) {
        const double exponent = second_radiation_constant / nanometres;
        return std::expm1(exponent / 6500) / std::expm1(exponent / kelvin);
    };
    return {1, relative(530) / relative(620), relative(435) / relative(620)};
}

// The visible light of a black body grows a hundred thousand times between 1000 and 2000 K, which
// no screen can show. The brightness follows the total radiation instead, T⁴, and begins at the
// Draper point, where solids start to glow.
std::span<const glm::vec4> flame_table() {
    static const auto table = [] {
        constexpr double draper_point = 798;
        constexpr double full_flame = 9;
        std::array<glm::vec4, 257> lights{};
        for (std::size_t i = 0; i < lights.size(); ++i) {
            const double kelvin =
                flame_kelvin(max_flame_fraction * static_cast<double>(i) / (lights.size() - 1.0));
            const double power = std::max(std::pow(kelvin, 4) - std::pow(draper_point, 4), 0.0) /
                                 std::pow(flame_kelvin(1), 4);
            lights[i] = {black_body_color(kelvin) * static_cast<float>(full_flame * power), 0};
        }
        return lights;
    }();
    return table;
}

float flame_emissivity(float fuel, float soot) {
    const float depth = 8 * std::max(fuel, 0.0F) + 0.5F * std::max(soot, 0.0F);
    return depth / (1 + depth);
}

glm::vec3 flame_light(float fraction, float fuel, float soot) {
    const std::span<const glm::vec4> table = flame_table();
    const auto last = static_cast<float>(table.size() - 1);
    const float position = std::min(last, std::max(0.0F, fraction / max_flame_fraction * last));
    const std::size_t low = std::min(static_cast<std::size_t>(position), table.size() - 2);
    return flame_emissivity(fuel, soot) *
           glm::vec3(glm::mix(table[low], table[low + 1], position - static_cast<float>(low)));
}

} // namespace whorl::render
