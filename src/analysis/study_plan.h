#pragma once

#include "whorl/readouts.h"
#include "whorl/scene.h"

#include <optional>
#include <string>
#include <vector>

namespace whorl::analysis {

inline constexpr int max_study_runs = 1000;
/// A sweep takes this word in place of a key, and then sets the viscosity.
inline constexpr std::string_view reynolds_key = "reynolds";

/// Runs of one scene that differ in one key, and what to measure in each.
struct StudyPlan {
    struct Run {
        std::string label; ///< The key's value.
        double x;          ///< That value if it is a number, and else the run's index.
        Scene scene;
    };

    std::string key;
    bool refines = false;
    std::vector<Run> runs{};
    std::vector<std::string> readouts{}; ///< By the names of a CSV's columns.
    /// Each readout is averaged between these times.
    double from = 0;
    double until = 0;
};

/// Refines a scene's grid `levels` − 1 times by `ratio`, and shortens its time step to match.
/// Throws `InputError` if a grid is past the limits.
[[nodiscard]] StudyPlan refinement_plan(const Scene& scene, int levels, double ratio);

/// The diffusivity of heat with which a heated body keeps its Prandtl number at another viscosity.
[[nodiscard]] double diffusion_at_viscosity(const Scene& scene, double viscosity);
/// A body's Reynolds number at time zero, times the viscosity. It is 0 without a reference speed.
[[nodiscard]] double starting_speed_times_length(const Scene& scene, std::size_t body);
/// The scene with the viscosity that gives a body that Reynolds number. Throws `InputError` if it
/// has none.
[[nodiscard]] Scene with_reynolds_number(Scene scene, std::size_t body, double reynolds);

/// The coefficients of a body, or what it has in their place, or with no body the heated edges'
/// Nusselt numbers or the energy.
[[nodiscard]] std::vector<std::string> default_readouts(const Scene& scene, std::size_t body = 0);

/// The index in a valid readout's name such as "bodies.0.cd". Other readouts have none.
[[nodiscard]] std::optional<std::size_t> body_of_readout(std::string_view name);

/// The time in which the stream passes 100 lengths of a body, after which shedding has usually
/// settled. It is empty if there is no such body or stream.
[[nodiscard]] std::optional<double> settling_time(const Scene& scene, std::size_t body = 0);

/// A body's readout at time zero, which has its reference length and speed.
[[nodiscard]] BodyReadout starting_readout(const Scene& scene, std::size_t body);

} // namespace whorl::analysis
