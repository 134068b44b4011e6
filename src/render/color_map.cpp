#include "render/color_map.h"

#include "base/color.h"
#include "scene/keys/options.h"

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
                                             {0.96F, 0.30F, 0.18F},
                                             {1.00F, 0.62F, 0.45F}}};

/// Lightness rises steadily, so the order survives any colour blindness.
constexpr std::array<Color, 6> speed_stops{{{0.02F, 0.02F, 0.07F},
                                            {0.16F, 0.13F, 0.45F},
                                            {0.10F, 0.40F, 0.62F},
                                            {0.10F, 0.64F, 0.58F},
                                            {0.52F, 0.82F, 0.35F},
                                            {0.99F, 0.92F, 0.35F}}};

// The signed maps set blue against yellow or orange, which all common colour blindness tells apart.
constexpr std::array<Color, 7> pressure_stops{{{0.80F, 0.76F, 1.00F},
                                               {0.47F, 0.38F, 0.92F},
                                               {0.22F, 0.15F, 0.55F},
                                               {0.02F, 0.02F, 0.04F},
                                               {0.45F, 0.28F, 0.04F},
                                               {0.85F, 0.62F, 0.10F},
                                               {1.00F, 0.94F, 0.60F}}};

constexpr std::array<Color, 7> vorticity_stops{{{0.72F, 0.97F, 1.00F},
                                                {0.08F, 0.66F, 0.88F},
                                                {0.02F, 0.30F, 0.50F},
                                                {0, 0, 0},
                                                {0.52F, 0.19F, 0.02F},
                                                {0.96F, 0.50F, 0.08F},
                                                {1.00F, 0.90F, 0.62F}}};

/// The gradient has its own range, so its colours differ from those of the speed.
constexpr std::array<Color, 5> gradient_stops{{{0.03F, 0.01F, 0.05F},
                                               {0.30F, 0.08F, 0.42F},
                                               {0.70F, 0.20F, 0.45F},
                                               {0.97F, 0.50F, 0.30F},
                                               {1.00F, 0.90F, 0.65F}}};

constexpr std::array<Color, 6> streak_stops{{{0.14F, 0.08F, 0.36F},
                                             {0.32F, 0.24F, 0.88F},
                                             {0.14F, 0.56F, 1.00F},
                                             {0.22F, 0.76F, 0.78F},
                                             {1.00F, 0.86F, 0.42F},
                                             {1.00F, 0.98F, 0.92F}}};

/// Blue for cold and red to yellow for hot.
constexpr std::array<Color, 11> temperature_stops{{{0.86F, 0.98F, 1.00F},
                                                   {0.42F, 0.82F, 1.00F},
                                                   {0.12F, 0.55F, 0.95F},
                                                   {0.10F, 0.29F, 0.74F},
                                                   {0.08F, 0.11F, 0.40F},
                                                   {0.02F, 0.01F, 0.04F},
                                                   {0.38F, 0.04F, 0.16F},
                                                   {0.76F, 0.14F, 0.12F},
                                                   {0.98F, 0.42F, 0.06F},
                                                   {1.00F, 0.74F, 0.20F},
                                                   {1.00F, 0.97F, 0.74F}}};

/// In the order of `View`.
constexpr auto maps = std::to_array<ColorMap>({
    {{}, &DisplaySettings::exposure, false, 2},
    {signed_stops, &DisplaySettings::divergence_range, true},
    {speed_stops, &DisplaySettings::speed_range},
    {pressure_stops, &DisplaySettings::pressure_range, true},
    {vorticity_stops, &DisplaySettings::vorticity_range, true},
    {signed_stops, &DisplaySettings::residual_range, true, 2}, // It spans powers of ten.
    {streak_stops, &DisplaySettings::speed_range, false, 2},   // Slow eddies must show too.
    {speed_stops, &DisplaySettings::speed_range},
    {temperature_stops, &DisplaySettings::temperature_range, true, 1.5},
    {speed_stops, &DisplaySettings::speed_range},
    {gradient_stops, &DisplaySettings::fluctuation_range},
    {speed_stops, &DisplaySettings::speed_range},
});
static_assert(maps.size() == views.size());

constexpr ColorMap gradient_map{gradient_stops, &DisplaySettings::gradient_range};

/// A film-like curve with a toe, which keeps thin ink from becoming a grey haze, and a shoulder,
/// which keeps thick ink from clipping.
Color ink_tone(double amount) {
    const auto curve = [](double ink) { return 1 - std::exp(-1.6 * ink * ink / (ink + 0.25)); };
    return from_linear(curve(amount) / curve(white_ink));
}

} // namespace

Color ColorMap::color(double t) const {
    return stops.empty() ? ink_tone(value(std::clamp(t, 0.0, 1.0), {})) : sample_gradient(stops, t);
}

double ColorMap::value(double t, const DisplaySettings& display) const {
    const double top = stops.empty() ? white_ink / display.*range : display.*range;
    const double fraction = is_signed ? 2 * t - 1 : t;
    return std::copysign(top * std::pow(std::abs(fraction), power), fraction);
}

const ColorMap& color_map(const DisplaySettings& display) {
    if (display.view == View::hodge && display.part == HodgePart::gradient) return gradient_map;
    return maps.at(static_cast<std::size_t>(display.view));
}

} // namespace whorl::render
