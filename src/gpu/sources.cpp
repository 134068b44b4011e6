// The GPU's operations for splats.
#include "gpu/gpu_backend.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::gpu {
namespace {

/// Empty if it touches nothing. The CPU renews the ghosts of whole rows, which an outflow shows.
Patch cells_under(const Footprint& footprint, const Lattice& lattice) {
    const auto [first_row, end_row] = footprint.rows();
    Patch patch{{lattice.grid.columns, first_row}, {0, end_row}};
    for (int y = first_row; y < end_row; ++y) {
        const auto [begin, end] = footprint.columns(y);
        if (begin >= end) continue;
        patch.low.x = std::min(patch.low.x, begin);
        patch.high.x = std::max(patch.high.x, end);
    }
    const auto is_free = [](const AxisBoundary& axis) {
        return axis.has_free_face(0) || axis.has_free_face(1);
    };
    if (first_row < end_row && (is_free(lattice.boundary.x) || is_free(lattice.boundary.y)))
        patch.low.x = 0, patch.high.x = lattice.grid.columns;
    return patch;
}

Pass brush_pass(const PassFactory& passes, Job job, const Lattice& lattice, const Splat& splat) {
    const Footprint& footprint = splat.footprint;
    const double unit = std::sqrt(2.0) / footprint.radius;
    const Vec2 cell = glm::clamp(glm::floor(Vec2(footprint.start)), -1e9, 1e9);
    Pass pass = passes.pass(job, lattice);
    pass.set("kind", static_cast<int>(splat.kind))
        .set("start_cell", glm::ivec2(cell))
        .set("start_part", glm::vec2(Vec2(footprint.start) - cell))
        .set("heading", glm::vec2(footprint.direction * unit))
        .set("path_length", footprint.length * unit)
        .set("grip", splat.strength);
    return pass;
}

/// Returns the cells that it has touched.
Patch splat_on(DeviceMemory& memory, DeviceField& field, const Splat& splat, glm::vec4 values) {
    const Patch patch = cells_under(splat.footprint, field.lattice);
    if (patch.low.x < patch.high.x)
        brush_pass(memory.passes, Job::splat, field.lattice, splat)
            .read("field", field)
            .set("values", values)
            .within(patch, field, memory.spare_for(field));
    return patch;
}

} // namespace

void GpuBackend::splat(Scalar& scalar, const Splat& splat) {
    const auto [red, green, blue] = splat.values;
    const Patch patch =
        splat_on(memory_, *fields_.scalars[scalar.index], splat, {red, green, blue, 0});
    if (patch.low.x >= patch.high.x || scalar.spec().is_intensive() || !splat.adds()) return;
    const double amount = scalar.integral(double{red} + green + blue);
    Pass weights = brush_pass(passes_, Job::splat_totals, {scalar.grid}, splat);
    memory_.reader.later(weights, patch,
                         [&added = state_.records_of(scalar).ledger.added,
                          amount](const Reader::Totals& sum) { added += amount * sum.x; });
}

void GpuBackend::splat_velocity(int first, int count, const Splat& splat) {
    for (int k = 0; k < count; ++k)
        splat_on(memory_, fields_.velocity.at(first + k), splat, glm::vec4(splat.values.at(k)));
}

void GpuBackend::splat_divergence_source(const Splat& splat) {
    splat_on(memory_, *fields_.divergence_source, splat, glm::vec4(splat.values[0]));
}

void GpuBackend::clear_divergence_source() {
    passes_.combine(*fields_.divergence_source, memory_.spare[0], 0, memory_.x.sheet, 0);
}

} // namespace whorl::gpu
