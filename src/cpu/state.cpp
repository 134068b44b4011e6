#include "cpu/state.h"

#include <span>
#include <utility>

namespace whorl::cpu {
namespace {

/// A wall turns back the part of the velocity that points into it, and lets the rest slip.
Velocity make_velocity(const Grid& grid) {
    return {Field(grid, {-1, 1}), Field(grid, {1, -1})};
}

Ink make_ink(const Grid& grid) {
    return {Field(grid), Field(grid), Field(grid)};
}

Grid thread_rows(const Grid& ink, int threads) {
    return {ink.columns, Scratch::rows_per_thread * threads, ink.h};
}

} // namespace

Layout::Layout(const Scene& scene)
    : flow(velocity_grid(scene)), ink(ink_grid(scene)), ink_diffuses(scene.ink.diffusion > 0) {}

std::size_t Layout::bytes(int threads) const {
    return 5 * Field::bytes(flow) + 6 * Field::bytes(ink) + 2 * CheckerField::bytes(flow) +
           (ink_diffuses ? 2 * CheckerField::bytes(ink) : 0) +
           Field::bytes(thread_rows(ink, Team(threads, ink).size())) +
           static_cast<std::size_t>(ink.rows) * sizeof(RowTotals);
}

State::State(const Layout& layout)
    : velocity(make_velocity(layout.flow)), pressure(layout.flow), ink(make_ink(layout.ink)) {}

void State::resample(State& source) {
    for (std::size_t k = 0; k < velocity.size(); ++k) velocity[k].resample(source.velocity[k]);
    for (std::size_t k = 0; k < ink.size(); ++k) ink[k].resample(source.ink[k]);
    level_pressure().resample(source.level_pressure());
    last_step = source.last_step;
}

Field& State::level_pressure() {
    if (const float mean = std::exchange(pressure_mean, 0); mean != 0) {
        for (int y = 0; y < pressure.rows(); ++y) {
            for (float& value : std::span(pressure.row(y), pressure.columns())) value -= mean;
            pressure.reflect(y);
        }
    }
    return pressure;
}

Scratch::Scratch(const Layout& layout, int threads)
    : team(threads, layout.ink), velocity(make_velocity(layout.flow)), ink(make_ink(layout.ink)),
      system(layout.flow), rows(thread_rows(layout.ink, team.size())),
      totals(static_cast<std::size_t>(layout.ink.rows)) {
    if (layout.ink_diffuses) ink_system.emplace(layout.ink);
}

RowTotals Scratch::add_up(int count) const {
    RowTotals sums{};
    for (const RowTotals& row : std::span(totals).first(static_cast<std::size_t>(count)))
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += row[k];
    return sums;
}

} // namespace whorl::cpu
