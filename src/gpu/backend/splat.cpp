// The GPU's operations for splats.
#include "gpu/backend/gpu_backend.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::gpu {
namespace {

/// The bounding box of a splat, which may be empty. With an outflow it spans whole rows, because
/// the CPU refills the ghost cells of whole rows, and that changes the faces on the outflow.
Patch cells_under(const Footprint& footprint, const FieldSpec& spec) {
    const auto [first_row, end_row] = footprint.rows();
    Patch patch{{spec.grid.columns, first_row}, {0, end_row}};
    for (int y = first_row; y < end_row; ++y) {
        const auto [begin, end] = footprint.columns(y);
        if (begin >= end) continue;
        patch.low.x = std::min(patch.low.x, begin);
        patch.high.x = std::max(patch.high.x, end);
    }
    if (first_row < end_row &&
        (spec.boundary.x.has_outflow_face() || spec.boundary.y.has_outflow_face()))
        patch.low.x = 0, patch.high.x = spec.grid.columns;
    return patch;
}

Pass splat_pass(const PassFactory& passes, std::string_view name, const FieldSpec& spec,
                const Splat& splat) {
    const Footprint& footprint = splat.footprint;
    const double unit = std::sqrt(2.0) / footprint.radius;
    const Vec2 cell = glm::clamp(glm::floor(Vec2(footprint.start)), -1e9, 1e9);
    return passes.pass(name, spec)
        .set("kind", static_cast<int>(splat.kind))
        .set("start_cell", glm::ivec2(cell))
        .set("start_fraction", glm::vec2(Vec2(footprint.start) - cell))
        .set("direction", glm::vec2(footprint.direction * unit))
        .set("path_length", footprint.length * unit)
        .set("strength", splat.strength);
}

/// Applies the splat, and returns its bounding box.
Patch splat_on(DeviceMemory& memory, DeviceField& field, const Splat& splat, glm::vec4 values) {
    const Patch patch = cells_under(splat.footprint, field.spec);
    if (patch.low.x < patch.high.x)
        splat_pass(memory.passes, "splat", field.spec, splat)
            .read("field", field)
            .set("values", values)
            .update_patch(patch, field, memory.spare_for(field));
    return patch;
}

} // namespace

void GpuBackend::splat(Scalar& scalar, const Splat& splat) {
    const auto [red, green, blue] = splat.values;
    const Patch patch =
        splat_on(memory_, *fields_.scalars[scalar.index], splat, {red, green, blue, 0});
    if (patch.low.x >= patch.high.x || !splat.adds()) return;
    const double amount = scalar.integral(double{red} + green + blue);
    double& added = state_.records_of(scalar).ledger.added;
    readback_.reduce_async(splat_pass(passes_, "reduce_splat_weights", {scalar.grid}, splat), patch,
                           [&added, amount](const Totals& sum) { added += amount * sum.x; });
}

void GpuBackend::splat_velocity(int first, int count, const Splat& splat) {
    for (int k = 0; k < count; ++k)
        splat_on(memory_, fields_.velocity.at(first + k), splat, glm::vec4(splat.values.at(k)));
}

void GpuBackend::splat_divergence_source(const Splat& splat) {
    splat_on(memory_, *fields_.divergence_source, splat, glm::vec4(splat.values[0]));
}

void GpuBackend::clear_divergence_source() {
    passes_.clear(*fields_.divergence_source, memory_.spare[0]);
}

} // namespace whorl::gpu
