// The CPU's operations for the body forces.
#include "cpu/backend/cpu_backend.h"
#include "cpu/fields/combine.h"
#include "cpu/fields/vorticity_confinement.h"
#include "method/bodies/fluid_forces.h"

#include <algorithm>
#include <numeric>

namespace whorl::cpu {
namespace {

/// A short list of terms that needs no allocation. It leaves out those of weight zero.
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

/// Calls `work(rows)` for the whole block, or for each row by itself if their terms differ.
template <class Work>
void by_rows_if(bool terms_differ, Rows rows, const Work& work) {
    if (!terms_differ) return work(rows);
    for (const Row row : rows) work(Rows::only(row));
}

/// Writes `weight` × the mean of the channels over each cell of `row`, which is `scale` times
/// coarser.
void average_down(std::span<const Field> channels, int scale, Row row, double weight, float* to) {
    const int layers = channels[0].grid().is_3d() ? scale : 1;
    const auto count = static_cast<double>(channels.size());
    for (int k = 0; k < layers; ++k) {
        Terms terms;
        for (const Field& channel : channels)
            for (int j = 0; j < scale; ++j)
                terms.add(channel.row({row.y * scale + j, row.z * scale + k}),
                          weight / count / scale / scale / layers);
        terms.add(to, k > 0 ? 1 : 0);
        combine_row(to, terms.all(), 0, channels[0].columns());
    }
    const float* from = to;
    for (int x = 0; x < channels[0].columns() / scale && scale > 1; ++x, from += scale)
        to[x] = std::accumulate(from, from + scale, 0.0F);
}

} // namespace

void CpuBackend::confine_vorticity(double amount) {
    add_confinement(state_.velocity, amount, memory_.velocity.spare, memory_.velocity.spare_cells,
                    workers_);
    if (solids_) impose_solid_velocity();
}

void CpuBackend::apply_friction(double viscosity, double dt, const Damping& damping) {
    if (solids_) wall_friction(state_, *solids_, viscosity, dt);
    damp_velocity(damping);
}

void CpuBackend::damp_velocity(const Damping& damping) {
    if (!damping.acts) return;
    const glm::vec3 gain = damping.gain;
    team_.for_blocks(grid_, [&](Rows rows) {
        for (int axis = 0; axis < grid_.axes(); ++axis)
            rescale_rows(state_.velocity[axis], damping.retained, gain[axis], rows);
    });
}

void CpuBackend::damp_backflow(double dt) {
    apply_backflow_damping(state_.velocity, memory_.setup.pressure_boundary, dt);
}

double CpuBackend::sum_density_anomaly(std::span<const DensityTerm> terms) {
    Field& anomaly = *memory_.derived.density_anomaly;
    const auto is_fine = [](const DensityTerm& term) {
        return term.scalar->spec().is_on_fine_grid();
    };
    const auto sum_block = [&](Rows rows, Strip strip) {
        float largest = 0;
        by_rows_if(std::ranges::any_of(terms, is_fine), rows, [&](Rows some) {
            Terms parts;
            for (const DensityTerm& term : terms) {
                const auto& [scalar, coefficient, reference] = term;
                const float* values = scalar->channels[0].row(some.first());
                if (is_fine(term)) {
                    float* const mean = workers_.spare_row(strip, static_cast<int>(scalar->index));
                    average_down(scalar->channels, scalar->grid.rows / grid_.rows, some.first(),
                                 coefficient, mean);
                    values = mean;
                } else if (reference != 0) {
                    // The difference comes first, so that it is exactly zero at the reference.
                    Field& difference = memory_.velocity.spare_cells;
                    combine_rows(difference, std::array{Term{values, 1}}, -reference, some);
                    values = difference.row(some.first());
                }
                parts.add(values, is_fine(term) ? 1 : coefficient);
            }
            largest = std::max(largest, combine_rows(anomaly, parts.all(), 0, some));
        });
        anomaly.fill_ghosts(rows);
        return RowTotals{largest};
    };
    return workers_.max_over_blocks(grid_, cells_in_slab(memory_.setup.fine), sum_block)[0];
}

void CpuBackend::accelerate(const BodyForces& forces, double dt) {
    add_acceleration(state_.velocity, 1, dt, nullptr, forces);
    if (solids_) impose_solid_velocity();
}

void CpuBackend::add_acceleration(Velocity& to, float keep, double gain, const Field* pressure,
                                  const BodyForces& forces) {
    const bool staggered = memory_.setup.staggered;
    const std::optional<Eddies>& eddies = memory_.derived.eddies;
    const std::optional<Field>& anomaly = memory_.derived.density_anomaly;
    const std::optional<HydrostaticPressure>& outside = memory_.derived.outside_pressure;
    std::array<double, Eddies::count> amplitudes{};
    for (int k = 0; k < Eddies::count && eddies; ++k)
        amplitudes[k] = gain * forces.turbulence * eddies->amplitude(k, forces.time);
    const auto terms_at = [&](int axis, Row row) {
        Terms terms;
        const auto subtract_gradient = [&](const Field& field, double weight) {
            for (const Term term : gradient_terms(field, staggered, axis, row, -weight))
                terms.add(term.row, term.weight);
        };
        if (pressure) subtract_gradient(*pressure, 1);
        if (outside) subtract_gradient(outside->field(), gain);
        if (anomaly) {
            // Buoyancy. A face has the mean anomaly of the two cells beside it.
            const double weight = gain * forces.gravity[axis] / (staggered ? 2 : 1);
            terms.add(anomaly->row(row), weight);
            if (staggered) terms.add(anomaly->row(row) - anomaly->pitch(axis), weight);
        }
        for (int k = 0; k < Eddies::count && eddies; ++k)
            terms.add(eddies->x_factors(k, axis), amplitudes[k] * eddies->row_factor(k, axis, row));
        terms.add(to[axis].row(row), keep);
        return terms;
    };
    const bool only_gravity = grid_.is_3d() && keep == 1 && !pressure && !eddies && !outside;
    team_.for_blocks(grid_, [&](Rows rows) {
        for (int axis = 0; axis < grid_.axes(); ++axis) {
            if (only_gravity && forces.gravity[axis] == 0) continue;
            by_rows_if(eddies.has_value(), rows, [&](Rows some) {
                combine_rows(to[axis], terms_at(axis, some.first()).all(), 0, some);
            });
            if (keep != 0) to[axis].fill_ghosts(rows);
        }
    });
}

} // namespace whorl::cpu
