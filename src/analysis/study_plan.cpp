#include "analysis/study_plan.h"

#include "geometry/signed_distance.h"
#include "method/bodies/coefficients.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/edit.h"
#include "scene/formulas/peaks.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace whorl::analysis {
namespace {

/// A resolution within 5% of `wanted` at which the box is nearest to a whole number of cells.
/// Otherwise its snapped width would differ from grid to grid.
int fitting_resolution(Scene scene, double wanted) {
    int best = 0;
    double least = 2;
    wanted = std::min(wanted, 1e6);
    for (auto rows = static_cast<int>(std::lround(0.95 * wanted));
         rows <= std::lround(1.05 * wanted); ++rows) {
        scene.grid.resolution = rows;
        const double h = scene.domain.size.y / rows;
        const double misfit = std::abs(snapped_columns(scene) - scene.domain.size.x / h) +
                              std::abs(snapped_layers(scene) - scene.domain.depth.value_or(0) / h) +
                              std::abs(rows / wanted - 1);
        if (misfit < least) best = rows, least = misfit;
    }
    return best;
}

} // namespace

StudyPlan refinement_plan(const Scene& scene, int levels, double ratio) {
    StudyPlan plan{"grid.resolution", true};
    for (int level = 0, rows = scene.grid.resolution; level < levels; ++level) {
        if (level > 0)
            rows =
                std::max(fitting_resolution(scene, scene.grid.resolution * std::pow(ratio, level)),
                         rows + 1);
        Scene refined = with_setting(scene, {plan.key, rows});
        refined.time.step *= 1.0 * scene.grid.resolution / rows;
        plan.runs.push_back({std::to_string(rows), 1.0 * rows, std::move(refined)});
    }
    return plan;
}

BodyReadout starting_readout(const Scene& scene, std::size_t body) {
    if (body >= scene.obstacles.size()) return {};
    const Pose pose = pose_of(scene.obstacles[body]);
    BodyReadout readout{.at = pose.at, .turn = glm::degrees(pose.angle), .z = pose.z};
    add_coefficients(readout, scene.obstacles[body], *WithPeaks(scene));
    return readout;
}

double diffusion_at_viscosity(const Scene& scene, double viscosity) {
    const bool follows =
        scene.fluid.viscosity > 0 && temperature_scalar.is_fixed_on_obstacles(scene);
    return scene.heat.diffusion * (follows ? viscosity / scene.fluid.viscosity : 1);
}

double starting_speed_times_length(const Scene& scene, std::size_t body) {
    const BodyReadout readout = starting_readout(scene, body);
    return readout.reference_speed * readout.reference_length;
}

Scene with_reynolds_number(Scene scene, std::size_t body, double reynolds) {
    const double product = starting_speed_times_length(scene, body);
    if (!(product > 0))
        throw InputError(
            R"(a Reynolds number needs an obstacle in a stream, or with "measure.speed")");
    if (!(reynolds > 0))
        throw InputError(fmt::format("a Reynolds number must be above 0, not {:g}", reynolds));
    scene.heat.diffusion = diffusion_at_viscosity(scene, product / reynolds);
    return with_setting(std::move(scene), {"fluid.viscosity", product / reynolds});
}

std::vector<std::string> default_readouts(const Scene& scene, std::size_t body) {
    std::vector<std::string> names;
    if (body < scene.obstacles.size()) {
        const auto add = [&](const char* name) {
            names.push_back(fmt::format("bodies.{}.{}", body, name));
        };
        const bool in_stream = starting_readout(scene, body).reference_speed > 0;
        if (in_stream) add("cd"), add("cl"), add("strouhal");
        if (scene.obstacles[body].temperature) add("nusselt");
        if (!in_stream) add("torque"), add("drag"), add("lift");
        return names;
    }
    for (std::size_t side = 0; side < side_count(scene); ++side)
        if (const Edge& edge = *all_edges(scene)[side]; edge.temperature && !is_open(edge))
            names.push_back(fmt::format("edges.{}.nusselt", side_names[side]));
    names.emplace_back("energy");
    return names;
}

std::optional<std::size_t> body_of_readout(std::string_view name) {
    constexpr std::string_view prefix = "bodies.";
    if (!name.starts_with(prefix)) return std::nullopt;
    return std::stoul(std::string(name.substr(prefix.size())));
}

std::optional<double> settling_time(const Scene& scene, std::size_t body) {
    const BodyReadout readout = starting_readout(scene, body);
    if (!(readout.reference_speed * readout.reference_length > 0)) return std::nullopt;
    return 100 * readout.reference_length / readout.reference_speed;
}

} // namespace whorl::analysis
