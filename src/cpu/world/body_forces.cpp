#include "cpu/world/body_forces.h"

#include "scene/space.h"
#include "scene/temperatures.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace whorl::cpu {
namespace {

/// A few terms, with no allocation.
class Terms {
public:
    void add(const float* row, double weight) {
        if (weight != 0) terms_.at(count_++) = {row, static_cast<float>(weight)};
    }
    [[nodiscard]] std::span<const Term> all() const { return std::span(terms_).first(count_); }

private:
    std::array<Term, Eddies::count + 10> terms_;
    std::size_t count_ = 0;
};

/// Calls `work(rows)` for the whole block, or for each row `apart` if their terms are unlike.
template <class Work>
void by_rows_if(bool apart, Rows rows, const Work& work) {
    if (!apart) return work(rows);
    for (const Row row : rows) work(Rows::only(row));
}

/// The mean of the channels over each of the flow's cells in `row`, times `weight`.
void gather_ink(const Ink& ink, int scale, Row row, double weight, float* to) {
    const int layers = ink[0].grid().is_3d() ? scale : 1;
    for (int k = 0; k < layers; ++k) {
        Terms terms;
        for (const Field& channel : ink)
            for (int j = 0; j < scale; ++j)
                terms.add(channel.row({row.y * scale + j, row.z * scale + k}),
                          weight / 3 / scale / scale / layers);
        terms.add(to, k > 0 ? 1 : 0);
        combine_row(to, terms.all(), 0, ink[0].columns());
    }
    const float* from = to;
    for (int x = 0; x < ink[0].columns() / scale && scale > 1; ++x, from += scale)
        to[x] = std::accumulate(from, from + scale, 0.0F);
}

} // namespace

double reference_temperature(const State& state, const Scene& scene,
                             FunctionRef<ValueRange()> stored_range) {
    const auto [ambient, origin] = state.temperature_scale;
    if (scene.heat.expansion == 0) return origin;
    if (const std::optional<double> outside = outside_temperature(scene)) return *outside;
    const auto [least, most] = stored_range();
    return origin + std::min(std::max(ambient - origin, least), most);
}

double weigh_fluid(const State& state, const Scene& scene, Scratch& scratch) {
    const double gusts = 5 * scene.forces.turbulence;
    if (!scratch.load) return gusts;
    Field& load = *scratch.load;
    const Grid& grid = load.grid();
    const double reference =
        reference_temperature(state, scene, [&] { return range_of(*state.temperature, scratch); });
    const float level = state.temperature_scale.stored(reference);
    const auto weigh = [&](Rows rows, Strip strip) {
        const bool inked = scene.ink.weight != 0;
        float* const ink = scratch.spare_row(strip, 0);
        float most = 0;
        by_rows_if(inked, rows, [&](Rows some) {
            Terms terms;
            if (inked)
                gather_ink(state.ink, scene.ink.scale, some.first(), scene.ink.weight, ink),
                    terms.add(ink, 1);
            // The difference comes first, so that it is exactly zero at the reference.
            if (level != 0)
                combine_rows(load, std::array{Term{state.temperature->row(some.first()), 1}},
                             -level, some);
            if (state.temperature)
                terms.add((level != 0 ? load : *state.temperature).row(some.first()),
                          -scene.heat.expansion);
            most = std::max(most, combine_rows(load, terms.all(), 0, some));
        });
        load.renew_ghosts(rows);
        return RowTotals{most};
    };
    const double heaviest =
        scratch.largest_in_blocks(grid, cells_in_tier(state.ink[0].grid()), weigh)[0];
    if (scratch.outside_pressure)
        scratch.outside_pressure->integrate(load, state.velocity, scene, reference);
    const Vec3 pull = glm::abs(gravity_of(scene));
    return gusts + heaviest * (pull.x + pull.y + pull.z);
}

std::array<Term, 2> gradient_terms(const Field& pressure, bool staggered, int axis, Row row,
                                   double weight) {
    const std::ptrdiff_t pitch = pressure.pitch(axis);
    const auto per_length = static_cast<float>(weight / pressure.grid().h / (staggered ? 1 : 2));
    return {{{pressure.row(row) + (staggered ? 0 : pitch), per_length},
             {pressure.row(row) - pitch, -per_length}}};
}

void add_acceleration(Velocity& to, float keep, double gain, const Field* pressure,
                      const Scene& scene, double time, Scratch& scratch) {
    const bool staggered = is_staggered(to);
    const Vec3 gravity = gravity_of(scene);
    std::array<double, Eddies::count> swings{};
    for (int k = 0; k < Eddies::count && scratch.eddies; ++k)
        swings[k] = gain * scene.forces.turbulence * scratch.eddies->swing(k, time);
    const auto terms_at = [&](int axis, Row row) {
        Terms terms;
        if (pressure)
            for (const Term term : gradient_terms(*pressure, staggered, axis, row, -1))
                terms.add(term.row, term.weight);
        if (scratch.outside_pressure)
            for (const Term term :
                 gradient_terms(scratch.outside_pressure->field(), staggered, axis, row, -gain))
                terms.add(term.row, term.weight);
        if (scratch.load) {
            const double pull = gain * gravity[axis] / (staggered ? 2 : 1);
            terms.add(scratch.load->row(row), pull);
            if (staggered) terms.add(scratch.load->row(row) - scratch.load->pitch(axis), pull);
        }
        for (int k = 0; k < Eddies::count && scratch.eddies; ++k)
            terms.add(scratch.eddies->along(k, axis),
                      swings[k] * scratch.eddies->height(k, axis, row));
        terms.add(to[axis].row(row), keep);
        return terms;
    };
    scratch.team.for_blocks(to[0].grid(), [&](Rows rows) {
        for (int axis = 0; axis < std::ssize(to); ++axis) {
            if (to.size() > 2 && keep == 1 && !pressure && !scratch.eddies &&
                !scratch.outside_pressure && gravity[axis] == 0)
                continue;
            by_rows_if(scratch.eddies.has_value(), rows, [&](Rows some) {
                combine_rows(to[axis], terms_at(axis, some.first()).all(), 0, some);
            });
            if (keep != 0) to[axis].renew_ghosts(rows);
        }
    });
}

void apply_drags(Velocity& velocity, const Scene& scene, double fade, double dt, const Team& team) {
    const Vec3 wind = wind_of(scene);
    const double grip = wind == Vec3(0) ? 0 : scene.forces.wind_rate;
    if (const double rate = grip + fade; rate > 0) {
        const auto keep = static_cast<float>(std::exp(-rate * dt));
        const glm::vec3 gain = wind * (grip / rate * (1.0 - keep));
        team.for_blocks(velocity[0].grid(), [&](Rows rows) {
            for (int axis = 0; axis < std::ssize(velocity); ++axis)
                rescale_rows(velocity[axis], keep, gain[axis], rows);
        });
    }
}

} // namespace whorl::cpu
