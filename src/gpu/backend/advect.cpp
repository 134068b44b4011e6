// Advection by the schemes that use a backtrace, and the ledger entries for every scheme.
#include "cpu/backend/cpu_backend.h"
#include "gpu/backend/gpu_backend.h"
#include "scene/advection_schemes.h"

#include <utility>

namespace whorl::gpu {
namespace {

Pass backtrace_pass(const DeviceMemory& memory, std::string_view name, const DeviceField& field,
                    const ScalarAdvection& advection) {
    glm::vec4 open_sides;
    glm::vec4 incoming;
    for (int side = 0; side < 4; ++side) {
        open_sides[side] = advection.incoming[side] ? 1 : 0;
        incoming[side] = advection.incoming[side].value_or(0);
    }
    return memory.pass(name, field.spec)
        .read("field", field)
        .set("dt_over_h", advection.dt / field.spec.grid.h)
        .set("retained", advection.retained)
        .set("open_sides", open_sides)
        .set("incoming", incoming);
}

/// Advects `field` into `to` by a backtrace. Only MacCormack uses `predicted`.
void advect_by_backtrace(DeviceMemory& memory, Advection scheme, const DeviceField& field,
                         gl::RenderTarget& to, gl::RenderTarget& predicted,
                         const ScalarAdvection& advection) {
    with_scheme(scheme, [&]<Advection Scheme>() {
        if constexpr (Scheme == Advection::semi_lagrangian) {
            backtrace_pass(memory, "semi_lagrangian", field, advection).write(to);
        } else if constexpr (Scheme == Advection::maccormack) {
            backtrace_pass(memory, "maccormack_predictor", field, advection).write(predicted);
            backtrace_pass(memory, "maccormack_corrector", field, advection)
                .read("predicted", predicted)
                .write(to);
        } else {
            static_assert(!scheme_of(Scheme).on_gpu || is_conservative(Scheme),
                          "the table of schemes promises passes that are missing here");
        }
    });
}

} // namespace

void GpuBackend::advect_velocity(double dt, float retained) {
    for (std::size_t k = 0; k < 2; ++k)
        advect_by_backtrace(memory_, setup_.velocity_scheme, fields_.velocity.at(k),
                            memory_.spare.at(k), memory_.spare[2], {dt, retained, {}, false});
    for (std::size_t k = 0; k < 2; ++k)
        std::swap(fields_.velocity.at(k).target, memory_.spare.at(k));
}

AdvectionSubsteps GpuBackend::advect(Scalar& scalar, const ScalarAdvection& advection) {
    DeviceField& field = *fields_.scalars[scalar.index];
    const Patch all = Patch::all_of(scalar.grid);
    Ledger& ledger = state_.records_of(scalar).ledger;
    const Readback::Callback on_outflow = [&](const Totals& sum) {
        ledger.outflow += scalar.integral(sum.x);
    };
    if (advection.brings_any())
        readback_.reduce_async(
            backtrace_pass(memory_, "reduce_inflow", field, advection), all,
            [&](const Totals& sum) { ledger.outflow -= scalar.integral(sum.x); });

    AdvectionSubsteps result;
    if (is_conservative(setup_.scalar_scheme)) {
        const cpu::RemapSubsteps substeps = advect_conservative(scalar, advection, on_outflow);
        result = {substeps.count, substeps.lagging};
    } else {
        if (setup_.has_open_side())
            readback_.reduce_async(backtrace_pass(memory_, "reduce_outflow", field, advection), all,
                                   on_outflow);
        gl::RenderTarget& to = memory_.spare_for(field);
        const bool predicts = scheme_of(setup_.scalar_scheme).needs_predictor;
        advect_by_backtrace(memory_, setup_.scalar_scheme, field, to,
                            memory_.spare_for(field, predicts ? 1 : 0), advection);
        std::swap(field.target, to);
    }
    if (const float retained = advection.retained; retained < 1)
        readback_.reduce_async(memory_.sums_pass(field, false), all, [&, retained](Totals sums) {
            // Only a texture of three channels has an alpha, with their sum before the fading.
            const double unfaded = field.spec.is_rgb ? sums.z
                                   : retained > 0    ? sums.x / retained
                                                     : 0;
            ledger.faded += scalar.integral((1.0 - retained) * unfaded);
        });
    return result;
}

void GpuBackend::add_constant(Scalar& scalar, double constant) {
    DeviceField& field = *fields_.scalars[scalar.index];
    passes_.combine(field, memory_.spare_for(field), 1, field.target, 0, constant);
}

void GpuBackend::on_host(Scalar& scalar, FunctionRef<void(Backend&)> work) {
    DeviceField& field = *fields_.scalars[scalar.index];
    readback_.finish();
    for (std::size_t k = 0; k < 2; ++k)
        download(fields_.velocity.at(k).target, {&state_.velocity[k], 1});
    download(field.target, scalar.channels);
    cpu::CpuBackend host(memory_.host);
    work(host);
    upload(scalar.channels, field);
}

} // namespace whorl::gpu
