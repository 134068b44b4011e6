#include "scene/stability.h"

#include "scene/grids.h"
#include "scene/methods.h"
#include "scene/options.h"
#include "scene/parameter_tables.h"
#include "scene/space.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whorl {
namespace {

/// One way to blow up.
struct Hazard {
    Runaway field;
    bool (*holds)(const Scene&);
    std::string (*cause)(const Scene&);
    /// The keys that have a say in it. The first is enough to end it, at its default.
    std::array<std::string_view, 5> keys;
};

std::string explicit_cause(const char* symbol, double number, const Scene& scene) {
    return fmt::format("explicit diffusion is unstable at {}·dt/h² = {:.3g}, past 1/{}", symbol,
                       number, 2 * axes_of(scene));
}

/// Past `Times` the limit.
template <int Times>
constexpr Hazard explicit_viscosity{
    Runaway::velocity,
    [](const Scene& s) { return diffusion_is_unstable(s, viscosity_number(s) / Times); },
    [](const Scene& s) { return explicit_cause("ν", viscosity_number(s), s); },
    {"diffusion.scheme", "fluid.viscosity", "grid.resolution", "time.step"}};

template <int Times>
constexpr Hazard explicit_ink_diffusion{
    Runaway::ink,
    [](const Scene& s) { return diffusion_is_unstable(s, ink_diffusion_number(s) / Times); },
    [](const Scene& s) { return explicit_cause("D", ink_diffusion_number(s), s); },
    {"diffusion.scheme", "ink.diffusion", "ink.scale", "grid.resolution", "time.step"}};

template <int Times>
constexpr Hazard explicit_heat_diffusion{
    Runaway::heat,
    [](const Scene& s) { return diffusion_is_unstable(s, heat_diffusion_number(s) / Times); },
    [](const Scene& s) { return explicit_cause("κ", heat_diffusion_number(s), s); },
    {"diffusion.scheme", "heat.diffusion", "grid.resolution", "time.step"}};

std::string forward_cause(const Scene& /*scene*/) {
    return "forward advection is unstable once the fluid crosses more than one cell a step";
}

/// With a warm start, a mode that the sweeps multiply by less than −1/3 grows from step to step.
/// One Jacobi sweep does that to a checkerboard. With none, an old pressure pushes for ever.
bool pressure_overshoots(const Scene& scene) {
    const Scene::Pressure& pressure = scene.pressure;
    return pressure.warm_start && !solves_to_tolerance(pressure.solver) &&
           pressure.sweeps < (pressure.solver == PressureSolver::jacobi ? 2 : 1);
}

/// MacCormack loses less than looking back does, and in squashy fluid hardly anything.
bool confinement_outruns_losses(const Scene& scene) {
    const double gain = scene.fluid.vorticity * scene.time.step;
    if (has_substeps(scene)) return false; // It adds no energy there.
    if (scene.advection.velocity != Advection::maccormack) return gain > 1;
    return gain > (solves_to_tolerance(scene.pressure.solver) ? 0.5 : 0);
}

/// The surest first. Just past its limit, explicit diffusion is often held back by advection's
/// blur.
constexpr auto hazards = std::to_array<Hazard>({
    explicit_viscosity<2>,
    explicit_ink_diffusion<2>,
    explicit_heat_diffusion<2>,
    {Runaway::velocity,
     [](const Scene& s) { return s.advection.velocity == Advection::forward; },
     forward_cause,
     {"advection.velocity"}},
    {Runaway::ink,
     [](const Scene& s) { return s.advection.ink == Advection::forward; },
     forward_cause,
     {"advection.ink"}},
    {Runaway::heat,
     [](const Scene& s) { return s.advection.ink == Advection::forward; },
     forward_cause,
     {"advection.ink"}},
    explicit_viscosity<1>,
    explicit_ink_diffusion<1>,
    explicit_heat_diffusion<1>,
    {Runaway::velocity,
     pressure_overshoots,
     [](const Scene&) {
         return std::string("with so few sweeps, a warm start's pressure never settles");
     },
     {"pressure.warm_start", "pressure.sweeps", "pressure.solver"}},
    {Runaway::velocity,
     [](const Scene& s) { return is_incremental(s) && !solves_to_tolerance(s.pressure.solver); },
     [](const Scene&) {
         return std::string("an incremental pressure needs a solve that converges");
     },
     {"pressure.incremental", "pressure.solver"}},
    {Runaway::velocity,
     confinement_outruns_losses,
     [](const Scene& s) {
         return fmt::format("confinement × dt = {:.3g} adds energy faster than the method loses it",
                            s.fluid.vorticity * s.time.step);
     },
     {"fluid.vorticity", "time.step", "advection.velocity", "pressure.solver"}},
});

Set value_in(const Scene& scene, std::string_view key) {
    return {std::string(key), find_parameter<Scene>(key).get(scene).value_or(false)};
}

Scene with(Scene scene, const Set& set) {
    find_parameter<Scene>(set.key).set(scene, set.value);
    return scene;
}

/// The first key whose earlier value ends the hazard.
Set cure_for(const Hazard& hazard, const Scene& scene, const Scene& stable) {
    for (const std::string_view key : hazard.keys) {
        if (key.empty()) break;
        if (Set earlier = value_in(stable, key); !hazard.holds(with(scene, earlier)))
            return earlier;
    }
    return value_in({}, hazard.keys.front());
}

/// With no known hazard: the first setting that could add energy and is not at its default.
Set likeliest_cure(const Scene& scene) {
    for (const char* key : {"fluid.vorticity", "pressure.warm_start", "advection.velocity",
                            "grid.layout", "pressure.solver", "pressure.sweeps"})
        if (Set plain = value_in({}, key); plain.value != value_in(scene, key).value) return plain;
    return value_in({}, "time.step");
}

} // namespace

double viscosity_number(const Scene& scene) {
    const double h = velocity_grid(scene).h;
    return scene.fluid.viscosity * scene.time.step / (h * h);
}

double heat_diffusion_number(const Scene& scene) {
    const double h = velocity_grid(scene).h;
    return scene.heat.diffusion * scene.time.step / (h * h);
}

double ink_diffusion_number(const Scene& scene) {
    const double h = ink_grid(scene).h;
    return scene.ink.diffusion * scene.time.step / (h * h);
}

bool diffusion_is_unstable(const Scene& scene, double number) {
    return scene.diffusion.scheme == DiffusionScheme::explicit_euler &&
           number > 0.5 / axes_of(scene);
}

bool can_run_away(const Scene& scene) {
    return std::any_of(hazards.begin(), hazards.end(),
                       [&](const Hazard& hazard) { return hazard.holds(scene); });
}

bool can_run_away(const Scene& scene, Runaway field) {
    return std::any_of(hazards.begin(), hazards.end(), [&](const Hazard& hazard) {
        return hazard.field == field && hazard.holds(scene);
    });
}

Scene made_stable(Scene scene) {
    for (const Hazard& hazard : hazards)
        if (hazard.holds(scene)) scene = with(scene, value_in({}, hazard.keys.front()));
    return scene;
}

BlowUp explain_blow_up(const Scene& scene, const Scene& stable, Runaway field, std::int64_t step) {
    const auto* const hazard = std::find_if(hazards.begin(), hazards.end(), [&](const Hazard& one) {
        return one.field == field && one.holds(scene);
    });
    const bool known = hazard != hazards.end();
    const std::string cause =
        known ? hazard->cause(scene) : "these settings together keep adding energy";
    const Set cure = known ? cure_for(*hazard, scene, stable) : likeliest_cure(scene);
    return {fmt::format("the {} blew up at step {}; {}: set \"{}\" from {} back to {}",
                        field == Runaway::ink    ? "ink"
                        : field == Runaway::heat ? "temperature"
                                                 : "flow",
                        step, cause, cure.key, to_text(value_in(scene, cure.key).value),
                        to_text(cure.value)),
            cure};
}

} // namespace whorl
