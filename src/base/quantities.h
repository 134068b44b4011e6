#pragma once

#include "whorl/field_view.h"

#include <array>

namespace whorl {

inline constexpr auto quantity_count = static_cast<std::size_t>(Quantity::curl_y) + 1;

/// The components of each vector quantity, by axis.
namespace parts {
using Axes = std::array<Quantity, 3>;
inline constexpr Axes velocity{Quantity::u, Quantity::v, Quantity::w};
inline constexpr Axes centred{Quantity::centred_u, Quantity::centred_v, Quantity::centred_w};
inline constexpr Axes raw{Quantity::raw_u, Quantity::raw_v, Quantity::raw_w};
inline constexpr Axes gradient{Quantity::gradient_u, Quantity::gradient_v, Quantity::gradient_w};
inline constexpr Axes curl{Quantity::curl_x, Quantity::curl_y, Quantity::curl};
} // namespace parts

/// The axis of the component `quantity` in `vector`, or −1 if it is not one of them.
[[nodiscard]] constexpr int axis_in(const parts::Axes& vector, Quantity quantity) {
    return quantity == vector[0] ? 0 : quantity == vector[1] ? 1 : quantity == vector[2] ? 2 : -1;
}

[[nodiscard]] constexpr bool is_ink(Quantity quantity) {
    return (quantity >= Quantity::red && quantity <= Quantity::blue) ||
           quantity == Quantity::dark_ink;
}

/// Whether the quantity is part of the state. The others are derived from those that are.
[[nodiscard]] constexpr bool is_stored(Quantity quantity) {
    return quantity < Quantity::divergence ||
           (quantity > Quantity::gradient_v && quantity <= Quantity::w);
}

[[nodiscard]] constexpr bool is_only_3d(Quantity quantity) {
    return quantity >= Quantity::w;
}

} // namespace whorl
