#include "core/preset.h"

#include "core/options.h"

#include <tuple>

namespace whorl {
namespace {

template <class AnyScene>
auto methods_of(AnyScene& scene) {
    return std::tie(scene.grid.layout, scene.pressure.solver, scene.advection.velocity,
                    scene.advection.ink);
}

constexpr std::array preset_methods{
    std::tuple{GridLayout::collocated, PressureSolver::gauss_seidel, Advection::semi_lagrangian,
               Advection::semi_lagrangian},
    std::tuple{GridLayout::staggered, PressureSolver::multigrid, Advection::maccormack,
               Advection::conservative},
};
static_assert(preset_methods.size() == presets.size());

} // namespace

void use_preset(Scene& scene, Preset preset) {
    methods_of(scene) = preset_methods.at(static_cast<std::size_t>(preset));
}

std::optional<Preset> preset_of(const Scene& scene) {
    for (std::size_t i = 0; i < preset_methods.size(); ++i)
        if (methods_of(scene) == preset_methods[i]) return static_cast<Preset>(i);
    return std::nullopt;
}

Choice preset_choice(Scene& scene) {
    return {presets, &scene,
            [](const void* target) -> std::optional<std::size_t> {
                const auto preset = preset_of(*static_cast<const Scene*>(target));
                if (!preset) return std::nullopt;
                return static_cast<std::size_t>(*preset);
            },
            [](void* target, std::size_t index) {
                use_preset(*static_cast<Scene*>(target), static_cast<Preset>(index));
            }};
}

} // namespace whorl
