#pragma once

#include "method/state.h"

namespace whorl::cpu {

/// Zeroes the values that are on their way to becoming denormal, for a processor that cannot flush
/// denormals, such as WebAssembly's. Products of two speeds stay normal above the threshold. The
/// pressure's is its square, since a pressure is of the order of a speed squared.
inline void zero_negligible_values(State& state) {
    constexpr float negligible = 1e-15F;
    for (Field& component : state.velocity) component.zero_below(negligible);
    for (Scalar& scalar : state.scalars)
        for (Field& channel : scalar.channels) channel.zero_below(negligible);
    state.pressure.zero_below(negligible * negligible);
}

} // namespace whorl::cpu
