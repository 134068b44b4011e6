#pragma once

#include "whorl/scene.h"

#include <string>
#include <vector>

namespace whorl {

/// The share of implicit diffusion that `sweeps` Gauss-Seidel sweeps from the present field leave
/// undone on a smooth field, where `number` is diffusivity × dt / h². It is 0 for an
/// `automatic` count.
[[nodiscard]] double diffusion_shortfall(double number, int sweeps);

/// A setting that will not do what it says.
struct Advice {
    std::string key;
    std::string text;
    std::string cure; ///< The key to change.
};

[[nodiscard]] std::vector<Advice> advice_for(const Scene& scene);

/// The share of the classic methods' confinement that makes up for what its advection loses.
[[nodiscard]] double need_for_confinement(const Scene& scene);

} // namespace whorl
