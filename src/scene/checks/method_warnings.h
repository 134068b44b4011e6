#pragma once

#include "whorl/scene.h"

#include <string>
#include <vector>

namespace whorl {

/// The fraction of implicit diffusion that `sweeps` Gauss-Seidel sweeps leave undone on a smooth
/// field. The diffusion number is diffusivity × dt / h². The result is 0 for `automatic` sweeps.
[[nodiscard]] double diffusion_shortfall(double diffusion_number, int sweeps);

/// A valid setting that will not have the effect that it suggests.
struct SettingWarning {
    std::string key; ///< The key that the warning is about.
    std::string text;
    std::string cure; ///< The key to change.
};

/// Warnings about stability and accuracy, and about edge settings that have no effect.
[[nodiscard]] std::vector<SettingWarning> method_warnings(const Scene& scene);

/// The vorticity confinement that suits the scene's advection scheme, relative to semi-Lagrangian.
[[nodiscard]] double confinement_scale(const Scene& scene);

} // namespace whorl
