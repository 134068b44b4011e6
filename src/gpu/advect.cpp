// The GPU's operations for advection.
#include "gpu/gpu_backend.h"
#include "gpu/remap.h"
#include "scene/advection_schemes.h"

#include <utility>

namespace whorl::gpu {
namespace {

Pass transport_pass(const DeviceMemory& memory, Job job, const DeviceField& field,
                    const Transport& transport) {
    Pass pass = memory.pass(job, field.lattice);
    pass.read("field", field)
        .set("cells_per_speed", transport.dt / field.lattice.grid.h)
        .set("keep", transport.keep)
        .set("open_sides", transport.open_sides)
        .set("incoming", transport.incoming);
    return pass;
}

/// Advects `field` into `to` by a scheme whose kernel gathers. `predicted` is working space.
void gather(DeviceMemory& memory, Advection scheme, const DeviceField& field, gl::RenderTarget& to,
            gl::RenderTarget& predicted, const Transport& transport) {
    with_scheme(scheme, [&]<Advection Scheme>() {
        if constexpr (Scheme == Advection::semi_lagrangian) {
            transport_pass(memory, Job::look_back, field, transport).into(to);
        } else if constexpr (Scheme == Advection::maccormack) {
            transport_pass(memory, Job::predict, field, transport).into(predicted);
            transport_pass(memory, Job::amend, field, transport).read("guess", predicted).into(to);
        } else {
            static_assert(!scheme_of(Scheme).on_gpu || is_conservative(Scheme),
                          "the table of schemes promises passes that are missing here");
        }
    });
}

} // namespace

void GpuBackend::advect_velocity(double dt, float retained) {
    for (std::size_t k = 0; k < 2; ++k)
        gather(memory_, setup_.velocity_scheme, fields_.velocity.at(k), memory_.spare.at(k),
               memory_.spare[2], {dt, retained});
    for (std::size_t k = 0; k < 2; ++k)
        std::swap(fields_.velocity.at(k).sheet, memory_.spare.at(k));
}

AdvectionSubsteps GpuBackend::advect(Scalar& scalar, const ScalarAdvection& advection) {
    DeviceField& field = *fields_.scalars[scalar.index];
    const Patch all = Patch::all_of(scalar.grid);
    const bool has_ledger = !scalar.spec().is_intensive();
    Ledger& ledger = state_.records_of(scalar).ledger;
    Transport transport{advection.dt, advection.retained};
    for (int side = 0; side < 4; ++side) {
        transport.open_sides[side] = advection.incoming[side] ? 1 : 0;
        transport.incoming[side] = advection.incoming[side].value_or(0);
    }
    if (has_ledger)
        transport.note_outflow = [&](const Reader::Totals& sum) {
            ledger.outflow += scalar.integral(sum.x);
        };

    AdvectionSubsteps result;
    if (is_conservative(setup_.scalar_scheme)) {
        const cpu::Substeps substeps = remap(memory_, field, transport, advection.x_first);
        result = {substeps.count, substeps.lagging};
    } else {
        if (has_ledger && setup_.has_open_side()) {
            Pass leaving = transport_pass(memory_, Job::leaving_totals, field, transport);
            memory_.reader.later(leaving, all, transport.note_outflow);
        }
        gl::RenderTarget& to = memory_.spare_for(field);
        const bool predicts = scheme_of(setup_.scalar_scheme).needs_predictor;
        gather(memory_, setup_.scalar_scheme, field, to, memory_.spare_for(field, predicts ? 1 : 0),
               transport);
        std::swap(field.sheet, to);
    }
    if (has_ledger && advection.retained < 1) {
        // Three channels leave their sum from before the fading in the fourth.
        Pass pass = memory_.totals_pass(field, false);
        memory_.reader.later(pass, all,
                             [&, retained = advection.retained](const Reader::Totals& sums) {
                                 const double unfaded = field.lattice.is_ink ? sums.z
                                                        : retained > 0       ? sums.x / retained
                                                                             : 0;
                                 ledger.faded += scalar.integral((1.0 - retained) * unfaded);
                             });
    }
    return result;
}

void GpuBackend::add_constant(Scalar& scalar, double constant) {
    DeviceField& field = *fields_.scalars[scalar.index];
    passes_.combine(field, memory_.spare_for(field), 1, field.sheet, 0, constant);
}

void GpuBackend::extrapolate_into_solids(Scalar& scalar) {
    if (derived_.solids->extrapolation.copies().empty()) return;
    DeviceField& field = *fields_.scalars[scalar.index];
    passes_.pass(Job::line, field.lattice)
        .read("field", field)
        .read("lining", memory_.solids->lining)
        .over(field, memory_.spare_for(field));
}

} // namespace whorl::gpu
