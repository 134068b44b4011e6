// The CPU's operation for combustion.
#include "cpu/backend/cpu_backend.h"
#include "cpu/fields/burn.h"

namespace whorl::cpu {

void CpuBackend::burn(const Reaction& reaction) {
    Field& burnt = memory_.velocity.spare_cells;
    const double sum = workers_.sum_over_rows(grid_, [&](Row row) {
        return RowTotals{find_burnt_row(burnt.row(row), reaction.fuel->channels[0].row(row),
                                        reaction.temperature->channels[0].row(row),
                                        reaction.ignition, reaction.fraction, grid_.columns)};
    })[0];
    if (sum == 0) return;
    add_yield(reaction.fuel->channels, glm::vec3(-1), burnt, workers_);
    for (const auto& [scalar, yield] : reaction.products)
        if (scalar) add_yield(scalar->channels, yield, burnt, workers_);
    if (reaction.expansion != 0)
        add_yield({&*state_.divergence_source, 1}, glm::vec3(reaction.expansion), burnt, workers_);
    reaction.enter_in_ledgers(state_, grid_.integral(sum));
}

} // namespace whorl::cpu
