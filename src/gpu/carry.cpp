#include "gpu/carry.h"

#include "gpu/diffuse.h"
#include "gpu/measure.h"
#include "gpu/remap.h"
#include "scene/edges.h"

#include <cmath>
#include <utility>

namespace whorl::gpu {
namespace {

/// Returns the share of it that does not fade.
float carry(Engine& engine, Field& field, const Scene& scene, double fade, int turn) {
    const bool is_ink = field.lattice.is_ink;
    Transport transport{scene.time.step, static_cast<float>(std::exp(-fade * scene.time.step))};
    for (int side = 0; side < 4; ++side) {
        const Edge& edge = *sides_of(scene).at(side);
        transport.open_sides[side] = is_open(edge) ? 1 : 0;
        transport.incoming[side] =
            is_ink ? 0 : engine.state.temperature_scale.incoming(edge, scene);
    }
    cpu::StepReport& report = engine.state.last_step;
    if (scene.advection.ink == Advection::conservative) {
        const cpu::Substeps substeps = remap(engine, field, transport, turn % 2 == 0);
        if (is_ink) report.substeps = substeps.count;
        report.lagging = report.lagging || substeps.lagging;
        return transport.keep;
    }
    if (is_ink) report.substeps = 1;
    if (is_ink && engine.host.layout.has_open_side()) note_leaving_ink(engine, transport);
    const bool amends = scene.advection.ink == Advection::maccormack;
    gl::Target& carried = engine.spare_for(field);
    advect(engine, field, carried, amends ? &engine.spare_for(field, 1) : nullptr, transport);
    std::swap(field.sheet, carried);
    return transport.keep;
}

void line_solids(Engine& engine, Field& field) {
    if (!engine.solids || engine.host.scratch.solids->lining.copies().empty()) return;
    engine.kit.pass(Job::line, field.lattice)
        .read("field", field)
        .read("lining", engine.solids->lining)
        .over(field, engine.spare_for(field));
}

/// Sweeps that fall short do not quite keep the sum, which conservative ink must.
void diffuse_ink(Engine& engine, const Scene& scene) {
    Field& ink = engine.fields.ink;
    const double spread = scene.ink.diffusion * scene.time.step;
    if (engine.host.layout.stiff.ink) return engine.diffusion->ink->solve(engine, ink, spread);
    if (!engine.host.layout.ink_by_sweeps)
        return diffuse_in_stages(engine, ink, spread, scene.diffusion);
    if (scene.advection.ink != Advection::conservative)
        return diffuse(engine, ink, spread, scene.diffusion.sweeps);
    const auto sums = [&] {
        Pass pass = field_totals(engine, ink, true);
        return engine.reader.now(pass);
    };
    const Reader::Totals before = sums();
    diffuse(engine, ink, spread, scene.diffusion.sweeps);
    const Reader::Totals missing = before / sums() - 1.0;
    glm::vec4 shares(0);
    for (int k = 0; k < 3; ++k)
        if (std::abs(missing[k]) < 0.5) shares[k] = static_cast<float>(missing[k]);
    engine.kit.pass(Job::combine, ink.lattice)
        .read("first", ink)
        .read("second", ink)
        .set("first_weights", shares)
        .set("second_weight", 1.0)
        .set("constant", 0.0)
        .over(ink, engine.spare_for(ink));
}

} // namespace

void carry_ink(Engine& engine, const Scene& scene) {
    Field& ink = engine.fields.ink;
    cpu::State& state = engine.state;
    if (const float keep = carry(engine, ink, scene, scene.ink.fade, state.progress.ink_carries++);
        keep < 1) {
        Pass pass = field_totals(engine, ink, false);
        engine.reader.later(
            pass, Patch::all_of(ink.lattice.grid), [&state, keep](const Reader::Totals& sums) {
                state.ledger.faded += cpu::ink_amount((1.0 - keep) * sums.z, state.ink);
            });
    }
    if (scene.advection.ink != Advection::conservative) line_solids(engine, ink);
    if (scene.ink.diffusion > 0) diffuse_ink(engine, scene);
}

void carry_heat(Engine& engine, const Scene& scene) {
    Field& heat = *engine.fields.temperature;
    carry(engine, heat, scene, scene.heat.fade, engine.state.progress.heat_carries++);
    if (const double fading =
            engine.state.temperature_scale.fading_of_origin(scene.heat.fade * scene.time.step);
        fading != 0)
        engine.kit.combine(heat, engine.spare[0], 1, heat.sheet, 0, fading);
    const double spread = scene.heat.diffusion * scene.time.step;
    if (engine.host.layout.stiff.heat)
        engine.diffusion->heat->solve(engine, heat, spread);
    else if (spread > 0)
        diffuse_in_stages(engine, heat, spread, scene.diffusion);
    line_solids(engine, heat);
}

} // namespace whorl::gpu
