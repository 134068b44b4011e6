#include "scene/stability.h"

#include "scene/dimensions.h"
#include "scene/formulas/peaks.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/methods.h"

#include <fmt/format.h>

#include <functional>
#include <vector>

namespace whorl {
namespace {

/// A setting under which a field can grow without bound.
struct Instability {
    BlowUpField field;
    std::function<bool(const Scene&)> applies;
    std::function<std::string(const Scene&)> cause;
    /// The keys that affect it. Setting the first to its default always removes the instability.
    std::vector<std::string> keys;
};

/// Explicit diffusion at more than `margin` times its limit. `keys` are those of the diffusivity.
Instability explicit_diffusion(BlowUpField field, const char* symbol, double margin,
                               const std::function<double(const Scene&)>& number,
                               std::vector<std::string> keys) {
    keys.insert(keys.begin(), "diffusion.scheme");
    keys.insert(keys.end(), {"grid.resolution", "time.step"});
    return {field, [=](const Scene& s) { return diffusion_is_unstable(s, number(s) / margin); },
            [=](const Scene& s) {
                return fmt::format("explicit diffusion is unstable at {}·dt/h² = {:.3g}, past 1/{}",
                                   symbol, number(s), 2 * axes_of(s));
            },
            std::move(keys)};
}

void add_explicit_diffusion(std::vector<Instability>& all, double margin) {
    all.push_back(explicit_diffusion(BlowUpField::velocity, "ν", margin, viscosity_number,
                                     {"fluid.viscosity"}));
    for (std::size_t k = 0; k < carried_scalars.size(); ++k) {
        const CarriedScalar& scalar = carried_scalars[k];
        std::vector keys{fmt::format("{}.diffusion", scalar.section)};
        if (scalar.is_on_fine_grid()) keys.emplace_back("ink.scale");
        all.push_back(explicit_diffusion(
            blow_up_of_scalar(k), scalar.is_intensive() ? "κ" : "D", margin,
            [&scalar](const Scene& s) { return diffusion_number(s, scalar); }, keys));
    }
}

/// A scheme with a CFL limit, in the split step, which takes no substeps to stay under it.
Instability advection_past_cfl_limit(BlowUpField field, Advection Scene::Schemes::* member,
                                     const char* key) {
    return {field,
            [=](const Scene& s) {
                const Advection scheme = s.advection.*member;
                return !is_flux_form(scheme) &&
                       scheme_of(scheme).cfl_limit != AdvectionScheme::unconditional;
            },
            [=](const Scene& s) {
                const AdvectionScheme scheme = scheme_of(s.advection.*member);
                return fmt::format("{} advection is unstable past a CFL number of {}", scheme.word,
                                   scheme.cfl_limit);
            },
            {key}};
}

/// With a warm start, a mode that the sweeps multiply by less than −1/3 grows from step to step.
/// One Jacobi sweep does that to a checkerboard. With no sweep, the old pressure acts for ever.
bool pressure_overshoots(const Scene& scene) {
    const Scene::Pressure& pressure = scene.pressure;
    return pressure.warm_start && !solves_to_tolerance(pressure_solver_of(scene)) &&
           pressure.sweeps < (pressure.solver == PressureSolver::jacobi ? 2 : 1);
}

/// Whether vorticity confinement adds more energy than advection dissipates. MacCormack dissipates
/// less than the semi-Lagrangian scheme, and almost nothing if the projection does not converge.
bool confinement_exceeds_dissipation(const Scene& scene) {
    const double gain = scene.fluid.vorticity * scene.time.step;
    if (has_substeps(scene)) return false; // The Runge-Kutta step limits it to the dissipation.
    if (scene.advection.velocity != Advection::maccormack) return gain > 1;
    return gain > (solves_to_tolerance(pressure_solver_of(scene)) ? 0.5 : 0);
}

/// The likeliest causes come first. Just past its limit, explicit diffusion is often stabilised by
/// the numerical diffusion of advection.
std::vector<Instability> list_instabilities() {
    std::vector<Instability> all;
    add_explicit_diffusion(all, 2);
    all.push_back(advection_past_cfl_limit(BlowUpField::velocity, &Scene::Schemes::velocity,
                                           "advection.velocity"));
    for (std::size_t k = 0; k < carried_scalars.size(); ++k)
        all.push_back(
            advection_past_cfl_limit(blow_up_of_scalar(k), &Scene::Schemes::ink, "advection.ink"));
    add_explicit_diffusion(all, 1);
    all.push_back(
        {BlowUpField::velocity,
         pressure_overshoots,
         [](const Scene&) { return "with so few sweeps, a warm start's pressure never settles"; },
         {"pressure.warm_start", "pressure.sweeps", "pressure.solver"}});
    all.push_back(
        {BlowUpField::velocity,
         [](const Scene& s) {
             return is_incremental(s) && !solves_to_tolerance(pressure_solver_of(s));
         },
         [](const Scene&) { return "an incremental pressure needs a solve that converges"; },
         {"pressure.incremental", "pressure.solver"}});
    all.push_back({BlowUpField::velocity,
                   confinement_exceeds_dissipation,
                   [](const Scene& s) {
                       return fmt::format(
                           "confinement × dt = {:.3g} adds energy faster than the method loses it",
                           s.fluid.vorticity * s.time.step);
                   },
                   {"fluid.vorticity", "time.step", "advection.velocity", "pressure.solver"}});
    return all;
}

const std::vector<Instability>& instabilities() {
    static const std::vector<Instability> all = list_instabilities();
    return all;
}

/// The likeliest instability of `field`, or of any field. It is null if the scene has none.
const Instability* find_instability(const Scene& scene, std::optional<BlowUpField> field) {
    const WithPeaks peaks(scene);
    for (const Instability& one : instabilities())
        if ((!field || one.field == field) && one.applies(*peaks)) return &one;
    return nullptr;
}

Set value_in(const Scene& scene, std::string_view key) {
    return {std::string(key), find_parameter<Scene>(key).get(scene).value_or(false)};
}

Scene after_set(Scene scene, const Set& set) {
    find_parameter<Scene>(set.key).set(scene, set.value);
    return scene;
}

/// The first key whose earlier value ends the instability.
Set cure_for(const Instability& instability, const Scene& scene, const Scene& stable) {
    for (const std::string_view key : instability.keys) {
        if (Set earlier = value_in(stable, key);
            !instability.applies(*WithPeaks(after_set(scene, earlier))))
            return earlier;
    }
    return value_in({}, instability.keys.front());
}

/// For an unknown cause: resets the first setting that could add energy and is not at its default.
Set likeliest_cure(const Scene& scene) {
    if (scene.liquid.enabled) return {"time.step", scene.time.step / 2};
    for (const char* key : {"fluid.vorticity", "pressure.warm_start", "advection.velocity",
                            "grid.layout", "pressure.solver", "pressure.sweeps"})
        if (Set reset = value_in({}, key); reset.value != value_in(scene, key).value) return reset;
    return value_in({}, "time.step");
}

} // namespace

double viscosity_number(const Scene& scene) {
    const double h = velocity_grid(scene).h;
    return scene.fluid.viscosity * scene.time.step / (h * h);
}

double diffusion_number(const Scene& scene, const CarriedScalar& scalar) {
    const double h = scalar.grid(scene).h;
    return scalar.coefficients(scene).diffusivity * scene.time.step / (h * h);
}

bool diffusion_is_unstable(const Scene& scene, double number) {
    return scene.diffusion.scheme == DiffusionScheme::explicit_euler &&
           number > 0.5 / axes_of(scene);
}

bool can_blow_up(const Scene& scene, std::optional<BlowUpField> field) {
    return find_instability(scene, field) != nullptr;
}

Scene made_stable(Scene scene) {
    for (const Instability& instability : instabilities())
        if (instability.applies(*WithPeaks(scene)))
            scene = after_set(scene, value_in({}, instability.keys.front()));
    return scene;
}

BlowUp explain_blow_up(const Scene& scene, const Scene& stable, BlowUpField field,
                       std::int64_t step) {
    const Instability* const known = find_instability(scene, field);
    const std::string cause =
        known ? known->cause(*WithPeaks(scene)) : "these settings together keep adding energy";
    const Set cure = known ? cure_for(*known, scene, stable) : likeliest_cure(scene);
    return {fmt::format("the {} blew up at step {}; {}: set \"{}\" from {} back to {}",
                        field == BlowUpField::velocity
                            ? "flow"
                            : carried_scalars.at(static_cast<std::size_t>(field) - 2).name,
                        step, cause, cure.key, to_text(value_in(scene, cure.key).value),
                        to_text(cure.value)),
            cure};
}

} // namespace whorl
