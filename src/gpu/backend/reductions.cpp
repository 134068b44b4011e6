// The GPU's reductions, and its downloads of single samples.
#include "gpu/backend/gpu_backend.h"
#include "method/readouts.h"

#include <cmath>

namespace whorl::gpu {

FlowTotals GpuBackend::flow_totals(bool /*with_divergence*/) {
    const Grid& grid = setup_.flow;
    const Totals totals =
        readback_.reduce(memory_.pass("reduce_flow", {grid}), {false, false, true, false});
    return {0.5 * totals.x * grid.h * grid.h,
            std::sqrt(totals.y / static_cast<double>(grid.cells())) / grid.h, std::sqrt(totals.z)};
}

ScalarSums GpuBackend::sums(const Scalar& scalar) {
    const Totals totals =
        readback_.reduce(memory_.sums_pass(*fields_.scalars[scalar.index], false));
    return {totals.x, totals.y};
}

ValueRange GpuBackend::range(const Scalar& scalar) {
    const DeviceField& field = *fields_.scalars[scalar.index];
    const Totals totals = readback_.reduce(
        passes_.pass("reduce_range", field.spec).read("field", field), glm::bvec4(true));
    const double first = totals.z - totals.w;
    return {first - totals.y, first + totals.x};
}

void GpuBackend::read_back_cut_samples() {
    for (std::size_t k = 0; k < 2; ++k)
        readback_.download_cells(fields_.velocity.at(k), memory_.solids->cut_samples.at(k),
                                 {&state_.velocity.at(k), 1});
}

void GpuBackend::read_back_cut_and_solid_cells(const Scalar& scalar, const FluidVolumes& volumes) {
    std::vector<glm::ivec2> cells;
    for (int y = 0; y < scalar.grid.rows; ++y)
        volumes.for_cut_and_solid_cells(y, [&](int x, float) { cells.emplace_back(x, y); });
    readback_.download_cells(*fields_.scalars[scalar.index], cells,
                             state_.find_scalar(scalar.index)->channels);
}

void GpuBackend::read_back_probed_cells(std::span<const Probe> probes) {
    fields_.for_each(state_, [&](const DeviceField& field, std::span<Field> channels) {
        std::vector<glm::ivec2> cells;
        for (const Probe& probe : probes) {
            list_probed_cells(probe, channels[0], cells);
            if (std::ssize(cells) > field.spec.grid.cells())
                return download(field.target, channels);
        }
        readback_.download_cells(field, cells, channels);
    });
}

} // namespace whorl::gpu
