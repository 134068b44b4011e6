#include "gpu/descent.h"

namespace whorl::gpu {
namespace {

/// Σ first × second, and Σ first × third.
Reader::Totals products_of(const Kit& kit, Reader& reader, const Field& first,
                           const gl::Target& second, const gl::Target& third) {
    Pass pass = kit.pass(Job::product_totals, first.lattice);
    return reader.now(pass.read("first", first).read("second", second).read("third", third));
}

} // namespace

Descent::Descent(Kit& kit, const Lattice& lattice)
    : residual(kit.field(lattice)), answer(kit.field(lattice)), direction(kit.field(lattice)),
      product(kit.sheet(lattice.grid)) {}

double Descent::iterate(const Kit& kit, Reader& reader, Multigrid& multigrid,
                        const System& system) {
    gl::Target& spare = system.spare;
    multigrid.cycle({answer, residual.sheet, spare, system.weights, system.near, system.leak},
                    true);
    const Reader::Totals overlaps = products_of(kit, reader, answer, residual.sheet, product);
    kit.combine(direction, spare, curvature > 0 ? -overlaps.y / curvature : 0, answer.sheet, 1);
    System{direction, direction.sheet, spare, system.weights, system.near, system.leak, 0}
        .pass(kit, Job::residual, direction.lattice)
        .set("gain", -1.0)
        .into(product);
    curvature = products_of(kit, reader, direction, product, product).x;
    const double length = curvature > 0 ? overlaps.x / curvature : 0;
    kit.combine(system.x, spare, 1, direction.sheet, length);
    kit.combine(residual, spare, 1, product, -length);
    return length;
}

double Descent::residual_squares(const Kit& kit, Reader& reader) const {
    return products_of(kit, reader, residual, residual.sheet, residual.sheet).x;
}

} // namespace whorl::gpu
