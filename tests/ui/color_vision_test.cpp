#include "base/color.h"
#include "render/color_map.h"
#include "scene/keys/options.h"
#include "ui/widgets/colors.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace whorl::test {
namespace {

struct Vision {
    const char* name;
    glm::dmat3 rows; ///< The matrix from linear RGB to the colour that is perceived.
};

/// The three dichromacies are those of Machado, Oliveira and Fernandes (2009), at full severity.
const std::array<Vision, 4> visions{{{"usual", glm::dmat3(1)},
                                     {"protan",
                                      {{0.152286, 1.052583, -0.204868},
                                       {0.114503, 0.786281, 0.099216},
                                       {-0.003882, -0.048116, 1.051998}}},
                                     {"deutan",
                                      {{0.367322, 0.860646, -0.227968},
                                       {0.280085, 0.672501, 0.047413},
                                       {-0.011820, 0.042940, 0.968881}}},
                                     {"tritan",
                                      {{1.255528, -0.076749, -0.178779},
                                       {-0.078411, 0.930809, 0.147602},
                                       {0.004733, 0.691367, 0.303900}}}}};

/// A distance in CIELAB. A distance of about 2 can just be seen side by side.
constexpr double plainly_apart = 20;

/// Returns the perceived colour in CIELAB: lightness from 0 to 100, and the two opponent axes.
Vec3 as_seen(Color color, const Vision& vision) {
    const glm::dmat3 to_xyz({0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722},
                            {0.0193, 0.1192, 0.9505});
    const auto [red, green, blue] = linear_rgb(color);
    Vec3 f =
        glm::clamp(Vec3(red, green, blue) * vision.rows, 0.0, 1.0) * to_xyz / (Vec3(1) * to_xyz);
    for (int i = 0; i < 3; ++i)
        f[i] = f[i] > 0.008856 ? std::cbrt(f[i]) : 7.787 * f[i] + 16.0 / 116;
    return {116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z)};
}

Vec3 as_seen(ui::colors::Rgba packed, const Vision& vision) {
    const auto part = [&](unsigned shift) {
        return static_cast<float>(packed >> shift & 255U) / 255;
    };
    return as_seen(Color{part(0), part(8), part(16)}, vision);
}

std::vector<render::DisplaySettings> coloured_looks() {
    std::vector<render::DisplaySettings> looks{
        {.view = View::hodge, .part = render::HodgePart::gradient}};
    for (std::size_t i = 0; i < views.size(); ++i) looks.push_back({.view = static_cast<View>(i)});
    return looks;
}

TEST(ColorVision, ItsModelConfusesRedWithGreenAndKeepsGreyGrey) {
    const Color red{0.75F, 0.3F, 0.1F};
    const Color green{0.4F, 0.55F, 0.1F};
    EXPECT_GT(glm::distance(as_seen(red, visions[0]), as_seen(green, visions[0])), 60);
    EXPECT_LT(glm::distance(as_seen(red, visions[2]), as_seen(green, visions[2])), plainly_apart);
    for (const Vision& vision : visions) // The grey that reflects 18.4% is half way in lightness.
        EXPECT_LT(glm::distance(as_seen(from_linear(0.1842), vision), Vec3(50, 0, 0)), 0.1);
}

TEST(ColorVision, EachMapGetsLighterAwayFromZeroAndKeepsItsSignsApart) {
    constexpr int steps = 16;
    for (const Vision& vision : visions) {
        for (const render::DisplaySettings& look : coloured_looks()) {
            SCOPED_TRACE(std::string(vision.name) + ", " +
                         std::string(views.at(static_cast<std::size_t>(look.view)).word));
            const render::ColorMap& map = color_map(look);
            const auto seen = [&](int step) {
                const double fraction = 1.0 * step / steps;
                return as_seen(map.color(map.is_signed ? 0.5 + fraction / 2 : fraction), vision);
            };
            for (int step = 1; step <= steps; ++step) {
                EXPECT_GT(seen(step).x, seen(step - 1).x) << step;
                if (!map.is_signed) continue;
                EXPECT_GT(seen(-step).x, seen(1 - step).x) << step;
                if (step < steps / 4) continue; // Both sides fade to one black.
                EXPECT_GT(glm::distance(seen(step), seen(-step)), plainly_apart) << step;
            }
        }
    }
}

TEST(ColorVision, ColoursThatMustBeToldApartAreAndStandOutFromThePanel) {
    using namespace ui::colors;
    const std::vector<std::vector<Rgba>> sets{{curves.begin(), curves.end()},
                                              {forces.begin(), forces.end()},
                                              {sides.begin(), sides.end()},
                                              {warning, text, muted, bright}};
    for (const Vision& vision : visions) {
        for (const std::vector<Rgba>& set : sets) {
            for (std::size_t i = 0; i < set.size(); ++i) {
                const Vec3 seen = as_seen(set[i], vision);
                EXPECT_GT(seen.x, as_seen(panel, vision).x + 40) << vision.name << " " << i;
                for (std::size_t k = 0; k < i; ++k)
                    EXPECT_GT(glm::distance(seen, as_seen(set[k], vision)), plainly_apart)
                        << vision.name << " " << i << " " << k;
            }
        }
    }
}

} // namespace
} // namespace whorl::test
