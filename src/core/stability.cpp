#include "core/stability.h"

#include "core/grid.h"
#include "core/parameter_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whorl {
namespace {

/// One way to blow up.
struct Hazard {
    bool of_ink;
    bool (*holds)(const Scene&);
    std::string (*cause)(const Scene&);
    /// The keys that have a say in it. The first is enough to end it, at its default.
    std::array<std::string_view, 5> keys;
};

bool past_limit(const Scene& scene, double number) {
    return scene.diffusion.scheme == DiffusionScheme::explicit_euler && number > explicit_limit;
}

std::string explicit_cause(const char* symbol, double number) {
    return fmt::format("explicit diffusion is unstable at {}·dt/h² = {:.3g}, past 1/4", symbol,
                       number);
}

std::string forward_cause(const Scene& /*scene*/) {
    return "forward advection is unstable once the fluid crosses more than one cell a step";
}

/// The surest first.
constexpr auto hazards = std::to_array<Hazard>({
    {false,
     [](const Scene& s) { return past_limit(s, viscosity_number(s)); },
     [](const Scene& s) { return explicit_cause("ν", viscosity_number(s)); },
     {"diffusion.scheme", "fluid.viscosity", "grid.resolution", "time.step"}},
    {true,
     [](const Scene& s) { return past_limit(s, ink_diffusion_number(s)); },
     [](const Scene& s) { return explicit_cause("D", ink_diffusion_number(s)); },
     {"diffusion.scheme", "ink.diffusion", "ink.scale", "grid.resolution", "time.step"}},
    {false,
     [](const Scene& s) { return s.advection.velocity == Advection::forward; },
     forward_cause,
     {"advection.velocity"}},
    {true,
     [](const Scene& s) { return s.advection.ink == Advection::forward; },
     forward_cause,
     {"advection.ink"}},
    {false,
     [](const Scene& s) { return s.fluid.vorticity * s.time.step > 1; },
     [](const Scene& s) {
         return fmt::format("confinement × dt = {:.3g} adds energy faster than the grid loses it",
                            s.fluid.vorticity * s.time.step);
     },
     {"fluid.vorticity", "time.step"}},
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

} // namespace

double viscosity_number(const Scene& scene) {
    const double h = velocity_grid(scene).h;
    return scene.fluid.viscosity * scene.time.step / (h * h);
}

double ink_diffusion_number(const Scene& scene) {
    const double h = ink_grid(scene).h;
    return scene.ink.diffusion * scene.time.step / (h * h);
}

bool can_run_away(const Scene& scene) {
    return std::any_of(hazards.begin(), hazards.end(),
                       [&](const Hazard& hazard) { return hazard.holds(scene); });
}

bool ink_can_run_away(const Scene& scene) {
    return std::any_of(hazards.begin(), hazards.end(),
                       [&](const Hazard& hazard) { return hazard.of_ink && hazard.holds(scene); });
}

Scene made_stable(Scene scene) {
    for (const Hazard& hazard : hazards)
        if (hazard.holds(scene)) scene = with(scene, value_in({}, hazard.keys.front()));
    return scene;
}

BlowUp explain_blow_up(const Scene& scene, const Scene& stable, bool ink, std::int64_t step) {
    const auto* const hazard = std::find_if(hazards.begin(), hazards.end(), [&](const Hazard& one) {
        return one.of_ink == ink && one.holds(scene);
    });
    // With no known hazard, only these two can keep adding energy.
    const bool confined = scene.fluid.vorticity > 0;
    std::string cause = confined ? "confinement keeps adding energy" : "the pressure keeps pushing";
    Set cure = value_in({}, confined ? "fluid.vorticity" : "pressure.warm_start");
    if (hazard != hazards.end()) {
        cause = hazard->cause(scene);
        cure = cure_for(*hazard, scene, stable);
    }
    return {fmt::format("the {} blew up at step {}; {}: set \"{}\" from {} back to {}",
                        ink ? "ink" : "flow", step, cause, cure.key,
                        to_text(value_in(scene, cure.key).value), to_text(cure.value)),
            cure};
}

} // namespace whorl
