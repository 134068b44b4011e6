// The GPU's operation for combustion.
#include "gpu/backend/gpu_backend.h"

#include <utility>

namespace whorl::gpu {

// The burnt fuel is stored in b, which is free until the body forces.
void GpuBackend::burn(const Reaction& reaction) {
    DeviceField& fuel = fields_.scalars[reaction.fuel->index].value();
    passes_.pass("burnt_fuel", {setup_.flow, setup_.neumann_boundary()})
        .read("fuel", fuel)
        .read("temperature", fields_.scalars[reaction.temperature->index].value())
        .set("ignition", reaction.ignition)
        .set("fraction", reaction.fraction)
        .write(memory_.spare[0]);
    std::swap(memory_.b.target, memory_.spare[0]);
    readback_.reduce_async(memory_.sums_pass(memory_.b, false), Patch::all_of(setup_.flow),
                           [&state = state_, grid = setup_.flow, reaction](const Totals& sums) {
                               reaction.enter_in_ledgers(state, grid.integral(sums.x));
                           });
    const auto add = [&](DeviceField& field, glm::vec3 yield) {
        passes_.pass("add_yield", field.spec)
            .read("field", field)
            .read("burnt", memory_.b)
            .set("yield", glm::vec4(yield, 0))
            .update(field, memory_.spare_for(field));
    };
    add(fuel, glm::vec3(-1));
    for (const auto& [scalar, yield] : reaction.products)
        if (scalar) add(fields_.scalars[scalar->index].value(), yield);
    if (reaction.expansion != 0)
        add(fields_.divergence_source.value(), glm::vec3(reaction.expansion));
}

} // namespace whorl::gpu
