#include "cpu/fields/derivatives.h"

#include "base/quantities.h"

#define HWY_TARGET_INCLUDE "cpu/fields/derivatives.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

void velocity_quantity_row(Quantity quantity, const Velocity& velocity, float* to, Row row) {
    const VelocityStencil flow(velocity, row);
    const auto per_length = static_cast<float>(1 / velocity[0].grid().h);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        if (const int axis = axis_in(parts::curl, quantity); axis >= 0)
            store(all(per_length / 2) * flow.scaled_curl(axis, x), to + x);
        else if (quantity == Quantity::divergence)
            store(all(per_length / flow.span()) * flow.scaled_divergence(x), to + x);
        else
            store(flow.centred(axis_in(parts::centred, quantity), x), to + x);
    }
}

/// On a staggered grid, this is also the mean of the gradients on a cell's two faces.
void central_gradient_row(const Field& pressure, int axis, float scale, float* to, Row row) {
    const Stencil p(pressure, row);
    for (int x = 0, columns = pressure.columns(); x < columns; x += lanes) {
        const V difference = load(p.row + x + p.pitch(axis)) - load(p.row + x - p.pitch(axis));
        store(hn::MulAdd(all(scale), difference, load(to + x)), to + x);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

void flow_quantity_row(Quantity quantity, const Velocity& velocity, float* to, Row row) {
    WHORL_DISPATCH(velocity_quantity_row)(quantity, velocity, to, row);
}

void add_gradient_row(const Field& pressure, int axis, float scale, float* to, Row row) {
    WHORL_DISPATCH(central_gradient_row)(pressure, axis, scale, to, row);
}

} // namespace whorl::cpu
#endif
