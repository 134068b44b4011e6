#include "gpu/descent.h"

namespace whorl::gpu {
namespace {

/// Σ first × second, and Σ first × third.
Reader::Totals products_of(const PassFactory& passes, Reader& reader, const DeviceField& first,
                           const gl::RenderTarget& second, const gl::RenderTarget& third) {
    Pass pass = passes.pass(Job::product_totals, first.lattice);
    return reader.now(pass.read("first", first).read("second", second).read("third", third));
}

} // namespace

Descent::Descent(PassFactory& passes, const Lattice& lattice)
    : residual(passes.field(lattice)), answer(passes.field(lattice)),
      direction(passes.field(lattice)), product(passes.sheet(lattice.grid)) {}

double Descent::iterate(const PassFactory& passes, Reader& reader, MultigridPasses& multigrid,
                        const System& system) {
    gl::RenderTarget& spare = system.spare;
    multigrid.cycle({answer, residual.sheet, spare, system.weights, system.near, system.leak},
                    true);
    const Reader::Totals overlaps = products_of(passes, reader, answer, residual.sheet, product);
    passes.combine(direction, spare, curvature > 0 ? -overlaps.y / curvature : 0, answer.sheet, 1);
    System{direction, direction.sheet, spare, system.weights, system.near, system.leak, 0}
        .pass(passes, Job::residual, direction.lattice)
        .set("gain", -1.0)
        .into(product);
    curvature = products_of(passes, reader, direction, product, product).x;
    const double length = curvature > 0 ? overlaps.x / curvature : 0;
    passes.combine(system.x, spare, 1, direction.sheet, length);
    passes.combine(residual, spare, 1, product, -length);
    return length;
}

double Descent::residual_squares(const PassFactory& passes, Reader& reader) const {
    return products_of(passes, reader, residual, residual.sheet, residual.sheet).x;
}

} // namespace whorl::gpu
