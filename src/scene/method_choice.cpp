#include "scene/method_choice.h"

#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/peaks.h"
#include "scene/keys/options.h"
#include "scene/methods.h"

#include <algorithm>
#include <tuple>

namespace whorl {
namespace {

template <class AnyScene>
auto methods_of(AnyScene& scene) {
    return std::tie(scene.grid.layout, scene.pressure.solver, scene.advection.velocity,
                    scene.advection.ink, scene.pressure.incremental);
}

constexpr std::array preset_methods{
    std::tuple{GridLayout::collocated, PressureSolver::gauss_seidel, Advection::semi_lagrangian,
               Advection::semi_lagrangian, false},
    std::tuple{GridLayout::staggered, PressureSolver::multigrid, Advection::maccormack,
               Advection::conservative, false},
    std::tuple{GridLayout::staggered, PressureSolver::multigrid, Advection::upwind5,
               Advection::conservative, true},
};
static_assert(preset_methods.size() == presets.size());

/// `accurate` uses Runge-Kutta diffusion; the other presets accept either Euler scheme.
bool diffusion_fits(const Scene& scene, Preset preset) {
    return (scene.diffusion.scheme == DiffusionScheme::runge_kutta) == (preset == Preset::accurate);
}

/// Calls `visit(key, member, its entry in auto_method, other's member)` for each method key.
template <class AnyScene, class Visit>
void for_each_method_key(AnyScene& scene, const Scene& other, const Visit& visit) {
    auto& chosen = scene.auto_method;
    visit(method_keys[0], scene.grid.layout, chosen.layout, other.grid.layout);
    visit(method_keys[1], scene.pressure.solver, chosen.solver, other.pressure.solver);
    visit(method_keys[2], scene.advection.velocity, chosen.velocity, other.advection.velocity);
    visit(method_keys[3], scene.advection.ink, chosen.ink, other.advection.ink);
    visit(method_keys[4], scene.pressure.incremental, chosen.incremental,
          other.pressure.incremental);
    visit(method_keys[5], scene.diffusion.scheme, chosen.diffusion, other.diffusion.scheme);
}

/// Applies `preset = "auto"`: every method key and both counts of sweeps become automatic again.
void reset_method(Scene& scene) {
    for_each_method_key(scene, scene,
                        [](std::string_view, auto member, auto& chosen, auto) { chosen = member; });
    scene.auto_method.pressure_sweeps = scene.pressure.sweeps = Scene::Pressure{}.sweeps;
    scene.diffusion.sweeps = automatic;
}

/// Whether the wind blows against a wall, so that the pressure must balance it as it does buoyancy.
bool wind_meets_a_wall(const Scene& scene) {
    const Vec3 wind = scene.forces.wind_rate * wind_of(scene);
    for (int axis = 0; axis < 3; ++axis)
        if (wind[axis] != 0 &&
            all_edges(scene).at(2 * static_cast<std::size_t>(axis))->kind != EdgeKind::periodic)
            return true;
    return false;
}

bool has_source_of_liquid(const Scene& scene) {
    return std::ranges::any_of(scene.starts, &Start::liquid) ||
           std::ranges::any_of(scene.emitters.list, &Emitter::liquid) ||
           std::ranges::any_of(scene.strokes, [](const Stroke& one) { return one.brush.liquid; });
}

/// A liquid has one method. Its particles do the advection, so those keys name the schemes that
/// need the least memory.
Scene method_of_liquid() {
    Scene method;
    method.grid.layout = GridLayout::staggered, method.pressure.solver = PressureSolver::multigrid;
    return method;
}

/// The preset that supplies the unspecified keys.
Preset fitting_preset(const Scene& scene) {
    if (reason_for_accuracy(scene).empty()) return Preset::classic;
    const Scene::AutoMethod& chosen = scene.auto_method;
    // The other presets' schemes rely on a pressure that has converged.
    const bool has_fixed_sweeps = chosen.solver == scene.pressure.solver
                                      ? chosen.pressure_sweeps != scene.pressure.sweeps
                                      : !solves_to_tolerance(scene.pressure.solver);
    if (has_fixed_sweeps) return Preset::classic;
    const bool has_no_fluxes =
        chosen.velocity != scene.advection.velocity && !is_flux_form(scene.advection.velocity);
    return scene.engine == Engine::gpu || has_no_fluxes ? Preset::vivid : Preset::accurate;
}

} // namespace

void use_preset(Scene& scene, Preset preset) {
    methods_of(scene) = preset_methods.at(static_cast<std::size_t>(preset));
    if (!diffusion_fits(scene, preset))
        scene.diffusion.scheme = preset == Preset::accurate ? DiffusionScheme::runge_kutta
                                                            : DiffusionScheme::implicit_euler;
    freeze_method(scene);
}

std::optional<Preset> preset_of(const Scene& scene) {
    // Central fluxes count as the accurate preset too.
    auto methods = preset_methods.front();
    methods = methods_of(scene);
    if (uses_runge_kutta(scene)) std::get<2>(methods) = Advection::upwind5;
    for (std::size_t i = 0; i < preset_methods.size(); ++i)
        if (methods == preset_methods[i] && diffusion_fits(scene, static_cast<Preset>(i)))
            return static_cast<Preset>(i);
    return std::nullopt;
}

Choice preset_choice(Scene& scene) {
    static constexpr auto words =
        std::to_array<Option>({presets[0], presets[1], presets[2], {"auto", "Automatic"}});
    return {words, &scene,
            [](const void* target) -> std::optional<std::size_t> {
                const Scene& read = *static_cast<const Scene*>(target);
                if (!specifies_a_method_key(read)) return presets.size();
                const auto preset = preset_of(read);
                if (!preset) return std::nullopt;
                return static_cast<std::size_t>(*preset);
            },
            [](void* target, std::size_t index) {
                Scene& written = *static_cast<Scene*>(target);
                if (index == presets.size()) return reset_method(written);
                use_preset(written, static_cast<Preset>(index));
            }};
}

std::string_view reason_for_accuracy(const Scene& given) {
    const WithPeaks peaks(given);
    const Scene& scene = *peaks;
    const auto any_edge = [&](auto holds) {
        return std::ranges::any_of(all_edges(scene),
                                   [&](const Edge* edge) { return holds(*edge); });
    };
    if (any_edge(is_open)) return "an open edge";
    if (any_edge([](const Edge& e) { return e.kind == EdgeKind::no_slip && e.speed != 0; }))
        return "a sliding wall";
    if (any_edge([](const Edge& e) { return e.kind != EdgeKind::periodic && e.temperature; }))
        return "a heated wall";
    if (!scene.obstacles.empty()) return "an obstacle";
    if (gravity_of(scene) != Vec3(0) && (scene.heat.expansion != 0 || scene.ink.weight != 0))
        return "buoyancy";
    if (wind_meets_a_wall(scene)) return "wind against a wall";
    if (std::ranges::any_of(scene.emitters.list, [](const Emitter& e) { return e.swell != 0; }))
        return "a source or sink of fluid";
    if (scene.fire.expansion != 0) return "a fire that expands";
    return scene.measure.enabled ? "measuring" : "";
}

void mark_specified(Scene& scene, std::string_view key) {
    if (key == "pressure.sweeps") scene.auto_method.pressure_sweeps.reset();
    for_each_method_key(scene, scene, [&](std::string_view own, auto, auto& chosen, auto) {
        if (own == key) chosen.reset();
    });
}

void freeze_method(Scene& scene) {
    for (const std::string_view key : method_keys) mark_specified(scene, key);
}

std::optional<bool> is_specified(const Scene& scene, std::string_view key) {
    if (key == "pressure.sweeps") return scene.auto_method.pressure_sweeps != scene.pressure.sweeps;
    std::optional<bool> specified;
    for_each_method_key(scene, scene, [&](std::string_view own, auto member, auto chosen, auto) {
        if (own == key) specified = chosen != member;
    });
    return specified;
}

bool specifies_whole_method(const Scene& scene) {
    return std::ranges::all_of(
        method_keys, [&](std::string_view key) { return is_specified(scene, key) == true; });
}

bool specifies_a_method_key(const Scene& scene) {
    return std::ranges::any_of(
        method_keys, [&](std::string_view key) { return is_specified(scene, key) == true; });
}

void fit_method(Scene& scene) {
    // In format 1, a key that is left out stands for the classic method.
    if (scene.format == 1) {
        freeze_method(scene);
        scene.format = scene_format;
    }
    scene.liquid.enabled = scene.liquid.enabled || has_source_of_liquid(scene);
    if (scene.liquid.enabled) reset_method(scene);
    Scene fitting = method_of_liquid();
    if (!scene.liquid.enabled) use_preset(fitting, fitting_preset(scene));
    // Only the implicit scheme makes sweeps.
    if (scene.diffusion.sweeps != automatic)
        fitting.diffusion.scheme = DiffusionScheme::implicit_euler;
    // A key is automatic for as long as it holds the value that was last chosen for it.
    for_each_method_key(scene, fitting,
                        [](std::string_view, auto& member, auto& chosen, auto wanted) {
                            if (chosen == member)
                                chosen = member = wanted;
                            else
                                chosen.reset();
                        });
}

} // namespace whorl
