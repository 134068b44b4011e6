#include "render/color_map.h"

#include "core/color.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::render {
namespace {

/// Blue sink, black zero, red source. The pale ends keep the strongest spots apart.
constexpr std::array<Color, 9> signed_stops{{{0.55F, 0.80F, 1.00F},
                                             {0.16F, 0.50F, 1.00F},
                                             {0.08F, 0.32F, 0.82F},
                                             {0.04F, 0.17F, 0.48F},
                                             {0, 0, 0},
                                             {0.46F, 0.06F, 0.05F},
                                             {0.78F, 0.11F, 0.08F},
                                             {1.00F, 0.24F, 0.14F},
                                             {1.00F, 0.62F, 0.45F}}};

/// Lightness rises steadily, so the order survives any colour blindness.
constexpr std::array<Color, 6> speed_stops{{{0.02F, 0.02F, 0.07F},
                                            {0.16F, 0.13F, 0.45F},
                                            {0.10F, 0.40F, 0.62F},
                                            {0.10F, 0.64F, 0.58F},
                                            {0.52F, 0.82F, 0.35F},
                                            {0.99F, 0.92F, 0.35F}}};

/// A film-like curve with a toe, which keeps thin ink from becoming a grey haze, and a shoulder,
/// which keeps thick ink from clipping.
Color ink_tone(double t) {
    const auto curve = [](double ink) { return 1 - std::exp(-1.6 * ink * ink / (ink + 0.25)); };
    return from_linear(curve(scale_of({}).at(t)) / curve(white_ink));
}

} // namespace

Scale scale_of(const Look& look) {
    switch (look.view) {
    case View::divergence: return {-look.divergence_range, look.divergence_range};
    case View::velocity: return {0, look.speed_range};
    case View::ink: break;
    }
    return {0, white_ink / look.exposure, 2};
}

Color map_color(View view, double t) {
    switch (view) {
    case View::divergence: return along_gradient(signed_stops, t);
    case View::velocity: return along_gradient(speed_stops, t);
    case View::ink: break;
    }
    return ink_tone(std::clamp(t, 0.0, 1.0));
}

} // namespace whorl::render
