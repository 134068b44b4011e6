#include "base/ink_optics.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <algorithm>

namespace whorl {

float dark_part(glm::vec3 light, float coverage) {
    return std::max(coverage - std::max({light.r, light.g, light.b}) / dark_ink_threshold, 0.0F);
}

glm::vec3 absorbance_of(glm::vec3 light, float coverage) {
    constexpr float least_transmittance = 4e-4F; // This is about 1 of 255 in sRGB.
    glm::vec3 bands = light + (1 - coverage);
    bands.g = glm::mix(bands.g, bands.b, blue_in_middle_band);
    return 0.0F - glm::log(glm::clamp(bands, least_transmittance, 1.0F));
}

} // namespace whorl
