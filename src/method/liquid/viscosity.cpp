#include "method/liquid/viscosity.h"

#include "method/bodies/fluid_forces.h"
#include "method/simulation.h"

#include <algorithm>
#include <cmath>

namespace whorl::liquid {
namespace {

constexpr double viscous_tolerance = 1e-3;
constexpr int max_viscous_iterations = 1000;
/// Past this diffusion number the liquid is as good as solid, and float32 could not solve for it.
constexpr double max_diffusion_number = 1e5;
constexpr float min_sample_mass = 0.1F;

/// The diffusion number that gives a wall its friction. Where the boundary layer is too thin for
/// the grid, the stress is that of Blasius's power law, 0.0225 u² (ν / u y)^¼, at y = h/2.
float wall_number(const Simulation& sim, float number, float slip) {
    const double reynolds = std::abs(slip) * sim.setup.flow.h / (2 * sim.scene.fluid.viscosity);
    return number *
           static_cast<float>(std::max(0.0225 * std::pow(std::min(reynolds, 1e12), 0.75), 1.0));
}

/// Calls `work(sample, its index)` for the samples of a component that are cut and in the liquid.
template <class Work>
void for_wet_cut_samples(const Simulation& sim, int axis, const Work& work) {
    if (!sim.derived.solids) return;
    const Field& spacings = sim.derived.liquid->surface.inverse_spacings.at(axis);
    for (int y = 0; y < spacings.rows(); ++y)
        for (const CutSample& sample : sim.derived.solids->velocity.at(axis).samples.row(y))
            if (spacings.row(y)[sample.x] > 0 && sample.x < spacings.columns())
                work(sample, index_at(spacings, sample.x, y));
}

} // namespace

Viscosity::Viscosity(const Field& like)
    : cell_weights_(like.grid(), like.boundary()), corner_weights_(cell_weights_),
      normal_stress_{cell_weights_, cell_weights_}, shear_stress_(cell_weights_),
      masses_(normal_stress_), inverse_diagonal_(masses_), change_(masses_), residual_(masses_),
      direction_(masses_), product_(masses_) {}

// A strain counts where all of its faces are in the liquid, or on a wall of the box.
void Viscosity::assemble(const Simulation& sim, float number) {
    const FreeSurface& surface = sim.derived.liquid->surface;
    const Index stride = surface.wet.stride();
    const float* const wet = surface.wet.row(0);
    const float* const of_u = surface.inverse_spacings[0].row(0);
    const float* const of_v = surface.inverse_spacings[1].row(0);
    float* const cells = cell_weights_.row(0);
    float* const corners = corner_weights_.row(0);
    for_indices(surface.wet, [=](Index i) {
        cells[i] = number * wet[i];
        const float least =
            std::min(std::min(of_u[i], of_u[i - stride]), std::min(of_v[i], of_v[i - 1]));
        corners[i] = least > 0 ? number : 0;
    });
    for (int y = 0; y < surface.wet.rows() && sim.derived.solids; ++y)
        for (const CutCell& cut : sim.derived.solids->surface.cells.row(y))
            cell_weights_.row(y)[cut.x] *= *std::ranges::min_element(cut.apertures);
    wrap_ghosts(cell_weights_), wrap_ghosts(corner_weights_);
    for (const int axis : {0, 1}) {
        float* const masses = masses_.at(axis).row(0);
        // The projection weighs a face at the surface by θ, and so the stress there must too.
        const float* const spacings = axis == 0 ? of_u : of_v;
        for_indices(surface.wet, [=](Index i) { masses[i] = 1 / std::max(spacings[i], 1.0F); });
        residual_.at(axis).clear(), change_.at(axis).clear(), direction_.at(axis).clear();
    }
    add_friction(sim, number);
    for (const int axis : {0, 1}) {
        const float* const spacings = axis == 0 ? of_u : of_v;
        const float* const masses = masses_.at(axis).row(0);
        float* const inverse = inverse_diagonal_.at(axis).row(0);
        const Index along = surface.wet.pitch(axis);
        const Index across = surface.wet.pitch(1 - axis);
        for_indices(surface.wet, [=](Index i) {
            const float diagonal =
                masses[i] + 2 * (cells[i] + cells[i - along]) + corners[i] + corners[i + across];
            inverse[i] = (spacings[i] > 0 ? 1.0F : 0.0F) / diagonal;
        });
        if (!surface.wet.boundary()[axis].periodic)
            for_faces_on(2 * axis, sim.setup.flow,
                         [&](glm::ivec3 face) { inverse_diagonal_.at(axis)[face] = 0; });
    }
}

/// Adds the no-slip conditions to the masses, and their force at the old velocity to the residual.
void Viscosity::add_friction(const Simulation& sim, float number) {
    for (const int axis : {0, 1}) {
        const Field& speeds = sim.state.velocity[axis];
        float* const masses = masses_.at(axis).row(0);
        float* const residual = residual_.at(axis).row(0);
        for_wet_cut_samples(sim, axis, [&](const CutSample& sample, Index i) {
            const float slip = speeds.row(0)[i] - sample.rigid_velocity[axis];
            const float friction = wall_number(sim, number, slip) * sample.surface_weight;
            masses[i] = masses[i] * std::max(sample.open_fraction, min_sample_mass) + friction;
            residual[i] = -friction * slip;
        });
        for (const int side : {2 * (1 - axis), 2 * (1 - axis) + 1}) {
            if (!speeds.boundary().is_dirichlet(side)) continue;
            for_faces_on(side, sim.setup.flow, [&](glm::ivec3 face) {
                const glm::ivec3 cell = cell_with_face(face, side);
                const float slip = (speeds[cell] - speeds[cell + toward_side(side)]) / 2;
                const float friction = 2 * wall_number(sim, number, slip);
                masses_.at(axis)[cell] += friction, residual_.at(axis)[cell] -= friction * slip;
            });
        }
    }
}

void Viscosity::multiply(const Field& u_field, const Field& v_field) {
    const Index stride = u_field.stride();
    const float* const u = u_field.row(0);
    const float* const v = v_field.row(0);
    const float* const cells = cell_weights_.row(0);
    const float* const corners = corner_weights_.row(0);
    float* const xx = normal_stress_[0].row(0);
    float* const yy = normal_stress_[1].row(0);
    float* const xy = shear_stress_.row(0);
    for_indices(u_field, patch_, [=](Index i) {
        xx[i] = 2 * cells[i] * (u[i + 1] - u[i]);
        yy[i] = 2 * cells[i] * (v[i + stride] - v[i]);
        xy[i] = corners[i] * ((u[i] - u[i - stride]) + (v[i] - v[i - 1]));
    });
    wrap_ghosts(normal_stress_[0]), wrap_ghosts(normal_stress_[1]), wrap_ghosts(shear_stress_);
    float* const of_u = product_[0].row(0);
    float* const of_v = product_[1].row(0);
    for_indices(u_field, patch_, [=](Index i) {
        of_u[i] = (xx[i - 1] - xx[i]) + (xy[i] - xy[i + stride]);
        of_v[i] = (yy[i - stride] - yy[i]) + (xy[i] - xy[i + 1]);
    });
}

// The preconditioner is the diagonal. Its zeros keep the direction zero at the other faces.
void Viscosity::iterate(const Simulation& sim) {
    const auto sum_over_faces = [&](const auto& term) {
        double sum = 0;
        for (const int axis : {0, 1})
            sum += sum_over(
                shear_stress_, patch_,
                [=, mass = masses_.at(axis).row(0), inverse = inverse_diagonal_.at(axis).row(0),
                 x = change_.at(axis).row(0), r = residual_.at(axis).row(0),
                 p = direction_.at(axis).row(0), ap = product_.at(axis).row(0)](Index i) {
                    return term(mass[i], inverse[i], x[i], r[i], p[i], ap[i]);
                });
        return sum;
    };
    multiply(sim.state.velocity[0], sim.state.velocity[1]);
    double rho = sum_over_faces([](float, float inverse, float, float& r, float, float ap) {
        r -= ap;
        return r * r * inverse;
    });
    const double target = rho * viscous_tolerance * viscous_tolerance;
    float beta = 0;
    for (int count = 0; count < max_viscous_iterations && rho > target; ++count) {
        sim.backend.liquid()->check_stop();
        std::ignore = sum_over_faces([=](float, float inverse, float, float r, float& p, float) {
            p = inverse * r + beta * p;
            return 0.0F;
        });
        wrap_ghosts(direction_[0]), wrap_ghosts(direction_[1]);
        multiply(direction_[0], direction_[1]);
        const double energy =
            sum_over_faces([](float mass, float, float, float, float p, float& ap) {
                ap += mass * p;
                return p * ap;
            });
        if (!(energy > 0)) break;
        const auto alpha = static_cast<float>(rho / energy);
        const double next =
            sum_over_faces([=](float, float inverse, float& x, float& r, float p, float ap) {
                x += alpha * p, r -= alpha * ap;
                return r * r * inverse;
            });
        beta = static_cast<float>(next / std::exchange(rho, next));
    }
}

void Viscosity::push_bodies(const Simulation& sim, float number) const {
    for (const int axis : {0, 1})
        for_wet_cut_samples(sim, axis, [&](const CutSample& sample, Index i) {
            const float slip = sim.state.velocity[axis].row(0)[i] - sample.rigid_velocity[axis];
            const float at_wall = wall_number(sim, number, slip);
            const float momentum =
                at_wall * sample.surface_weight * (slip + change_.at(axis).row(0)[i]);
            give_impulse(sim.state, sample, axis, {momentum, momentum * lever_of(sample.arm, axis)},
                         viscous_stiffness(sample, at_wall));
        });
}

void Viscosity::solve(const Simulation& sim) {
    const Grid& grid = sim.setup.flow;
    const auto number = static_cast<float>(
        std::min(sim.scene.fluid.viscosity * sim.state.progress.substep / (grid.h * grid.h),
                 max_diffusion_number));
    patch_ = sim.derived.liquid->surface.wet_patch;
    for (const int axis : {0, 1}) {
        const int count = grid.counts()[axis];
        const bool wraps = shear_stress_.boundary()[axis].periodic && patch_.high[axis] == count;
        patch_.low[axis] = wraps ? 0 : patch_.low[axis];
        patch_.high[axis] = std::min(patch_.high[axis] + 1, count);
    }
    normal_stress_[0].clear(), normal_stress_[1].clear(), shear_stress_.clear();
    assemble(sim, number);
    iterate(sim);
    push_bodies(sim, number);
}

void Viscosity::add_change(Velocity& velocity) const {
    for (const int axis : {0, 1}) {
        float* const speeds = velocity[axis].row(0);
        const float* const change = change_.at(axis).row(0);
        for_indices(shear_stress_, patch_, [=](Index i) { speeds[i] += change[i]; });
        velocity[axis].fill_ghosts();
    }
}

} // namespace whorl::liquid
