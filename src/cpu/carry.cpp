#include "cpu/carry.h"

#include "cpu/advect/advect.h"
#include "cpu/diffuse.h"
#include "cpu/measure.h"
#include "cpu/passage.h"
#include "cpu/restore_mean.h"
#include "scene/edges.h"
#include "scene/methods.h"

#include <cmath>

namespace whorl::cpu {
namespace {

/// Ink or heat, with all that it is carried in.
struct Cargo {
    std::span<Field> fields;
    std::span<Field> spare;
    std::span<Field> predicted;
    std::optional<RemapSpace>& remap;
    const Cuts* cuts;
    double fade;
    bool is_heat;
    int turn; ///< Counts the calls, for the order of the axes.
};

struct Losses {
    double faded = 0;
    double outflow = 0;
};

Losses carry(const Cargo& cargo, State& state, const Scene& scene, double dt, Scratch& scratch) {
    const auto by = [&](const Velocity& velocity) {
        Transport transport{velocity, dt, static_cast<float>(std::exp(-cargo.fade * dt))};
        transport.barriers = scratch.barriers();
        transport.cuts = cargo.cuts;
        transport.keeps_level = cargo.is_heat;
        for (std::size_t k = 0; k < transport.incoming.size(); ++k)
            if (const Edge& edge = *sides_of(scene)[k]; is_open(edge))
                transport.incoming[k] =
                    cargo.is_heat ? state.temperature_scale.incoming(edge, scene) : 0;
        return transport;
    };
    const Transport plain = by(state.velocity);
    Carried carried;
    if (cargo.remap) {
        carried = advect_conservative(cargo.fields, cargo.spare, *cargo.remap,
                                      by(passage_of(state, scratch)), cargo.turn % 2 == 0, scratch);
    } else if (plain.has_open_side()) {
        const Transport through_faces = by(passage_of(state, scratch));
        carried.outflow = outflow_of(cargo.fields, through_faces);
        advect(cargo.fields, cargo.spare, cargo.predicted, scene.advection.ink, plain, scratch);
        let_in(cargo.fields, through_faces);
    } else {
        advect(cargo.fields, cargo.spare, cargo.predicted, scene.advection.ink, plain, scratch);
    }
    if (!cargo.is_heat) state.last_step.substeps = carried.substeps;
    state.last_step.lagging = state.last_step.lagging || carried.lagging;
    return {(1.0 - plain.keep) * scratch.add_up(cargo.fields[0].grid())[0], carried.outflow};
}

/// Sweeps that fall short do not quite keep the sum, which conservative ink must.
void diffuse_ink(State& state, const Scene& scene, double spread, const Cuts* cuts,
                 Scratch& scratch) {
    const bool conserve = scene.advection.ink == Advection::conservative;
    for (Field& channel : state.ink) {
        if (auto& system = scratch.diffusion.ink;
            system && needs_multigrid(spread, channel.grid())) {
            system->solve(channel, spread, cuts, scratch.ink[0], scratch.ink[1], scratch.team);
            continue;
        }
        if (!scratch.ink_system) {
            diffuse_in_stages(channel, spread, scene.diffusion, cuts, scratch.ink[0],
                              scratch.ink[1], scratch);
            continue;
        }
        const double mean = conserve ? mean_of(channel, scratch) : 0;
        diffuse(channel, spread, scene.diffusion.sweeps, *scratch.ink_system, scratch.team);
        if (conserve) restore_mean(channel, mean, scratch);
    }
}

void diffuse_heat(Field& heat, double spread, const Scene& scene, const Cuts* cuts,
                  Scratch& scratch) {
    auto& [one, other] = scratch.heat->spare;
    if (auto& system = scratch.diffusion.heat; system && needs_multigrid(spread, heat.grid()))
        system->solve(heat, spread, cuts, one, other, scratch.team);
    else if (spread > 0)
        diffuse_in_stages(heat, spread, scene.diffusion, cuts, one, other, scratch);
}

} // namespace

void carry_ink(State& state, const Scene& scene, double dt, Scratch& scratch) {
    // With other schemes for the flow, the readout `substeps` counts those of the ink.
    if (!state.inked && has_substeps(scene)) return;
    const Cuts* const cuts = scratch.solids ? &scratch.solids->ink : nullptr;
    const auto predicted =
        scratch.predicted_ink ? std::span<Field>(*scratch.predicted_ink) : std::span<Field>();
    const Losses losses = carry({state.ink, scratch.ink, predicted, scratch.remap, cuts,
                                 scene.ink.fade, false, state.progress.ink_carries++},
                                state, scene, dt, scratch);
    state.ledger.faded += ink_amount(losses.faded, state.ink);
    state.ledger.outflow += ink_amount(losses.outflow, state.ink);
    if (cuts && !scratch.remap) scratch.solids->lining.renew(state.ink);
    if (scene.ink.diffusion > 0) diffuse_ink(state, scene, scene.ink.diffusion * dt, cuts, scratch);
}

// For second order, half of the diffusion comes first.
void carry_heat(State& state, const Scene& scene, double dt, Scratch& scratch) {
    auto& [spare, remap] = *scratch.heat;
    const Cuts* const cuts = scratch.solids ? &scratch.solids->heat : nullptr;
    const double early = scene.diffusion.scheme == DiffusionScheme::runge_kutta ? 0.5 : 0;
    const auto spread_for = [&](double share) {
        diffuse_heat(*state.temperature, share * scene.heat.diffusion * dt, scene, cuts, scratch);
    };
    spread_for(early);
    carry({{&*state.temperature, 1},
           std::span(spare).first(1),
           std::span(spare).last(1),
           remap ? remap : scratch.remap,
           cuts,
           scene.heat.fade,
           true,
           state.progress.heat_carries++},
          state, scene, dt, scratch);
    state.warm_by(state.temperature_scale.fading_of_origin(scene.heat.fade * dt));
    spread_for(1 - early);
    if (cuts) scratch.solids->lining.renew({&*state.temperature, 1});
}

} // namespace whorl::cpu
