#include "gpu/poisson/conjugate_gradients.h"

namespace whorl::gpu {
namespace {

/// Σ first × second, and Σ first × third.
Totals dot_products(const PassFactory& passes, Readback& readback, const DeviceField& first,
                    const gl::RenderTarget& second, const gl::RenderTarget& third) {
    return readback.reduce(passes.pass("reduce_dot_products", first.spec)
                               .read("first", first)
                               .read("second", second)
                               .read("third", third));
}

} // namespace

ConjugateGradients::ConjugateGradients(PassFactory& passes, const FieldSpec& spec)
    : residual(passes.field(spec)), preconditioned(passes.field(spec)),
      direction(passes.field(spec)), product(passes.field_target(spec.grid)) {}

double ConjugateGradients::iterate(const PassFactory& passes, Readback& readback,
                                   MultigridPasses& multigrid, const FivePointSystem& system) {
    gl::RenderTarget& spare = system.spare;
    const auto with = [&](DeviceField& x, const gl::RenderTarget& b,
                          float rhs_scale) -> FivePointSystem {
        return {x, b, spare, system.weights, system.face_weight, system.diagonal_shift, rhs_scale};
    };
    multigrid.v_cycle(with(preconditioned, residual.target, 1), true);
    const Totals dots = dot_products(passes, readback, preconditioned, residual.target, product);
    const double beta = curvature > 0 ? -dots.y / curvature : 0;
    passes.combine(direction, spare, beta, preconditioned.target, 1);
    with(direction, direction.target, 0)
        .pass(passes, "residual")
        .set("factor", -1.0)
        .write(product);
    curvature = dot_products(passes, readback, direction, product, product).x;
    const double alpha = curvature > 0 ? dots.x / curvature : 0;
    passes.combine(system.x, spare, 1, direction.target, alpha);
    passes.combine(residual, spare, 1, product, -alpha);
    return alpha;
}

double ConjugateGradients::residual_squares(const PassFactory& passes, Readback& readback) const {
    return dot_products(passes, readback, residual, residual.target, residual.target).x;
}

} // namespace whorl::gpu
