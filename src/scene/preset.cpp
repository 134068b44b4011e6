#include "scene/preset.h"

#include "scene/keys/options.h"
#include "scene/method_choice.h"
#include "scene/methods.h"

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
    if (has_substeps(scene)) std::get<2>(methods) = Advection::upwind5;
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

} // namespace whorl
