#pragma once

#include "cpu/diffusion/helmholtz.h"
#include "cpu/solids/solids.h"

#include <optional>
#include <vector>

namespace whorl::cpu {

/// A multigrid solver for each field that a layout calls stiff.
struct DiffusionSystems {
    explicit DiffusionSystems(const Layout& layout);

    [[nodiscard]] static std::size_t bytes(const Layout& layout);

    /// After the solids have been placed.
    void follow(const Solids& solids, const Regions& regions);

    std::vector<Helmholtz> velocity; ///< For each component, or for none.
    std::optional<Helmholtz> ink;
    std::optional<Helmholtz> heat;
};

} // namespace whorl::cpu
