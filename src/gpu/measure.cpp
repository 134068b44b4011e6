// The GPU's reductions, and its downloads of single samples.
#include "gpu/gpu_backend.h"
#include "method/probes.h"

#include <cmath>

namespace whorl::gpu {

FlowTotals GpuBackend::flow_totals(bool /*with_divergence*/) {
    const Grid& grid = setup_.flow;
    Pass pass = memory_.pass(Job::flow_totals, {grid});
    const Reader::Totals totals = memory_.reader.now(pass, {false, false, true, false});
    return {0.5 * totals.x * grid.h * grid.h,
            std::sqrt(totals.y / static_cast<double>(grid.cells())) / grid.h, std::sqrt(totals.z)};
}

ScalarSums GpuBackend::sums(const Scalar& scalar) {
    Pass pass = memory_.totals_pass(*fields_.scalars[scalar.index], false);
    const Reader::Totals totals = memory_.reader.now(pass);
    return {totals.x, totals.y};
}

ValueRange GpuBackend::range(const Scalar& scalar) {
    const DeviceField& field = *fields_.scalars[scalar.index];
    Pass pass = passes_.pass(Job::extremes_totals, field.lattice);
    const Reader::Totals totals = memory_.reader.now(pass.read("field", field), glm::bvec4(true));
    const double first = totals.z - totals.w;
    return {first - totals.y, first + totals.x};
}

void GpuBackend::read_back_cut_samples() {
    for (std::size_t k = 0; k < 2; ++k)
        memory_.reader.fetch(fields_.velocity.at(k), memory_.solids->cut_samples.at(k),
                             {&state_.velocity.at(k), 1});
}

void GpuBackend::read_back_probed_cells(std::span<const Probe> probes) {
    fields_.for_each(state_, [&](const DeviceField& field, std::span<Field> channels) {
        std::vector<glm::ivec2> cells;
        for (const Probe& probe : probes) {
            list_probed_cells(probe, channels[0], cells);
            if (std::ssize(cells) > field.lattice.grid.cells())
                return download(field.sheet, channels);
        }
        memory_.reader.fetch(field, cells, channels);
    });
}

} // namespace whorl::gpu
