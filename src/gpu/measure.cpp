#include "gpu/measure.h"

#include "cpu/world/probes.h"

#include <cmath>

namespace whorl::gpu {
namespace {

void fetch_probed(Engine& engine, const Scene& scene, const Field& field,
                  std::span<cpu::Field> channels) {
    std::vector<glm::ivec2> cells;
    for (const Probe& probe : scene.probes) {
        cpu::list_probed_cells(probe, channels[0], cells);
        if (std::ssize(cells) > field.lattice.grid.cells()) return download(field.sheet, channels);
    }
    engine.reader.fetch(field, cells, channels);
}

} // namespace

Pass field_totals(const Engine& engine, const Field& field, bool by_channel) {
    Pass pass = engine.kit.pass(Job::field_totals, field.lattice);
    pass.read("field", field).set("by_channel", by_channel);
    return pass;
}

cpu::FlowTotals measure_flow(Engine& engine) {
    const Grid& grid = engine.host.layout.flow;
    Pass pass = engine.pass(Job::flow_totals, {grid});
    const Reader::Totals totals = engine.reader.now(pass, {false, false, true, false});
    return {0.5 * totals.x * grid.h * grid.h,
            std::sqrt(totals.y / static_cast<double>(grid.cells())) / grid.h, std::sqrt(totals.z)};
}

cpu::InkTotals measure_ink(Engine& engine) {
    Pass pass = field_totals(engine, engine.fields.ink, false);
    const Reader::Totals totals = engine.reader.now(pass);
    return {cpu::ink_amount(totals.x, engine.state.ink),
            cpu::ink_amount(totals.y, engine.state.ink)};
}

double mean_size_of(Engine& engine, const Field& field) {
    Pass pass = field_totals(engine, field, false);
    const Reader::Totals totals = engine.reader.now(pass);
    return (totals.x + 2 * totals.y) / static_cast<double>(field.lattice.grid.cells());
}

cpu::ValueRange range_of(Engine& engine, const Field& field) {
    Pass pass = engine.kit.pass(Job::extremes_totals, field.lattice);
    const Reader::Totals totals = engine.reader.now(pass.read("field", field), glm::bvec4(true));
    const double first = totals.z - totals.w;
    return {first - totals.y, first + totals.x};
}

Readouts measure(Engine& engine, const Scene& scene) {
    cpu::State& state = engine.state;
    const Fields& fields = engine.fields;
    for (std::size_t k = 0; k < 2; ++k)
        fetch_probed(engine, scene, fields.velocity.at(k), {&state.velocity.at(k), 1});
    fetch_probed(engine, scene, fields.pressure, {&state.pressure, 1});
    fetch_probed(engine, scene, fields.ink, state.ink);
    if (fields.temperature)
        fetch_probed(engine, scene, *fields.temperature, {&*state.temperature, 1});
    Readouts readouts = cpu::readouts_of(measure_flow(engine), measure_ink(engine).amount, state,
                                         scene, engine.host.scratch);
    readouts.gpu = {engine.kit.device.renderer, engine.kit.settings,
                    engine.kit.settings.precision != scene.gpu.precision};
    return readouts;
}

} // namespace whorl::gpu
