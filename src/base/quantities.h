#pragma once

#include "whorl/field_view.h"

#include <array>
#include <string_view>

namespace whorl {

inline constexpr auto quantity_count = static_cast<std::size_t>(Quantity::curl_y) + 1;

/// The components of each vector quantity, by axis.
namespace parts {
using Axes = std::array<Quantity, 3>;
inline constexpr Axes velocity{Quantity::u, Quantity::v, Quantity::w};
inline constexpr Axes centred{Quantity::centred_u, Quantity::centred_v, Quantity::centred_w};
inline constexpr Axes mean{Quantity::mean_u, Quantity::mean_v, Quantity::mean_w};
inline constexpr Axes rms{Quantity::rms_u, Quantity::rms_v, Quantity::rms_w};
inline constexpr Axes raw{Quantity::raw_u, Quantity::raw_v, Quantity::raw_w};
inline constexpr Axes gradient{Quantity::gradient_u, Quantity::gradient_v, Quantity::gradient_w};
inline constexpr Axes curl{Quantity::curl_x, Quantity::curl_y, Quantity::curl};
} // namespace parts

/// The axis of the component `quantity` in `vector`, or −1 if it is not one of them.
[[nodiscard]] constexpr int axis_in(const parts::Axes& vector, Quantity quantity) {
    return quantity == vector[0] ? 0 : quantity == vector[1] ? 1 : quantity == vector[2] ? 2 : -1;
}

/// A field whose statistics in time are gathered, and the two quantities that give them.
struct Statistic {
    std::string_view name;
    Quantity of;
    Quantity mean;
    Quantity rms;
};

inline constexpr auto statistics = std::to_array<Statistic>(
    {{"u", Quantity::centred_u, Quantity::mean_u, Quantity::rms_u},
     {"v", Quantity::centred_v, Quantity::mean_v, Quantity::rms_v},
     {"w", Quantity::centred_w, Quantity::mean_w, Quantity::rms_w},
     {"pressure", Quantity::pressure, Quantity::mean_pressure, Quantity::rms_pressure},
     {"temperature", Quantity::temperature, Quantity::mean_temperature,
      Quantity::rms_temperature}});

/// The row that has `quantity` as its mean or its RMS, or null.
[[nodiscard]] constexpr const Statistic* find_statistic(Quantity quantity) {
    for (const Statistic& row : statistics)
        if (quantity == row.mean || quantity == row.rms) return &row;
    return nullptr;
}

[[nodiscard]] constexpr bool is_ink(Quantity quantity) {
    return (quantity >= Quantity::red && quantity <= Quantity::blue) ||
           quantity == Quantity::dark_ink;
}

[[nodiscard]] constexpr bool is_of_liquid(Quantity quantity) {
    return quantity == Quantity::liquid || quantity == Quantity::liquid_density ||
           quantity == Quantity::foam;
}

/// Whether the quantity is part of the state. The others are derived from those that are.
[[nodiscard]] constexpr bool is_stored(Quantity quantity) {
    return quantity < Quantity::divergence ||
           (quantity >= Quantity::temperature && quantity <= Quantity::w);
}

[[nodiscard]] constexpr bool is_only_3d(Quantity quantity) {
    return quantity >= Quantity::w;
}

} // namespace whorl
