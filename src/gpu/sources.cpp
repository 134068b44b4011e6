#include "gpu/sources.h"

#include "gpu/measure.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::gpu {
namespace {

/// Empty if it touches nothing. The CPU renews the ghosts of whole rows, which an outflow shows.
Patch cells_under(const cpu::Footprint& footprint, const Lattice& lattice) {
    const auto [first_row, end_row] = footprint.rows();
    Patch patch{{lattice.grid.columns, first_row}, {0, end_row}};
    for (int y = first_row; y < end_row; ++y) {
        const auto [begin, end] = footprint.columns(y);
        if (begin >= end) continue;
        patch.low.x = std::min(patch.low.x, begin);
        patch.high.x = std::max(patch.high.x, end);
    }
    const auto is_free = [](const cpu::Axis& axis) {
        return axis.has_free_face(0) || axis.has_free_face(1);
    };
    if (first_row < end_row && (is_free(lattice.boundary.x) || is_free(lattice.boundary.y)))
        patch.low.x = 0, patch.high.x = lattice.grid.columns;
    return patch;
}

Pass brush_pass(const Kit& kit, Job job, const Lattice& lattice, const cpu::Splat& splat) {
    const cpu::Footprint& footprint = splat.footprint;
    const double unit = std::sqrt(2.0) / footprint.radius;
    const Vec2 cell = glm::clamp(glm::floor(Vec2(footprint.start)), -1e9, 1e9);
    Pass pass = kit.pass(job, lattice);
    pass.set("kind", static_cast<int>(splat.kind))
        .set("start_cell", glm::ivec2(cell))
        .set("start_part", glm::vec2(Vec2(footprint.start) - cell))
        .set("heading", glm::vec2(footprint.direction * unit))
        .set("path_length", footprint.length * unit)
        .set("grip", splat.grip);
    return pass;
}

void splat_on(Engine& engine, Field& field, const cpu::Splat& splat, glm::vec4 values) {
    const Patch patch = cells_under(splat.footprint, field.lattice);
    if (patch.low.x >= patch.high.x) return;
    brush_pass(engine.kit, Job::splat, field.lattice, splat)
        .read("field", field)
        .set("values", values)
        .within(patch, field, engine.spare_for(field));
    if (!field.lattice.is_ink || splat.kind > cpu::Splat::Kind::lay) return;
    const double amount = cpu::ink_amount(double{values.r} + values.g + values.b, engine.state.ink);
    Pass weights = brush_pass(engine.kit, Job::splat_totals, {field.lattice.grid}, splat);
    engine.reader.later(weights, patch,
                        [&added = engine.state.ledger.added, amount](const Reader::Totals& sum) {
                            added += amount * sum.x;
                        });
}

Field& counterpart(Engine& engine, const cpu::Field& field) {
    const cpu::State& state = engine.state;
    if (state.temperature && &field == &*state.temperature) return *engine.fields.temperature;
    if (state.swell && &field == &*state.swell) return *engine.fields.swell;
    return engine.fields.velocity.at(&field - state.velocity.data());
}

} // namespace

void with_passes(Engine& engine, FunctionRef<void(const cpu::Painter&)> work) {
    work({[&](std::span<cpu::Field> fields, const cpu::Splat& splat) {
              const auto& values = splat.values;
              if (fields.data() == engine.state.ink.data())
                  return splat_on(engine, engine.fields.ink, splat,
                                  {values[0], values[1], values[2], 0});
              for (std::size_t k = 0; k < fields.size(); ++k)
                  splat_on(engine, counterpart(engine, fields[k]), splat, glm::vec4(values.at(k)));
          },
          [&] { return measure_ink(engine).amount; }});
}

} // namespace whorl::gpu
