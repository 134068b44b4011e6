#include "method/liquid/surface_tension.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl::liquid {
namespace {

/// The limit of σ dt² / h³. The smoothing leaves the shortest waves with hardly any curvature.
constexpr double max_capillary_number = 0.6;
constexpr int smoothing_passes = 2;
constexpr float max_curvature = 0.5F; ///< In 1/cells.

/// Filters with the weights ¼, ½, ¼ along each axis. Nothing passes through a closed face.
void smooth_density(const Container& container, Field& field, Field& spare) {
    for (const int axis : {0, 1}) {
        const float* const from = field.row(0);
        const float* const aperture = container.apertures.at(axis).row(0);
        float* const to = spare.row(0);
        const Index pitch = field.pitch(axis);
        for_indices(field, [=](Index i) {
            const float low = aperture[i] > 0 ? from[i - pitch] : from[i];
            const float high = aperture[i + pitch] > 0 ? from[i + pitch] : from[i];
            to[i] = 0.5F * from[i] + 0.25F * (low + high);
        });
        spare.fill_ghosts();
        std::swap(field, spare);
    }
}

/// The curvature of the level set through a cell, −∇·(∇ρ / |∇ρ|), with normals at its corners.
float curvature_at(const Container& container, const Field& smooth, Index cell) {
    const Index stride = smooth.stride();
    const float* const values = smooth.row(0);
    const float* const open = container.open.row(0);
    float sum = 0;
    for (const Index x : {-1, 1}) {
        for (const Index y : {-1, 1}) {
            // A solid cell takes the value of its mirror image.
            const float own = values[cell];
            const bool has_x = open[cell + x] > 0;
            const bool has_y = open[cell + y * stride] > 0;
            const float beside = has_x ? values[cell + x] : own;
            const float above = has_y ? values[cell + y * stride] : own;
            const float diagonal = has_x && has_y && open[cell + x + y * stride] > 0
                                       ? values[cell + x + y * stride]
                                       : beside + above - own;
            const float along_x = (beside - own) + (diagonal - above);
            const float along_y = (above - own) + (diagonal - beside);
            sum += (along_x + along_y) / std::sqrt(along_x * along_x + along_y * along_y + 1e-4F);
        }
    }
    return std::clamp(-sum / 2, -max_curvature, max_curvature);
}

} // namespace

double longest_capillary_substep(const Simulation& sim) {
    const double tension = sim.scene.liquid.surface_tension;
    return tension > 0 ? std::sqrt(max_capillary_number * std::pow(sim.setup.flow.h, 3) / tension)
                       : std::numeric_limits<double>::infinity();
}

void apply_surface_tension(const Simulation& sim) {
    if (!(sim.scene.liquid.surface_tension > 0)) return;
    LiquidData& data = *sim.derived.liquid;
    const double h = sim.setup.flow.h;
    const double dt = sim.state.progress.substep;
    // A step that has run out of substeps gets only as much tension as is stable.
    const double tension =
        std::min(sim.scene.liquid.surface_tension, max_capillary_number * h * h * h / (dt * dt));
    Field& smooth = data.spare[0];
    smooth = sim.state.liquid->density;
    for (int pass = 0; pass < smoothing_passes; ++pass)
        smooth_density(data.container, smooth, data.spare[1]);
    const auto scale = static_cast<float>(tension * dt / (h * h));
    for (const auto& [axis, index, wet_cell, empty_cell] : data.surface.faces) {
        const float inverse = data.surface.inverse_spacings.at(axis).row(0)[index];
        const float curvature =
            glm::mix(curvature_at(data.container, smooth, wet_cell),
                     curvature_at(data.container, smooth, empty_cell), 1 / inverse);
        sim.state.velocity[axis].row(0)[index] +=
            (wet_cell == index ? scale : -scale) * inverse * curvature;
    }
    sim.backend.fill_velocity_ghosts();
}

} // namespace whorl::liquid
